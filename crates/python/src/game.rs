//! A position of a Python game. The game's `Rules` object, checked in Python, has a callable for
//! each question, or `None`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gamesize::parts::game::Placement;
use gamesize::runtime::{Fault, State};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::fault::asked;
use crate::key::key_bytes;
use crate::memory::Watch;
use crate::superset::Superset;

/// After this many moves other Python threads get their turn, and the memory is looked at.
const PAUSE_EVERY: u32 = 2048;

type Callable = Py<PyAny>;

#[derive(FromPyObject)]
pub struct Source {
    pub name: String,
    pub title: String,
    pub fingerprint: u64,
    pub start: Py<PyAny>,
    moves: Callable,
    play: Callable,
    key: Option<Callable>,
    plain: Callable,
    player: Option<Callable>,
    score: Option<Callable>,
    pub chances: Option<Callable>,
    cells: Option<Callable>,
    pub information_state: Option<Callable>,
    text: Callable,
    move_name: Callable,
    pub superset: Option<Py<Superset>>,
    placement: Option<Callable>,
    pub is_legal: Option<Callable>,
    pub position: Option<Callable>,
    pub predecessors: Option<Callable>,
    distance: Option<Callable>,
    /// Raises that a game has passed `max_plies`.
    too_long: Callable,
    max_plies: u32,
    pub players: usize,
    pub can_cycle: bool,
    pub cell_inputs: usize,
    pub is_zero_sum: bool,
    pub has_states: bool,
    /// Whether the side to move is added to the key, as solvers need where turns just alternate.
    keys_turn: bool,
    pub mean_length: f64,
    pub log10_games: f64,
}

pub struct Shared {
    pub source: Source,
    pub watch: Watch,
    pub played: AtomicU32,
}

pub struct Position {
    game: Arc<Shared>,
    value: Py<PyAny>,
    ply: u32,
    moves: OnceLock<Py<PyList>>,
}

impl Position {
    pub fn boxed(game: &Arc<Shared>, value: Py<PyAny>, ply: u32) -> Box<dyn State> {
        Box::new(Position { game: game.clone(), value, ply, moves: OnceLock::new() })
    }

    fn ask<'py>(&self, py: Python<'py>, question: &Callable) -> PyResult<Bound<'py, PyAny>> {
        question.bind(py).call1((&self.value,))
    }

    fn listed<'a, 'py>(&'a self, py: Python<'py>) -> PyResult<&'a Bound<'py, PyList>> {
        if let Some(known) = self.moves.get() {
            return Ok(known.bind(py));
        }
        let moves = self.ask(py, &self.game.source.moves)?.cast_into::<PyList>()?;
        Ok(self.moves.get_or_init(|| moves.unbind()).bind(py))
    }

    fn bytes(&self, value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
        key_bytes(value, self.game.source.plain.bind(value.py()))
    }
}

impl State for Position {
    fn moves(&self) -> Result<usize, Fault> {
        asked(|py| Ok(self.listed(py)?.len()))
    }

    fn after(&self, chosen: usize) -> Result<Box<dyn State>, Fault> {
        let Shared { source, watch, played } = &*self.game;
        let value = asked(|py| {
            if self.ply >= source.max_plies {
                source.too_long.call0(py)?;
            }
            if played.fetch_add(1, Relaxed) % PAUSE_EVERY == 0 {
                py.detach(|| ());
                watch.check()?;
            }
            source.play.call1(py, (&self.value, self.listed(py)?.get_item(chosen)?))
        })?;
        Ok(Position::boxed(&self.game, value, self.ply + 1))
    }

    fn key(&self) -> Result<Vec<u8>, Fault> {
        let source = &self.game.source;
        let mut bytes = asked(|py| match &source.key {
            Some(key) => self.bytes(&self.ask(py, key)?),
            None => self.bytes(self.value.bind(py)),
        })?;
        bytes.extend(source.keys_turn.then_some(self.ply as u8 % 2));
        Ok(bytes)
    }

    fn player(&self) -> Result<usize, Fault> {
        let Some(player) = &self.game.source.player else { return Ok(self.ply as usize % 2) };
        // OpenSpiel gives chance and the end negative numbers.
        asked(|py| Ok(self.ask(py, player)?.extract::<i64>()?.max(0) as usize))
    }

    /// Without a score, whoever cannot move has lost.
    fn score(&self) -> Result<i32, Fault> {
        let Some(score) = &self.game.source.score else {
            return self.player().map(|loser| if loser == 0 { -1 } else { 1 });
        };
        let score: f64 = asked(|py| self.ask(py, score)?.extract())?;
        Ok(i32::from(score > 0.0) - i32::from(score < 0.0))
    }

    fn chances(&self) -> Result<Option<Vec<f64>>, Fault> {
        let Some(chances) = &self.game.source.chances else { return Ok(None) };
        asked(|py| self.ask(py, chances)?.extract())
    }

    fn text(&self) -> Result<String, Fault> {
        asked(|py| self.ask(py, &self.game.source.text)?.extract())
    }

    fn name(&self, chosen: usize) -> Result<String, Fault> {
        asked(|py| {
            let chosen = self.listed(py)?.get_item(chosen)?;
            self.game.source.move_name.call1(py, (&self.value, chosen))?.extract(py)
        })
    }

    fn cells(&self) -> Result<Vec<usize>, Fault> {
        let Some(cells) = &self.game.source.cells else { return Ok(Vec::new()) };
        asked(|py| self.ask(py, cells)?.extract())
    }

    fn information(&self) -> Result<Option<Vec<u8>>, Fault> {
        let Some(information) = &self.game.source.information_state else { return Ok(None) };
        if self.chances()?.is_some() {
            return Ok(None);
        }
        let player = self.player()?;
        let mut bytes = asked(|py| self.bytes(&self.ask(py, information)?))?;
        bytes.extend(player.to_le_bytes());
        Ok(Some(bytes))
    }

    fn placement(&self) -> Result<Placement, Fault> {
        let Some(placement) = &self.game.source.placement else { return Ok(Placement::new([], 0)) };
        let (cells, mover): (String, usize) = asked(|py| self.ask(py, placement)?.extract())?;
        Ok(Placement::new(cells.chars(), mover))
    }

    fn predecessors(&self) -> Result<Vec<Box<dyn State>>, Fault> {
        let Some(predecessors) = &self.game.source.predecessors else { return Ok(Vec::new()) };
        let before =
            |value: Bound<PyAny>| Position::boxed(&self.game, value.unbind(), !self.ply & 1);
        asked(|py| self.ask(py, predecessors)?.try_iter()?.map(|value| value.map(before)).collect())
    }

    fn distance(&self) -> Result<u32, Fault> {
        let Some(distance) = &self.game.source.distance else { return Ok(0) };
        asked(|py| self.ask(py, distance)?.extract())
    }

    fn memory_strain(&self) -> u64 {
        self.game.watch.strain()
    }
}
