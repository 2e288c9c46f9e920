//! A watch on the whole process, since no method sees what a Python position takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gamesize::Bytes;
use pyo3::prelude::*;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pyo3::import_exception!(gamesize._errors, Error);

/// The sixteenths of the limit that are no strain.
const AT_EASE: u64 = 9;

#[derive(Clone)]
pub struct Watch {
    before: u64,
    limit: Bytes,
    /// The most that the process was seen to have grown.
    peak: Arc<AtomicU64>,
}

impl Watch {
    /// From now on the process may grow by `limit`.
    pub fn new(limit: Bytes) -> Watch {
        Watch { before: resident().unwrap_or(0), limit, peak: Arc::default() }
    }

    /// Rises with each further sixteenth of the limit.
    pub fn strain(&self) -> u64 {
        (16 * self.peak.load(Relaxed) / self.limit.0.max(1)).saturating_sub(AT_EASE)
    }

    pub fn check(&self) -> PyResult<()> {
        let grown = resident().unwrap_or(0).saturating_sub(self.before);
        self.peak.fetch_max(grown, Relaxed);
        if grown <= self.limit.0 {
            return Ok(());
        }
        Err(Error::new_err(format!(
            "the game's positions take more than {} of memory; raise --max-memory, or measure \
             less: a smaller --depth or --samples, or an estimate instead of a count",
            self.limit
        )))
    }
}

fn resident() -> Option<u64> {
    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, memory);
    Some(system.process(us)?.memory())
}
