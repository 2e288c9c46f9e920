//! How many samples each method takes.

use gamesize_job::Bytes;
use gamesize_montecarlo::superset::Space;
use gamesize_montecarlo::survey::{Guidance, Settings};
use gamesize_sampling::{Evidence, Plan};

/// The work that a game gets unless an [`Effort`] says otherwise: some seconds of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workload {
    /// The most positions drawn from its superset, which may ask for fewer.
    pub draws: u64,
    /// Lines of play followed down its tree.
    pub lines: u64,
    /// The most positions that the lines of a learned guide visit. They are as many as an error of
    /// about 1.3% needs; learning and pilot runs add up to about half as much work again. With 0, a
    /// guide is learned only on request.
    pub guided_positions: u64,
    /// The games that a guide learns from, for a tree that needs more than pilot runs show. A run of
    /// no more lines than this learns as usual.
    pub guide_games: Option<u64>,
    /// The ply past which no sampled count is reliable, if runs are known to miss much of its tree.
    pub trusted_plies: Option<u32>,
    /// The fewest lines in one repeat with a learned guide.
    pub least_population: u64,
    /// The most lines in one repeat, so that a thread holds some tens of megabytes.
    pub largest_population: u64,
    /// Random games for its branching factor and length.
    pub random_games: u64,
    /// The positions that a comparison may visit for an exact count. In a game that is known only at
    /// run time, each move that it plays counts too.
    pub cheap_count: u64,
}

impl Workload {
    /// For a game with quick rules on a board of so many cells.
    pub fn for_cells(cells: usize) -> Workload {
        let is_large = cells > 100;
        Workload {
            draws: 1_000_000,
            lines: if is_large { 1 << 15 } else { 1 << 18 },
            guided_positions: if is_large { 1 << 26 } else { 1 << 29 },
            guide_games: None,
            trusted_plies: None,
            least_population: 1 << 11,
            largest_population: if is_large { 1 << 14 } else { 1 << 16 },
            random_games: 100_000,
            cheap_count: 5_000_000,
        }
    }

    /// For rules that are known only at run time, whose moves take microseconds.
    pub(crate) const SLOW: Workload = Workload {
        draws: 100_000,
        lines: 1 << 15,
        guided_positions: 1 << 22,
        guide_games: None,
        trusted_plies: None,
        least_population: 1 << 11,
        largest_population: 1 << 12,
        random_games: 5000,
        cheap_count: 2_000_000,
    };
}

/// The sample counts and the seed. What is not set has a default for each game, which takes some
/// seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    seed: u64,
    samples: Option<u64>,
    draws: Option<u64>,
    games: Option<u64>,
    guidance: Guidance,
    guide_games: Option<u64>,
    max_memory: Bytes,
}

impl Effort {
    /// The default counts, with this seed.
    pub fn new(seed: u64) -> Effort {
        let (guidance, max_memory) = (Guidance::Auto, Bytes::DEFAULT_LIMIT);
        Effort {
            seed,
            samples: None,
            draws: None,
            games: None,
            guidance,
            guide_games: None,
            max_memory,
        }
    }

    /// Draws this many positions, and follows this many lines of play down the tree; at least 1.
    /// It also lowers the number of random games, but does not raise it. Draws that are searched
    /// backwards are slow, so it raises them to at most ten times their usual number.
    pub fn samples(self, samples: u64) -> Effort {
        Effort { samples: Some(samples.max(1)), ..self }
    }

    /// Draws this many positions, whatever the samples; at least 1.
    pub fn draws(self, draws: u64) -> Effort {
        Effort { draws: Some(draws.max(1)), ..self }
    }

    /// Plays this many random games for the branching factor and the length; at least 1.
    pub fn games(self, games: u64) -> Effort {
        Effort { games: Some(games.max(1)), ..self }
    }

    /// Says whether the tree's estimate learns a guide.
    pub fn guide(self, guidance: Guidance) -> Effort {
        Effort { guidance, ..self }
    }

    /// Lets a guide learn from this many games; at least 1.
    pub fn guide_games(self, games: u64) -> Effort {
        Effort { guide_games: Some(games.max(1)), ..self }
    }

    /// Runs fewer repeats at once, and then smaller ones, to stay within this much memory.
    pub fn max_memory(self, max_memory: Bytes) -> Effort {
        Effort { max_memory, ..self }
    }

    pub(crate) fn survey(self, usual: Workload) -> Settings {
        let mut settings = Settings::new(self.seed);
        let usual_games = usual.guide_games.filter(|&games| self.samples.is_none_or(|n| n > games));
        (settings.guidance, settings.training_games) =
            (self.guidance, self.guide_games.or(usual_games));
        (settings.lines, settings.most_positions) = (usual.lines, Some(usual.guided_positions));
        if self.guidance == Guidance::Auto && usual.guided_positions == 0 {
            settings.guidance = Guidance::None;
        }
        settings.trusted_plies = usual.trusted_plies;
        settings.least_population = usual.least_population;
        settings.largest_population = usual.largest_population;
        settings.max_memory = self.max_memory;
        self.samples.into_iter().fold(settings, Settings::lines)
    }

    /// `None` if draws would show nothing.
    pub(crate) fn draws_from(self, space: &Space, usual: Workload) -> Option<Plan> {
        let own = space.usual_draws()?;
        let most = if space.is_searched() { own.saturating_mul(10) } else { u64::MAX };
        let draws = self.samples.map_or(own.min(usual.draws), |samples| samples.min(most));
        Some(Plan::new(self.draws.unwrap_or(draws), self.seed))
    }

    pub(crate) fn board_draws(self, usual: Workload) -> Plan {
        Plan::new(self.draws.or(self.samples).unwrap_or(usual.draws), self.seed)
    }

    pub(crate) fn played_positions(self, positions: u64) -> Plan {
        Plan::new(positions, self.seed)
    }

    /// Shares the lines of play among independent repeats: their plan, and the population of each.
    pub(crate) fn repeats(self, usual: Workload) -> (Plan, usize) {
        let lines = self.samples.unwrap_or(usual.lines);
        let population = (lines / Evidence::REPEATS).min(usual.largest_population).max(1);
        (Plan::new(lines.div_ceil(population), self.seed), population as usize)
    }

    pub(crate) fn random_games(self, usual: Workload) -> Plan {
        let fewer = usual.random_games.min(self.samples.unwrap_or(u64::MAX));
        Plan::new(self.games.unwrap_or(fewer), self.seed)
    }
}
