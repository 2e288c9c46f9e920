//! The figures that the repeats add up to, each with its verdict.

use gamesize_sampling::{Doubt, Estimate, Evidence, Wide};

use super::design::Design;
use super::repeat::Repeat;
use super::settings::Settings;
use super::tally::{Counts, Tally};

/// An estimate, and the reason not to trust its error bar if there is one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judged {
    /// The mean of the repeats.
    pub estimate: Estimate,
    /// `None` if it is reliable.
    pub doubt: Option<Doubt>,
}

/// One depth of the tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ply {
    /// The move sequences of that length.
    pub nodes: Judged,
    /// Those that end the game; `None` at the depth, unless the settings ask for it.
    pub finished: Option<Judged>,
}

/// The sum of a survey's repeats.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    depth: Option<u32>,
    last_ply: u32,
    trusted_plies: Option<u32>,
    population: u64,
    tally: Tally,
    pilot: Tally,
}

impl Findings {
    pub(super) fn new(design: &Design, settings: Settings) -> Findings {
        let Settings { depth, trusted_plies, .. } = settings;
        let mut pilot = Tally::default();
        design.pilot.iter().for_each(|repeat| pilot.push(repeat, depth));
        let (last_ply, population) = (settings.last_ply(), design.population);
        Findings { depth, last_ply, trusted_plies, population, tally: Tally::default(), pilot }
    }

    /// Adds the next repeat. Sums round, so keep to their order.
    pub(super) fn push(&mut self, repeat: &Repeat) {
        self.tally.push(repeat, self.depth);
    }

    /// The nodes at the depth, or else the complete games.
    pub fn size(&self) -> Judged {
        let Tally { size, plies, .. } = &self.tally;
        // Repeats that hold the whole tree need no second opinion.
        let mut held = (0..=self.last_ply).zip(plies);
        let is_whole = held.all(|(_, [nodes, _])| nodes.values.max() <= self.population.into());
        let deepest = self.depth.unwrap_or(plies.len().saturating_sub(1) as u32);
        let evidence = match is_whole {
            true => self.evidence(0, size, Some(size)),
            false => self.evidence(deepest, size, Some(&self.pilot.size)),
        };
        let thin_share = if self.depth.is_none() { self.tally.thin_share() } else { 0.0 };
        judge(evidence.thin_share(thin_share).cut_short(self.tally.is_cut_short))
    }

    /// Each ply from 0 to the depth, or to the longest game that a repeat met if that comes first.
    pub fn by_ply(&self) -> Vec<Ply> {
        let (mut rows, mut is_exact) = (Vec::new(), true);
        let lines = self.population.saturating_mul(self.tally.size.values.count());
        let plies = (0..=self.depth.unwrap_or(self.last_ply)).zip(&self.tally.plies);
        for (ply, [nodes, finished]) in plies {
            let pilot = |column: usize| self.pilot.plies.get(ply as usize).map(|ply| &ply[column]);
            let exact =
                |counts: &Counts| Judged { estimate: counts.values.estimate(), doubt: None };
            let whole = nodes.values.mean();
            let nodes =
                if is_exact { exact(nodes) } else { judge(self.evidence(ply, nodes, pilot(0))) };
            // Nothing is dropped until a ply outgrows the population.
            is_exact &= whole <= self.population.into();
            let finished = (ply <= self.last_ply).then(|| match is_exact {
                true => exact(finished),
                false => {
                    let mut games = judge(self.evidence(ply, finished, pilot(1)));
                    // However few they are, some other lines may have ended unseen.
                    let error = &mut games.estimate.std_error;
                    *error = error.max(Evidence::least_error(whole, lines));
                    games
                }
            });
            rows.push(Ply { nodes, finished });
        }
        rows
    }

    fn evidence(&self, ply: u32, counts: &Counts, pilot: Option<&Counts>) -> Evidence {
        let rise = counts.typical() / pilot.map_or(Wide::ZERO, Counts::typical);
        let evidence = Evidence::of_repeats(counts.values, self.population).rise(rise.to_f64());
        evidence.known_to_miss(self.trusted_plies.is_some_and(|trusted| ply > trusted))
    }
}

fn judge(evidence: Evidence) -> Judged {
    Judged { estimate: evidence.estimate(), doubt: evidence.doubt() }
}
