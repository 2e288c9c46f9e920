//! Sums over repeats.

use gamesize_sampling::{Moments, Wide};

use super::repeat::Repeat;

/// A count that rests on fewer effective repeats may be far out.
const FEW: f64 = 8.0;

/// The repeats' values of one count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub(super) values: Moments,
    roots: Wide,
}

impl Counts {
    fn zeros(count: u64) -> Counts {
        let zero = Wide::ZERO;
        Counts { values: Moments::from_parts(count, zero, zero, zero, zero), roots: zero }
    }

    fn push(&mut self, value: Wide) {
        self.values.push(value);
        self.roots += value.sqrt();
    }

    /// The square of the mean square root. Rare, huge values move it far less than the mean.
    pub(super) fn typical(&self) -> Wide {
        (self.roots / self.values.count()).powi(2)
    }

    /// The variance of the values' logarithms, if they are log-normal. It falls as 1 / population.
    pub(super) fn spread(&self) -> f64 {
        match self.roots.is_zero() {
            true => f64::INFINITY,
            false => 4.0 * libm::log((self.values.mean() / self.typical()).to_f64().max(1.0)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// The nodes at the depth, or else the complete games.
    pub(super) size: Counts,
    /// The nodes and the finished games of each ply that a repeat reached.
    pub(super) plies: Vec<[Counts; 2]>,
    /// The positions that the repeats held.
    pub(super) work: u64,
    /// Whether a repeat gave up on games that went on.
    pub(super) is_cut_short: bool,
}

impl Tally {
    pub(super) fn push(&mut self, repeat: &Repeat, depth: Option<u32>) {
        let reached = repeat.plies.len() + usize::from(repeat.goes_on());
        let unreached = [Counts::zeros(self.size.values.count()); 2];
        self.plies.resize(self.plies.len().max(reached), unreached);
        for (ply, [nodes, finished]) in self.plies.iter_mut().enumerate() {
            nodes.push(repeat.nodes(ply));
            finished.push(repeat.finished(ply));
        }
        self.size.push(repeat.size(depth));
        self.work += repeat.work;
        self.is_cut_short |= depth.is_none() && repeat.goes_on();
    }

    /// For each ply, the binary logarithm of the mean size below a node of the next.
    pub(super) fn mean_sizes(&self, depth: Option<u32>) -> Vec<f32> {
        let mut below = depth.map_or(Wide::ZERO, |_| self.size.values.mean());
        let plies = self.plies.iter().skip(1).rev().map(|[nodes, finished]| {
            below += depth.map_or(finished.values.mean(), |_| Wide::ZERO);
            let size = (below / nodes.values.mean()).log10() * std::f64::consts::LOG2_10;
            if size.is_finite() { size as f32 } else { 0.0 }
        });
        let mut sizes: Vec<f32> = plies.collect();
        sizes.reverse();
        sizes
    }

    /// The share of the complete games that end at plies where the repeats weigh as fewer than
    /// [`FEW`].
    pub(super) fn thin_share(&self) -> f64 {
        let finished = self.plies.iter().map(|[_, finished]| finished.values);
        let thin = finished.filter(|games| games.effective_samples() < FEW);
        (thin.map(|games| games.mean()).sum::<Wide>() / self.size.values.mean()).to_f64()
    }
}
