//! Runs a command for a Python function, or as the program.

use std::ffi::OsString;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use experiments::Call;
use gamesize::parts::report::printable;
use gamesize::{Catalog, Error};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::fault::Raised;
use crate::game::Source;
use crate::host::Mailbox;
use crate::memory::Watch;
use crate::profile::PythonGame;
use crate::table::Tables;

/// How often Python hears of a job, and Ctrl-C is looked for.
const TICK: Duration = Duration::from_millis(100);
/// The stack that Python expects of a thread.
const STACK: usize = 16 << 20;

mod raised {
    pyo3::import_exception!(gamesize._errors, Error);
    pyo3::import_exception!(gamesize._errors, UsageError);
}

/// The games and threads of a call. Games of Python get one thread, and processes for the others.
fn prepare(call: &mut Call, games: Vec<Source>) -> gamesize::Result<(Catalog, ThreadPool)> {
    let threads = call.threads()?;
    if games.is_empty() {
        return Ok((Catalog::new(), threads));
    }
    let (watch, processes) = (Watch::new(call.max_memory()), threads.current_num_threads());
    drop(threads);
    let games = games.into_iter().map(|source| PythonGame::new(source, watch.clone(), processes));
    let thread = ThreadPoolBuilder::new().num_threads(1).stack_size(STACK).build();
    Ok((games.fold(Catalog::new(), Catalog::with), thread.map_err(Error::failed)?))
}

/// What the tasks of `submit` call. With `-P`, no file of the user's stands in for a module.
fn program(py: Python) -> PyResult<Vec<OsString>> {
    let python = py.import("sys")?.getattr("executable")?.extract()?;
    Ok(vec![python, "-P".into(), "-m".into(), "gamesize".into()])
}

/// Runs `job` with this thread known to Python. Keeping the GIL saves taking it for every move, but
/// is only for a job that plays on this thread alone.
fn attached<T: Send>(keeps_gil: bool, job: impl FnOnce() -> T + Send) -> T {
    Python::attach(|py| if keeps_gil { job() } else { py.detach(job) })
}

/// Returns the result, or the part that was finished, and the exception if there is one.
#[pyfunction]
pub fn call(
    arguments: Vec<OsString>,
    games: Vec<Source>,
    keeps_gil: bool,
    watcher: &Bound<PyAny>,
) -> PyResult<(Option<Tables>, Option<PyErr>)> {
    let py = watcher.py();
    let call = Call::new(arguments).map_err(|error| {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        raised::UsageError::new_err(cause.to_owned())
    })?;
    let mut call = call.with_program(program(py)?);
    let (catalog, threads) = prepare(&mut call, games).map_err(|error| exception(py, error))?;
    let (mailbox, watcher) = (Mailbox::default(), watcher.as_unbound());
    let attend =
        || Python::attach(|py| py.check_signals().and_then(|()| mailbox.deliver(watcher.bind(py))));
    let (mut outcome, mut raised) = (Ok(()), None);
    py.detach(|| {
        let (running, ended) = channel::<()>();
        threads.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _running = running;
                outcome = attached(keeps_gil, || call.run(&catalog, &mailbox));
            });
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if let Err(error) = attend() {
                    mailbox.cancel();
                    raised.get_or_insert(error);
                }
            }
        });
    });
    let raised = raised.or(attend().err());
    let (result, failure) = match outcome {
        Ok(()) => (mailbox.take_result(), None),
        Err(Error::Unfinished { cause, partial }) => (Some(Tables::of(&*partial)), Some(*cause)),
        Err(error) => (None, Some(error)),
    };
    Ok((result, raised.or(failure.map(|error| exception(py, error)))))
}

fn exception(py: Python, error: Error) -> PyErr {
    match error {
        Error::Game(ref fault) if let Some(Raised(own)) = fault.downcast_ref() => own.clone_ref(py),
        Error::Usage(message) => raised::UsageError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::Io(error) => error.into(),
        error => raised::Error::new_err(error.to_string()),
    }
}

/// Runs the program, and gives its exit status.
#[pyfunction]
pub fn main(
    py: Python,
    arguments: Vec<OsString>,
    games: Vec<Source>,
    keeps_gil: bool,
) -> PyResult<u8> {
    let mut call =
        Call::new(arguments).unwrap_or_else(|error| error.exit()).with_program(program(py)?);
    let (catalog, threads) = prepare(&mut call, games).map_err(|error| exception(py, error))?;
    Ok(py.detach(|| threads.install(|| attached(keeps_gil, || call.run_on_terminal(&catalog)))))
}

/// Writes to standard error, with no control character.
#[pyfunction]
pub fn tell(message: &str) {
    message.lines().for_each(|line| eprintln!("{}", printable(line)));
}
