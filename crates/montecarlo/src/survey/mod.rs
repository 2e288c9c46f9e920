//! The size and shape of any game's tree, with a guide that is learned from the rules where that
//! pays, and a verdict on each error bar.
//!
//! [`Survey::design`] runs pilots, learns and freezes the guide, and settles the effort; then
//! [`Survey::sample`] adds up numbered repeats of [sequential Monte Carlo](crate::smc). Both give
//! the same bits on any machine and number of threads, and in a job that is resumed or sharded.
//!
//! ```
//! use gamesize_boardgames::Chomp;
//! use gamesize_game::Start;
//! use gamesize_job::Silent;
//! use gamesize_montecarlo::survey::{Settings, Survey};
//!
//! let game = Chomp::new(4, 7)?;
//! let survey = Survey::new(&game, &game.start(), Settings::new(1));
//! let design = survey.design(&Silent)?;
//! assert!(design.training_games().is_some());
//! let games = survey.sample(&design, &Silent)?.size();
//! assert!(games.doubt.is_none() && games.estimate.errors_from(1.65e13.into()).abs() < 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod design;
mod findings;
mod pilot;
mod repeat;
mod settings;
mod tally;
mod tree;
mod walker;

use gamesize_game::{Game, Guide};
use gamesize_job::{Cancelled, Progress};
use gamesize_sampling::Chunks;

pub use design::Design;
pub use findings::{Findings, Judged, Ply};
use pilot::Designer;
pub use settings::{Guidance, Settings};
use tree::Rooted;
use walker::{Walk, Walker};

use crate::smc::STREAM_NAME;

/// A tree, and the settings to measure it with.
pub struct Survey<'a>(Walker<'a>);

impl<'a> Survey<'a> {
    /// The tree below `start`.
    pub fn new<G: Game>(game: &'a G, start: &G::Position, settings: Settings) -> Survey<'a> {
        let tree = Box::new(Rooted::<G, ()> { game, start: start.clone(), guide: None });
        Survey(Walker { tree, settings })
    }

    /// The same with a hand-made guide, which serves unless the settings insist on a learned one.
    pub fn with_guide<G: Game>(
        game: &'a G,
        start: &G::Position,
        guide: &'a impl Guide<G>,
        settings: Settings,
    ) -> Survey<'a> {
        let tree = Box::new(Rooted { game, start: start.clone(), guide: Some(guide) });
        Survey(Walker { tree, settings })
    }

    /// Settles everything that the repeats share.
    pub fn design(&self, progress: &dyn Progress) -> Result<Design, Cancelled> {
        Designer { walker: &self.0, progress }.design()
    }

    /// Runs and adds all the repeats of `design`, on rayon's threads.
    pub fn sample(&self, design: &Design, progress: &dyn Progress) -> Result<Findings, Cancelled> {
        let (network, population) = (design.network(), design.population);
        let walk = Walk { network, population, streams: STREAM_NAME };
        let mut findings = Findings::new(design, self.0.settings);
        let repeats = Chunks::new("sequential Monte Carlo", design.repeats);
        self.0.many(walk, repeats, progress, |repeat| findings.push(&repeat))?;
        Ok(findings)
    }
}
