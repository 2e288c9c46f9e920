//! What a survey counts, and with how much effort.

use gamesize_job::Bytes;
use gamesize_sampling::Evidence;

use crate::smc::{DEFAULT_MAX_PLIES, MAX_POPULATION};

/// Whether a survey learns a guide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guidance {
    /// Only if pilot runs show that it pays, and the game brings no guide of its own.
    #[default]
    Auto,
    /// Always.
    Learned,
    /// Never. A guide that the game brings still serves.
    None,
}

/// Change the fields of [`Settings::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The seed of every random stream.
    pub seed: u64,
    /// The depth whose nodes are counted, instead of the complete games.
    pub depth: Option<u32>,
    /// Whether to find the games that end at `depth` too, which takes one more ply.
    pub by_ply: bool,
    /// Whether to learn a guide.
    pub guidance: Guidance,
    /// The lines of play: the population times the repeats.
    pub lines: u64,
    /// If set, a learned guide ignores `lines`. It follows as many as an error of about 1.3% needs,
    /// but visits at most about this many positions on them.
    pub most_positions: Option<u64>,
    /// The games that a guide learns from. By default they take at most about a fifth of the work that
    /// its lines do.
    pub training_games: Option<u64>,
    /// No sampled count past this ply is reliable: for a tree with large parts that most runs are
    /// known to miss, which no test of one run can see.
    pub trusted_plies: Option<u32>,
    /// A learned guide has at least this population, if the lines allow it.
    pub least_population: u64,
    /// Past this population, further lines go into more repeats.
    pub largest_population: u64,
    /// The populations that are held at once take at most half of this, which leaves the rest to
    /// the guide and the program. Memory that a position owns is not seen.
    pub max_memory: Bytes,
}

impl Settings {
    /// The complete games of a game with quick rules, in at most a minute or two of CPU time.
    pub fn new(seed: u64) -> Settings {
        Settings {
            seed,
            depth: None,
            by_ply: false,
            guidance: Guidance::Auto,
            lines: 1 << 18,
            most_positions: Some(1 << 29),
            training_games: None,
            trusted_plies: None,
            least_population: 1 << 11,
            largest_population: 1 << 16,
            max_memory: Bytes::DEFAULT_LIMIT,
        }
    }

    /// Exactly this many lines, with or without a guide.
    pub fn lines(self, lines: u64) -> Settings {
        Settings { lines, most_positions: None, ..self }
    }

    /// The population that shares `lines` among enough repeats for an error bar.
    pub(super) fn population(&self, lines: u64) -> u64 {
        (lines / Evidence::REPEATS).min(self.largest_population).clamp(1, MAX_POPULATION as u64)
    }

    /// The last ply that a population holds. The nodes of a depth are counted as their parents'
    /// moves, with no thinning.
    pub(super) fn last_ply(&self) -> u32 {
        self.depth.map_or(DEFAULT_MAX_PLIES, |depth| depth.saturating_sub(u32::from(!self.by_ply)))
    }
}
