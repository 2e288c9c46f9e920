//! A Python game as a profile.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use gamesize::parts::game::Placement;
use gamesize::profile::{About, Profile, Rules, Setup, SetupError, Workload};
use gamesize::runtime::{self, Traits};
use pyo3::prelude::*;

use crate::fault::asked;
use crate::game::{Position, Shared, Source};
use crate::memory::Watch;

/// The moves that an estimate plays by default without a guide: some seconds of them.
const MOVES: f64 = 2e6;
/// A tree of more games than this power of ten is unlikely to have few states.
const LARGE_TREE: f64 = 14.0;

/// The game, and the processes that may play it.
pub struct PythonGame(Arc<Shared>, usize);

impl PythonGame {
    pub fn new(source: Source, watch: Watch, processes: usize) -> PythonGame {
        PythonGame(Arc::new(Shared { source, watch, played: AtomicU32::new(0) }), processes)
    }

    fn superset(&self, py: Python) -> PyResult<Option<runtime::Superset>> {
        let source = &self.0.source;
        let Some(declared) = &source.superset else { return Ok(None) };
        let mut superset = runtime::Superset::new(declared.get().declared(py)?);
        let shown = |at: &Placement| (String::from_iter(&at.cells), at.mover);
        if let Some(test) = source.is_legal.as_ref().map(|test| test.clone_ref(py)) {
            let passes = move |at: &Placement| asked(|py| test.call1(py, shown(at))?.is_truthy(py));
            superset = superset.test(passes, false);
        }
        if let Some(make) = source.position.as_ref().map(|make| make.clone_ref(py)) {
            let game = self.0.clone();
            let position = move |at: &Placement| {
                asked(|py| {
                    let value = Some(make.call1(py, shown(at))?).filter(|value| !value.is_none(py));
                    Ok(value.map(|value| Position::boxed(&game, value, at.mover as u32)))
                })
            };
            superset = superset.positions(position, source.predecessors.is_some());
        }
        Ok(Some(superset))
    }
}

impl Profile for PythonGame {
    fn about(&self) -> About {
        About::new(&self.0.source.name, &self.0.source.title)
    }

    fn rules(&self, _: &Setup) -> Result<Rules, SetupError> {
        let source = &self.0.source;
        let mut traits = Traits::default();
        (traits.players, traits.is_zero_sum) = (source.players, source.is_zero_sum);
        (traits.can_cycle, traits.has_states) = (source.can_cycle, source.has_states);
        (traits.has_chance, traits.cell_inputs) = (source.chances.is_some(), source.cell_inputs);
        traits.hides_information = source.information_state.is_some();
        traits.fingerprint = Some(source.fingerprint);
        Python::attach(|py| {
            let superset = self.superset(py);
            let superset =
                superset.map_err(|error| SetupError::Refused(error.value(py).to_string()))?;
            let start = Position::boxed(&self.0, source.start.clone_ref(py), 0);
            let rules = runtime::rules_with(start, traits, superset);
            #[cfg(unix)]
            if self.1 > 1 {
                return Ok(rules.with_workers(crate::workers::Forks::new(self.1)));
            }
            Ok(rules)
        })
    }

    fn workload(&self, _: &Setup) -> Workload {
        let source = &self.0.source;
        let games = (MOVES / source.mean_length.max(1.0)) as u64;
        let mut workload = Workload::for_cells(0);
        (workload.lines, workload.largest_population) = (games.clamp(1 << 11, 1 << 16), 1 << 12);
        workload.guided_positions = 2 * MOVES as u64;
        workload.random_games = (games / 10).clamp(100, 10_000);
        let counted = if source.log10_games < LARGE_TREE { 2.0 * MOVES } else { 0.1 * MOVES };
        workload.cheap_count = counted as u64;
        workload
    }
}
