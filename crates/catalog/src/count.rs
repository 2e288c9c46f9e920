//! Exact counts of the named games.
//!
//! ```
//! use gamesize_catalog::count::{Census, Count};
//! use gamesize_job::Silent;
//!
//! let spec = "connect4:4x4".parse()?;
//! let Count::Reachable(totals) = Census::new(&spec).totals(&Silent)? else { unreachable!() };
//! assert_eq!(totals.states, 161_029);
//!
//! let plies = Census::new(&spec).symmetry(true).by_ply(Some(2), &Silent)?;
//! assert!(plies.iter().map(|ply| ply.states).eq([1, 2, 8]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gamesize_exact::go::GoError;
use gamesize_exact::states::{CountError, Ply, Totals, Tree};
use gamesize_job::{Bytes, Cancelled, Progress};
use num_bigint::BigUint;

use crate::games::{Family, GameSpec};
use crate::rules::{Counting, Rules, Walked, Walker};

/// The count of a run-time game is checked line by line if its tree has at most this many nodes.
const CHECKED_NODES: u64 = 1_000_000;

/// What to count of a game.
#[derive(Clone, Copy, Debug)]
pub struct Census<'a> {
    spec: &'a GameSpec,
    symmetry: bool,
    ignore_mover: bool,
    reachable: bool,
    max_memory: Bytes,
}

/// The size of a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The states that play can reach, and the game tree.
    Reachable(Totals),
    /// Go's legal positions: boards on which every chain has a liberty, without mover or ko.
    GoBoards(BigUint),
    /// Only the tree of a run-time game, because its key merges positions with different futures.
    #[non_exhaustive]
    Tree {
        /// The complete games.
        tree_size: u64,
        /// All nodes, the root and the leaves among them.
        nodes: u64,
    },
}

/// Why a game was not counted to the end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The enumeration refused or stopped.
    #[error(transparent)]
    States(#[from] CountError),
    /// Go's recurrence refused or stopped.
    #[error(transparent)]
    Go(#[from] GoError),
    /// Go's recurrence has no count up to symmetry.
    #[error("Go's legal positions are counted without symmetry only")]
    GoSymmetry,
    /// The mover was to be ignored in a game where it matters.
    #[error(
        "the mover matters in {0}; only an impartial game such as chomp can be counted without"
    )]
    NotImpartial(Family),
    /// States were asked of a game whose key merges positions with different futures.
    #[error(
        "this game's key merges positions with different futures, so it has no count of states"
    )]
    NoStates,
    /// The tree of such a game is too large.
    #[error(
        "this game's key merges positions with different futures, and its tree has more than {} \
         nodes to visit one by one",
        Walker::MAX_NODES
    )]
    TooManyNodes,
    /// The game failed; see [`GameSpec::fault`].
    #[error(transparent)]
    Stopped(#[from] Cancelled),
}

impl<'a> Census<'a> {
    /// A count without symmetry, within [`Bytes::DEFAULT_LIMIT`].
    pub fn new(spec: &'a GameSpec) -> Self {
        let max_memory = Bytes::DEFAULT_LIMIT;
        Census { spec, symmetry: false, ignore_mover: false, reachable: false, max_memory }
    }

    /// Whether to count as
    /// [`Counter::up_to_symmetry`](gamesize_exact::states::Counter::up_to_symmetry) does.
    pub fn symmetry(self, symmetry: bool) -> Self {
        Census { symmetry, ..self }
    }

    /// Whether to count an impartial game as
    /// [`Counter::ignore_mover`](gamesize_exact::states::Counter::ignore_mover) does.
    pub fn ignore_mover(self, ignore_mover: bool) -> Self {
        Census { ignore_mover, ..self }
    }

    /// Whether to count Go from the empty board like any other game, with mover, ko and passes.
    pub fn reachable(self, reachable: bool) -> Self {
        Census { reachable, ..self }
    }

    /// Sets the limit on the tables.
    pub fn max_memory(self, max_memory: Bytes) -> Self {
        Census { max_memory, ..self }
    }

    /// Counts the whole game: by
    /// [`Counter::totals`](gamesize_exact::states::Counter::totals),
    /// or for Go from the empty board by
    /// [`legal_positions`](gamesize_exact::go::legal_positions).
    pub fn totals(&self, progress: &dyn Progress) -> Result<Count, CensusError> {
        self.with_information_sets(progress).map(|(count, _)| count)
    }

    /// The [totals](Census::totals), and the information sets of all players at their decisions, if
    /// the game has them and they fit.
    pub fn with_information_sets(
        &self,
        progress: &dyn Progress,
    ) -> Result<(Count, Option<u64>), CensusError> {
        let Some(walker) = &self.spec.rules().walker else {
            return Ok((self.by_keys(progress)?, None));
        };
        let merged = walker.has_states.then(|| self.by_keys(progress)).transpose()?;
        let most = if walker.hides_information { Walker::MAX_NODES } else { CHECKED_NODES };
        let size = merged.as_ref().and_then(|count| match count {
            Count::Reachable(Totals { tree: Tree::Finite { nodes, .. }, .. }) => {
                u64::try_from(nodes).ok().filter(|&nodes| nodes <= most)
            }
            _ => None,
        });
        if let (Some(count), None) = (&merged, size) {
            return Ok((count.clone(), None));
        }
        let walked = self.spec.rules().run(progress, |_, p| (walker.walk)(self.max_memory, p))?;
        let Walked { tree_size, nodes, information_sets } =
            walked.ok_or(CensusError::TooManyNodes)?;
        let confirmed = merged.filter(|_| size == Some(nodes));
        Ok((confirmed.unwrap_or(Count::Tree { tree_size, nodes }), information_sets))
    }

    fn by_keys(&self, progress: &dyn Progress) -> Result<Count, CensusError> {
        let spec = self.spec;
        let by_boards = spec.rules().board_counter.filter(|_| spec.is_initial() && !self.reachable);
        let Some(count_boards) = by_boards else {
            let counting = self.counting()?;
            return spec.rules().run(progress, |game, progress| {
                Ok(Count::Reachable(game.totals(counting, progress)?))
            });
        };
        if self.symmetry {
            return Err(CensusError::GoSymmetry);
        }
        let max_memory = self.counting()?.max_memory;
        Ok(Count::GoBoards(count_boards(spec.width(), spec.height(), max_memory, progress)?))
    }

    /// Whether the whole game can be counted in a moment. It finds out by trying.
    pub fn is_quick(&self, progress: &dyn Progress) -> bool {
        self.totals(&Ration::new(self.spec, self.spec.workload().cheap_count / 5, progress)).is_ok()
    }

    /// Counts each ply apart, by [`Counter::by_ply`](gamesize_exact::states::Counter::by_ply).
    pub fn by_ply(
        &self,
        depth: Option<u32>,
        progress: &dyn Progress,
    ) -> Result<Vec<Ply>, CensusError> {
        if self.spec.rules().walker.as_ref().is_some_and(|walker| !walker.has_states) {
            return Err(CensusError::NoStates);
        }
        let counting = self.counting()?;
        self.spec
            .rules()
            .run(progress, |game, progress| Ok(game.by_ply(counting, depth, progress)?))
    }

    fn counting(&self) -> Result<Counting, CensusError> {
        let Census { spec, symmetry, ignore_mover, max_memory, .. } = *self;
        if ignore_mover && !spec.rules().facts().is_impartial {
            return Err(CensusError::NotImpartial(spec.family()));
        }
        let one_ply_a_state = spec.rules().one_ply_a_state;
        Ok(Counting { one_ply_a_state, symmetry, ignore_mover, max_memory })
    }
}

/// Cancels a job after so many units of work. Its total does not depend on the threads, and so
/// neither does whether it finishes.
///
/// A move of a run-time game is a unit too, and such a game may also end the job to spare memory.
pub(crate) struct Ration<'a> {
    progress: &'a dyn Progress,
    rules: &'a Rules,
    strain: u64,
    ration: u64,
    used: AtomicU64,
}

impl<'a> Ration<'a> {
    pub fn new(spec: &'a GameSpec, work: u64, progress: &'a dyn Progress) -> Self {
        let rules = spec.rules();
        let (ration, strain) =
            (work.saturating_add(rules.played.load(Relaxed)), (rules.memory_strain)());
        Ration { progress, rules, strain, ration, used: AtomicU64::new(0) }
    }
}

impl Progress for Ration<'_> {
    fn advance(&self, units: u64) {
        self.used.fetch_add(units, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.used.load(Relaxed) + self.rules.played.load(Relaxed) > self.ration
            || (self.rules.memory_strain)() > self.strain
            || self.progress.is_cancelled()
    }
}
