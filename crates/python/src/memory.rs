//! A watch on the whole process, since no method sees what a Python position takes.

use gamesize::Bytes;
use pyo3::prelude::*;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pyo3::import_exception!(gamesize._errors, Error);

#[derive(Clone, Copy)]
pub struct Watch {
    before: u64,
    pub limit: Bytes,
}

impl Watch {
    /// From now on the process may grow by `limit`.
    pub fn new(limit: Bytes) -> Watch {
        Watch { before: resident().unwrap_or(0), limit }
    }

    pub fn check(self) -> PyResult<()> {
        if resident().unwrap_or(0).saturating_sub(self.before) <= self.limit.0 {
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
