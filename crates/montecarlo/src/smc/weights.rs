//! The arithmetic of a population, which is the same for every game.

use gamesize_sampling::{Stream, Wide};

use super::thinning::{Brood, Pick, thin, thin_by_broods};
use crate::learned::power_of_two;

/// The shares of the places that follow a learned guess, its square root, its fourth root and no
/// guess. The last three keep lines that the guide wrongly despises, and those of other depths.
const SHARES: [f64; 4] = [0.64, 0.24, 0.06, 0.06];

/// What the members of one depth stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// The nodes in which the game is over.
    pub(crate) finished: Wide,
    /// The other nodes.
    pub(crate) open: Wide,
    /// The nodes of the next depth.
    pub(crate) children: Wide,
}

/// A member stands for `weight × 2^exponent` nodes.
#[derive(Default)]
pub(super) struct Weights {
    weights: Vec<f64>,
    exponent: i64,
    /// Each member's number of moves.
    pub(super) moves: Vec<u32>,
    /// The children that the last thinning kept. A pick's brood is its parent's index.
    pub(super) picks: Vec<Pick>,
    broods: Vec<Brood>,
}

impl Weights {
    /// What a member takes here.
    pub(super) const BYTES: usize = 12 + size_of::<Pick>() + size_of::<Brood>();

    /// Equal weights with a total of 1, and room for `size` members.
    pub(super) fn new(members: usize, size: usize) -> Weights {
        let mut weights = Vec::with_capacity(size);
        weights.resize(members, 1.0 / members as f64);
        let (moves, picks) = (Vec::with_capacity(size), Vec::with_capacity(size));
        Weights { weights, exponent: 0, moves, picks, broods: Vec::with_capacity(size) }
    }

    pub(super) fn level(&self) -> Level {
        let (mut finished, mut open, mut children) = (0.0, 0.0, 0.0);
        for (&weight, &moves) in self.weights.iter().zip(&self.moves) {
            finished += if moves == 0 { weight } else { 0.0 };
            open += if moves == 0 { 0.0 } else { weight };
            children += weight * f64::from(moves);
        }
        let wide = |sum| Wide::scaled(sum, self.exponent);
        Level { finished: wide(finished), open: wide(open), children: wide(children) }
    }

    /// Gives each child its parent's weight as its priority.
    pub(super) fn thin_evenly(&mut self, size: usize, stream: &mut Stream) {
        let members = self.weights.iter().zip(&self.moves);
        self.broods.clear();
        self.broods.extend(members.map(|(&priority, &children)| Brood { priority, children }));
        thin(&self.broods, size, stream, &mut self.picks);
        self.pass_on();
    }

    /// `guesses` has one for each child of each member.
    pub(super) fn thin_by_children(&mut self, guesses: &[f64], size: usize, stream: &mut Stream) {
        let mut guesses = guesses.iter();
        self.broods.clear();
        for (&weight, &moves) in self.weights.iter().zip(&self.moves) {
            let brood = |guess| Brood { priority: weight * guess, children: 1 };
            self.broods.extend(guesses.by_ref().take(moves as usize).map(brood));
        }
        thin(&self.broods, size, stream, &mut self.picks);
        let (mut parent, mut first) = (0, 0);
        for pick in &mut self.picks {
            while pick.brood >= first + self.moves[parent] {
                first += self.moves[parent];
                parent += 1;
            }
            (pick.brood, pick.child) = (parent as u32, pick.brood - first);
        }
        self.pass_on();
    }

    /// `values` has, for each member, the binary logarithm of a guess at its mean child's subtree.
    /// They are overwritten.
    pub(super) fn thin_by_parents(&mut self, values: &mut [f32], size: usize, stream: &mut Stream) {
        for (value, &moves) in values.iter_mut().zip(&self.moves) {
            *value = if moves == 0 { f32::MIN } else { *value };
        }
        let top = values.iter().copied().fold(f32::MIN, f32::max);
        // A value becomes the fourth root of its guess, which lies between 2^-480 and 1.
        values.iter_mut().for_each(|value| *value = power_of_two((*value - top) / 4.0));
        let powers = |root: f32| {
            let (root, square) = (f64::from(root), f64::from(root) * f64::from(root));
            [square * square, square, root, 1.0]
        };
        let members = || self.weights.iter().zip(&self.moves).zip(&*values);
        let mut totals = [0.0; 4];
        for ((weight, &moves), &root) in members() {
            let children = weight * f64::from(moves);
            totals.iter_mut().zip(powers(root)).for_each(|(sum, power)| *sum += children * power);
        }
        let scales: [f64; 4] = std::array::from_fn(|n| SHARES[n] / totals[n].max(1e-300));
        self.broods.clear();
        self.broods.extend(members().map(|((weight, &children), &root)| {
            let mixed: f64 = scales.iter().zip(powers(root)).map(|(scale, n)| scale * n).sum();
            Brood { priority: weight * mixed, children }
        }));
        thin_by_broods(&self.broods, size, stream, &mut self.picks);
        self.pass_on();
    }

    /// Makes the picks the members, and brings the greatest weight near 1 by a power of two, which
    /// rounds nothing.
    fn pass_on(&mut self) {
        let mut greatest = 0.0;
        for pick in &mut self.picks {
            pick.factor *= self.weights[pick.brood as usize];
            greatest = if pick.factor > greatest { pick.factor } else { greatest };
        }
        let (_, shift) = libm::frexp(greatest);
        let scale = libm::scalbn(1.0, -shift);
        self.weights.clear();
        self.weights.extend(self.picks.iter().map(|pick| pick.factor * scale));
        self.exponent += i64::from(shift);
    }
}
