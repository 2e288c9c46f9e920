//! Small runs that decide on the guide, its training and the lines of play.
//!
//! They have streams of their own, so no decision can bias the repeats that follow. Work is counted
//! in positions, never timed.

use gamesize_job::{Cancelled, Progress, Sharing};
use gamesize_sampling::{Chunks, Evidence};

use super::design::Design;
use super::repeat::Repeat;
use super::settings::Guidance;
use super::tally::Tally;
use super::walker::{Walk, Walker};
use crate::learned::{Network, Trainer};
use crate::smc::DEFAULT_MAX_PLIES;

/// A pilot's population is this many times smaller than the one that it is held against.
const SCALE: u64 = 16;
/// A pilot with no more spread promises an error of about 2% without a guide.
const CALM: f64 = 0.25;
/// A pilot with more spread is too small to measure it.
const WILD: f64 = 2.0;
/// The relative error that a learned guide aims at.
const TARGET: f64 = 0.013;
/// No guide could make an estimate from fewer lines reliable.
const TOO_FEW_LINES: u64 = 1000;
/// The fewest lines that a learned guide follows to reach its target.
const LEAST_LINES: u64 = 1 << 16;
/// The games of the first round of training. Each round has four times as many as the last.
const FIRST_GAMES: u64 = 256;
/// A round may take this share of the work that the lines need.
const TRAINING: f64 = 1.0 / 6.0;
/// A guided population of this many times a line's variance makes near normal repeats. A larger one
/// only leaves the cache.
const AMPLE: f64 = 32.0;
/// Past this many repeats, further lines go into the population all the same.
const MANY_REPEATS: u64 = 256;

struct Pilot {
    population: u64,
    repeats: Vec<Repeat>,
    tally: Tally,
}

impl Pilot {
    /// The relative variance of one line.
    fn variance(&self) -> f64 {
        self.tally.size.spread() * self.population as f64
    }

    fn positions_a_line(&self) -> f64 {
        self.tally.work as f64 / (Evidence::REPEATS * self.population) as f64
    }

    /// Whether half of the repeats went as far as any, to within a hundredth.
    fn is_even(&self) -> bool {
        let plies = self.repeats.iter().map(|repeat| repeat.plies.len());
        let most = plies.clone().max().unwrap_or(0);
        2 * plies.filter(|&plies| plies >= most - most / 100).count() >= self.repeats.len()
    }

    /// Runs that miss the large subtrees can agree, but they come out low.
    fn beats(&self, other: &Pilot) -> bool {
        let [own, other] = [self, other].map(|pilot| pilot.tally.size);
        own.spread() < other.spread() || own.typical() > other.values.mean() * 2.0
    }
}

pub(super) struct Designer<'a> {
    pub(super) walker: &'a Walker<'a>,
    pub(super) progress: &'a dyn Progress,
}

impl Designer<'_> {
    pub(super) fn design(&self) -> Result<Design, Cancelled> {
        let Walker { tree, settings } = self.walker;
        let population = self.population(settings.lines);
        let plain = self.pilot(None, population / SCALE)?;
        let wants_guide = match settings.guidance {
            Guidance::Learned => true,
            Guidance::Auto => {
                let is_calm = plain.tally.size.spread() <= CALM;
                !(is_calm
                    || tree.has_guide()
                    || plain.tally.is_cut_short
                    || settings.lines < TOO_FEW_LINES)
            }
            Guidance::None => false,
        };
        if wants_guide {
            let (trainer, last) = self.learn(&plain)?;
            let pays = || Ok(self.pilot(Some(&trainer.network), plain.population)?.beats(&plain));
            if settings.guidance == Guidance::Learned || pays()? {
                return self.guided(trainer, &last);
            }
        }
        let repeats = settings.lines.div_ceil(population).max(1);
        Ok(Design { population, repeats, learned: None, pilot: plain.repeats })
    }

    /// Trains in rounds, until the next would take too great a share of what the lines then need.
    fn learn(&self, plain: &Pilot) -> Result<(Trainer, Pilot), Cancelled> {
        let Walker { tree, settings } = self.walker;
        // Where the repeats go equally far, the pilot knows the sizes at each ply. Elsewhere they
        // must grow from nothing, or the guide would not learn what leads to longer games.
        let sizes = plain.is_even().then(|| plain.tally.mean_sizes(settings.depth));
        let network = tree.untrained(settings.depth, settings.seed);
        let mut trainer = Trainer::new(network, sizes.unwrap_or_default(), settings.seed);
        let plies = settings.depth.unwrap_or(DEFAULT_MAX_PLIES);
        // A game of training judges every move, and so costs about a line for each.
        let affordable = self.most_lines(plain) as f64 * TRAINING / tree.first_moves() as f64;
        let first = (affordable as u64).clamp(FIRST_GAMES / 4, FIRST_GAMES);
        let (mut games, mut population) =
            (settings.training_games.unwrap_or(first), plain.population);
        loop {
            trainer.train(
                games,
                &|judge, stream| tree.play(plies, judge, stream),
                self.progress,
            )?;
            let mut pilot = self.pilot(Some(&trainer.network), population)?;
            let largest = self.population(self.most_lines(&pilot)) / SCALE;
            while pilot.tally.size.spread() > WILD && 4 * population <= largest {
                population *= 4;
                pilot = self.pilot(Some(&trainer.network), population)?;
            }
            games = games.saturating_mul(4);
            let cost = games as f64 * trainer.work.max(trainer.games) as f64 / trainer.games as f64;
            let allowed = self.lines(&pilot) as f64 * pilot.positions_a_line() * TRAINING;
            if settings.training_games.is_some() || cost > allowed {
                return Ok((trainer, pilot));
            }
        }
    }

    /// The last pilot of the training sets the population, and a second one may add repeats.
    fn guided(&self, trainer: Trainer, last: &Pilot) -> Result<Design, Cancelled> {
        let lines = self.lines(last);
        let ample = ((AMPLE * last.variance()) as u64).max(lines / MANY_REPEATS);
        let least = self.walker.settings.least_population.min(lines / Evidence::REPEATS);
        let population = self.population(lines).min(ample.max(least));
        let pilot = self.pilot(Some(&trainer.network), population / SCALE)?;
        let repeats = lines.max(self.lines(&pilot)).div_ceil(population).max(1);
        let learned = Some((trainer.network, trainer.games));
        Ok(Design { population, repeats, learned, pilot: pilot.repeats })
    }

    /// The lines that the guide of `pilot` should follow.
    fn lines(&self, pilot: &Pilot) -> u64 {
        let settings = self.walker.settings;
        // A depth that no line reached may lie past the longest game.
        let needed = match pilot.tally.size.values.mean().is_zero() {
            true => settings.lines,
            false => (pilot.variance() / (TARGET * TARGET)) as u64,
        };
        match settings.most_positions {
            Some(_) => needed.max(settings.lines.min(LEAST_LINES)).min(self.most_lines(pilot)),
            None => settings.lines,
        }
    }

    fn most_lines(&self, pilot: &Pilot) -> u64 {
        let settings = self.walker.settings;
        let affordable = settings.most_positions.unwrap_or(0) as f64 / pilot.positions_a_line();
        settings.lines.max(affordable as u64)
    }

    fn population(&self, lines: u64) -> u64 {
        self.walker.settings.population(lines).min(self.walker.room())
    }

    fn pilot(&self, network: Option<&Network>, population: u64) -> Result<Pilot, Cancelled> {
        let population = population.max(1);
        let mut pilot = Pilot { population, repeats: Vec::new(), tally: Tally::default() };
        let repeats = Chunks::new("a pilot run", Evidence::REPEATS).sharing(Sharing::Common);
        let walk = Walk { network, population, streams: "a survey's pilot" };
        self.walker.many(walk, repeats, self.progress, |repeat| {
            pilot.tally.push(&repeat, self.walker.settings.depth);
            pilot.repeats.push(repeat);
        })?;
        Ok(pilot)
    }
}
