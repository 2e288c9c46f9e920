use std::fmt;

use crate::{Estimate, Moments, Wide};

/// Why a sampled mean's error bar should not be trusted. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt(String);

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// What is known of a sample of a tree's size. [`Evidence::doubt`] is the one rule that decides
/// whether such an estimate is marked reliable.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    moments: Moments,
    /// `None` if each value is one playout.
    population: Option<u64>,
    true_std_error: Option<Wide>,
    thin_share: f64,
    rise: f64,
    is_cut_short: bool,
    is_known_to_miss: bool,
}

impl Evidence {
    /// The fewest independent repeats, or games, whose spread is taken for an error bar.
    pub const REPEATS: u64 = 32;
    /// With fewer lines of play, the runs that look well-behaved are too often those that missed
    /// the tail. Single playouts must weigh as that many.
    const LINES: u64 = 1000;
    /// No single playout may have a greater share of the sum.
    const GREATEST_SHARE: f64 = 0.01;
    /// Repeats that leave a larger relative error are skewed enough to spoil the interval.
    const GREATEST_ERROR: f64 = 0.1;
    /// With this many effective repeats the mean is near enough normal, though single ones are not.
    const AMPLE_REPEATS: f64 = 200.0;
    /// The true standard error may be at most this many times the sample's.
    const GREATEST_UNDERSTATEMENT: f64 = 1.5;
    /// No more of the sum may come from lengths of game that few repeats reached.
    const GREATEST_THIN_SHARE: f64 = 0.01;
    /// A typical repeat may be at most this many times one with a sixteenth of the population.
    const GREATEST_RISE: f64 = 1.5;

    /// A sample in which each value comes from one line of play.
    pub fn of_playouts(moments: Moments) -> Evidence {
        Evidence {
            moments,
            population: None,
            true_std_error: None,
            thin_share: 0.0,
            rise: 1.0,
            is_cut_short: false,
            is_known_to_miss: false,
        }
    }

    /// A sample in which each value comes from a population of lines.
    pub fn of_repeats(moments: Moments, population: u64) -> Evidence {
        Evidence { population: Some(population), ..Evidence::of_playouts(moments) }
    }

    /// With the true standard error of the mean, where theory gives it.
    pub fn true_std_error(self, true_std_error: Option<Wide>) -> Evidence {
        Evidence { true_std_error, ..self }
    }

    /// With the share of the mean that comes from plies at which few repeats found games.
    pub fn thin_share(self, thin_share: f64) -> Evidence {
        Evidence { thin_share, ..self }
    }

    /// With the ratio of a typical repeat to one with a sixteenth of the population. Their means
    /// are equal in theory, but runs that miss the large subtrees come out low.
    pub fn rise(self, rise: f64) -> Evidence {
        Evidence { rise, ..self }
    }

    /// With whether the repeats gave up on some games.
    pub fn cut_short(self, is_cut_short: bool) -> Evidence {
        Evidence { is_cut_short, ..self }
    }

    /// With whether other runs have met large subtrees that most runs miss.
    pub fn known_to_miss(self, is_known_to_miss: bool) -> Evidence {
        Evidence { is_known_to_miss, ..self }
    }

    /// The mean, with a standard error that allows for [unseen events](Evidence::least_error),
    /// unless the population holds every line.
    pub fn estimate(&self) -> Estimate {
        let mut estimate = self.moments.estimate();
        if let Some(population) = self.population.filter(|&n| estimate.value > Wide::from(n)) {
            let lines = self.moments.count().saturating_mul(population);
            estimate.std_error = estimate.std_error.max(Self::least_error(estimate.value, lines));
        }
        estimate
    }

    /// The least standard error of a mean of `lines` lines of play.
    ///
    /// They can agree just because none met a rare event, such as an early win. One that n lines
    /// all miss may have a chance of 3/n, so the interval reaches at least about that far.
    pub fn least_error(mean: Wide, lines: u64) -> Wide {
        mean * 1.5 / lines
    }

    /// The first test that the sample fails.
    pub fn doubt(&self) -> Option<Doubt> {
        let spread = match self.population {
            Some(population) => self.doubt_of_repeats(population),
            None => self.doubt_of_playouts(),
        };
        spread.or_else(|| self.missing_lines()).or_else(|| self.understatement()).map(Doubt)
    }

    fn doubt_of_playouts(&self) -> Option<String> {
        let (effective, count) = (self.moments.effective_samples().round(), self.moments.count());
        let (is_few, share) = (effective < Self::LINES as f64, self.moments.largest_share());
        if is_few && effective > count as f64 / 10.0 {
            return Some(format!(
                "the sample is too small ({count}) to show the rare, huge values that may carry \
                 the true mean"
            ));
        }
        (is_few || share > Self::GREATEST_SHARE).then(|| {
            format!(
                "a few huge values carry the sum (the largest is {:.1}% of it, and the {count} \
                 samples weigh as {effective:.0}). Such a mean usually comes out low, with a \
                 standard error that is too small",
                100.0 * share
            )
        })
    }

    fn doubt_of_repeats(&self, population: u64) -> Option<String> {
        let (moments, repeats) = (self.moments, self.moments.count());
        let lines = repeats.saturating_mul(population);
        if moments.mean().is_zero() {
            Some("every sampled game ended sooner, though another may not".to_owned())
        } else if repeats < Self::REPEATS {
            Some(format!("an error bar needs {} repeats, and it has {repeats}", Self::REPEATS))
        } else if moments.estimate().relative_error() > Self::GREATEST_ERROR
            || (moments.is_heavy_tailed() && moments.effective_samples() < Self::AMPLE_REPEATS)
        {
            Some(format!(
                "its {repeats} repeats are heavy-tailed (the largest is {:.0}% of their sum), so \
                 the truth may well lie above its interval",
                100.0 * moments.largest_share()
            ))
        } else if lines < Self::LINES {
            Some(format!("an error bar needs {} lines of play, and it has {lines}", Self::LINES))
        } else {
            None
        }
    }

    fn missing_lines(&self) -> Option<String> {
        if self.is_cut_short {
            Some("some games did not end, and are left out".to_owned())
        } else if self.is_known_to_miss {
            Some(
                "this deep the game has rare, huge subtrees that most runs miss, so the truth may \
                 well lie above its interval"
                    .to_owned(),
            )
        } else if self.thin_share > Self::GREATEST_THIN_SHARE {
            Some(format!(
                "{:.0}% of it rests on lengths of game that few repeats reached, so it may miss \
                 longer ones",
                100.0 * self.thin_share
            ))
        } else {
            (self.rise > Self::GREATEST_RISE).then(|| {
                "it still rises with the population, so the truth may well lie above its interval"
                    .to_owned()
            })
        }
    }

    fn understatement(&self) -> Option<String> {
        let (truth, seen) = (self.true_std_error?, self.moments.estimate().std_error);
        (truth > seen * Self::GREATEST_UNDERSTATEMENT).then(|| {
            format!(
                "the sample has missed rare, huge values, and the true standard error is {:.1} \
                 times the one that it shows",
                (truth / seen).to_f64()
            )
        })
    }
}
