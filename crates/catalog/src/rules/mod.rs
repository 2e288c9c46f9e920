//! A game's rules with their types erased, so that one catalog holds any game.

mod describe;
mod graph;
mod methods;
mod reach;
mod solution;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use gamesize_bounds::boards::DeclarationError;
use gamesize_exact::go::GoError;
use gamesize_game::{Evaluate, Game, Guide, Notation, NotationError, Start, Symmetry};
use gamesize_job::{Bytes, Cancelled, Progress, Series, Sharing, Workers};
use gamesize_montecarlo::superset::Space;
use gamesize_montecarlo::survey::{Settings, Survey};
use gamesize_search::Error;
use gamesize_search::solve::Options;
use num_bigint::BigUint;

pub use describe::Description;
pub use graph::{Listing, Node};
use methods::Typed;
pub(crate) use methods::{Counting, Facts, Methods};
pub use solution::Solved;
pub(crate) use solution::written;

/// The error of a game that is known only at run time.
pub type Fault = Arc<dyn std::error::Error + Send + Sync>;

type Solver = dyn Fn(Options, &dyn Progress) -> Result<Solved, Error> + Send + Sync;
type SpaceMaker = dyn Fn() -> Result<Space, DeclarationError> + Send + Sync;
type BoardCounter = fn(usize, usize, Bytes, &dyn Progress) -> Result<BigUint, GoError>;
type Walk = dyn Fn(Bytes, &dyn Progress) -> Result<Option<Walked>, Cancelled> + Send + Sync;

/// A game and its first position, with every method compiled for them.
pub struct Rules {
    methods: Box<dyn Methods>,
    pub(crate) one_ply_a_state: bool,
    /// Whether all its games are equally long.
    pub(crate) has_one_length: bool,
    is_for_score: bool,
    /// A solver that knows the game.
    pub(crate) solver: Option<Box<Solver>>,
    /// A count of legal boards by width and height, which stands for the states from the beginning.
    pub(crate) board_counter: Option<BoardCounter>,
    /// Makes the superset of the states from the beginning.
    pub(crate) space: Option<Box<SpaceMaker>>,
    /// Whether the row `states` is the superset's size, even though that is sampled.
    pub(crate) bound_is_states: bool,
    /// A count that does not trust the keys.
    pub(crate) walker: Option<Walker>,
    /// Why best play is not defined, if so.
    pub(crate) unsolvable: Option<&'static str>,
    /// That of a run-time game's source.
    pub(crate) fingerprint: Option<u64>,
    workers: Option<Box<dyn Workers>>,
    /// The game's first error.
    pub(crate) fault: Arc<OnceLock<Fault>>,
    /// The moves played so far, if the game is known only at run time.
    pub(crate) played: Arc<AtomicU64>,
    /// What such a game says of its [memory](crate::runtime::State::memory_strain).
    pub(crate) memory_strain: Box<dyn Fn() -> u64 + Send + Sync>,
}

impl Rules {
    /// A game that begins at `start`. An empty `impl` serves for each of the three traits.
    pub fn new<G>(game: G, start: G::Position) -> Rules
    where
        G: Notation + Symmetry + Evaluate + Send + 'static,
    {
        Rules {
            methods: Box::new(Typed { game, start }),
            one_ply_a_state: false,
            has_one_length: false,
            is_for_score: false,
            solver: None,
            board_counter: None,
            space: None,
            bound_is_states: false,
            walker: None,
            unsolvable: None,
            fingerprint: None,
            workers: None,
            fault: Arc::default(),
            played: Arc::default(),
            memory_strain: Box::new(|| 0),
        }
    }

    /// A game that knows its own beginning.
    pub fn of<G: Start + Notation + Symmetry + Evaluate + Send + 'static>(game: G) -> Rules {
        let start = game.start();
        Rules::new(game, start)
    }

    /// Promises that all lines of play to a state are equally long, as when each move adds a piece.
    /// A count then needs less memory; if the promise is false, it is wrong.
    pub fn one_ply_a_state(self) -> Rules {
        Rules { one_ply_a_state: true, ..self }
    }

    /// Says that the game is played for the best score, not only for the win.
    pub fn for_score(self) -> Rules {
        Rules { is_for_score: true, ..self }
    }

    /// Gives the game a superset of the states that play reaches from its beginning; see
    /// [`space`](crate::space). It is made only for a job that needs it.
    pub fn with_space(
        self,
        make: impl Fn() -> Result<Space, DeclarationError> + Send + Sync + 'static,
    ) -> Rules {
        Rules { space: Some(Box::new(make)), ..self }
    }

    /// Lets other processes sample and count moves, for rules that cannot run on several threads.
    pub fn with_workers(self, workers: impl Workers + 'static) -> Rules {
        Rules { workers: Some(Box::new(workers)), ..self }
    }

    pub(crate) fn with_bound_as_states(self) -> Rules {
        Rules { bound_is_states: true, ..self }
    }

    pub(crate) fn start_at(&mut self, position: &str) -> Result<(), NotationError> {
        self.methods.start_at(position)
    }

    /// For what takes no time. Jobs go through [`Rules::run`].
    pub(crate) fn methods(&self) -> &dyn Methods {
        &*self.methods
    }

    pub(crate) fn facts(&self) -> Facts {
        self.methods.facts()
    }

    /// Runs a job. A fault of the game cancels it, and spoils whatever it found.
    pub(crate) fn run<T, E: From<Cancelled>>(
        &self,
        progress: &dyn Progress,
        job: impl FnOnce(&dyn Methods, &dyn Progress) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = job(self.methods(), &Watch { progress, rules: self });
        if self.fault.get().is_some() { Err(Cancelled.into()) } else { result }
    }

    /// Runs a job that needs best play to be defined.
    pub(crate) fn play_best<T>(
        &self,
        progress: &dyn Progress,
        job: impl FnOnce(&dyn Methods, &dyn Progress) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self.unsolvable {
            Some(cause) => Err(Error::Unsolvable(cause)),
            None => self.run(progress, job),
        }
    }

    pub(crate) fn solve(
        &self,
        mut options: Options,
        progress: &dyn Progress,
    ) -> Result<Solved, Error> {
        options.margin = self.is_for_score;
        self.play_best(progress, |game, progress| match &self.solver {
            Some(solver) => solver(options, progress),
            None => game.solve(options, progress),
        })
    }
}

/// Follows every line of play of a run-time game.
pub(crate) struct Walker {
    pub has_states: bool,
    pub hides_information: bool,
    pub walk: Box<Walk>,
}

impl Walker {
    /// Some minutes of work.
    pub const MAX_NODES: u64 = 50_000_000;
}

pub(crate) struct Walked {
    pub tree_size: u64,
    pub nodes: u64,
    /// `None` if the game hides nothing, or they do not fit.
    pub information_sets: Option<u64>,
}

/// A game with a hand-made [`Guide`].
pub struct Guided(pub(crate) Box<dyn GuidedTree>);

impl Guided {
    /// Estimates of the games from `start` prefer the positions that `guide` guesses to have most.
    pub fn new<G, U>(game: G, start: G::Position, guide: U) -> Guided
    where
        G: Game + Send + 'static,
        U: Guide<G> + Send + 'static,
    {
        Guided(Box::new((game, start, guide)))
    }
}

pub(crate) trait GuidedTree: Send + Sync {
    fn survey(&self, settings: Settings) -> Survey<'_>;
}

impl<G: Game + Send, U: Guide<G> + Send> GuidedTree for (G, G::Position, U) {
    fn survey(&self, settings: Settings) -> Survey<'_> {
        Survey::with_guide(&self.0, &self.1, &self.2, settings)
    }
}

struct Watch<'a> {
    progress: &'a dyn Progress,
    rules: &'a Rules,
}

impl Progress for Watch<'_> {
    fn begin(&self, stage: &str, total: Option<u64>) {
        self.progress.begin(stage, total);
    }

    fn advance(&self, units: u64) {
        self.progress.advance(units);
    }

    fn is_cancelled(&self) -> bool {
        self.rules.fault.get().is_some() || self.progress.is_cancelled()
    }

    fn series(&self, name: &str, sharing: Sharing) -> Option<Box<dyn Series + '_>> {
        self.progress.series(name, sharing)
    }

    fn workers(&self) -> Option<&dyn Workers> {
        self.rules.workers.as_deref()
    }
}
