//! One hidden layer on sparse inputs.
//!
//! Every sum has a fixed order and no multiplication is fused with an addition, so each
//! instruction set gives the same bits.

use std::array::from_fn;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use gamesize_sampling::{Stored, Stream};

use super::inputs::{BUCKETS, Inputs, Seen, bucket};

/// The hidden units. The first is linear and the others are rectified.
const UNITS: usize = 16 * VECTORS;
pub(super) const VECTORS: usize = 4;

/// A weight for each hidden unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row([f32; UNITS]);

impl Row {
    pub(super) const ZERO: Row = Row([0.0; UNITS]);
    /// The least output of each unit.
    const FLOOR: Row = {
        let mut floor = Row::ZERO;
        floor.0[0] = f32::MIN;
        floor
    };

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Units<S> {
        let mut units = [f32x16::splat(simd, 0.0); VECTORS];
        for (vector, weights) in units.iter_mut().zip(self.0.as_chunks::<16>().0) {
            *vector = f32x16::from_slice(simd, weights);
        }
        units
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, units: Units<S>) {
        for (vector, weights) in units.iter().zip(self.0.as_chunks_mut::<16>().0) {
            vector.store_slice(weights);
        }
    }
}

/// A [`Row`] in registers.
pub(super) type Units<S> = [f32x16<S>; VECTORS];

#[inline(always)]
pub(super) fn plus<S: Simd>(mut a: Units<S>, b: Units<S>) -> Units<S> {
    for n in 0..VECTORS {
        a[n] += b[n];
    }
    a
}

#[inline(always)]
fn times<S: Simd>(mut a: Units<S>, factor: f32) -> Units<S> {
    for vector in &mut a {
        *vector *= factor;
    }
    a
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: Units<S>, b: Units<S>) -> f32 {
    let mut sum = a[0] * b[0];
    for n in 1..VECTORS {
        sum += a[n] * b[n];
    }
    let (low, high) = simd.split_f32x16(sum);
    let (low, high) = simd.split_f32x8(low + high);
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

/// Gives the binary logarithm of the size of a position's mean child, but for a constant a ply.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// The output weights; the weights of the number of moves; for each stage of the game, its
    /// biases and what it adds to the output weights; the weights of each input.
    pub(super) rows: Vec<Row>,
    /// The depth whose nodes it counts; `None` for complete games.
    pub(super) depth: Option<u32>,
    /// The factor on the number of moves.
    gain: f32,
    pub(super) level: Level,
}

/// A ply lies between two stages of the game, and blends their weights.
#[derive(Clone, Copy)]
struct Blend {
    /// Each stage's first row, and its share.
    stages: [(usize, f32); 2],
}

impl Network {
    const OUTPUT: usize = 0;
    const MOVES: usize = 1;
    const FIRST_STAGE: usize = 2;
    const FIRST_INPUT: usize = Self::FIRST_STAGE + 2 * (BUCKETS as usize / 4 + 1);

    /// A network that says nearly the same of every position, for a game of so many inputs and so
    /// many moves at the start.
    pub(crate) fn new(inputs: usize, moves: usize, depth: Option<u32>, seed: u64) -> Network {
        let mut stream = Stream::new(seed, "a guide's weights", 0);
        let mut random = |reach: f32| Row(from_fn(|_| reach * (2.0 * stream.unit() as f32 - 1.0)));
        let mut rows = vec![Row::ZERO; Self::FIRST_INPUT];
        rows[Self::OUTPUT] = random(0.2);
        rows[Self::OUTPUT].0[0] = 1.0;
        rows.extend((0..inputs).map(|_| random(0.1)));
        Network { rows, depth, gain: 8.0 / moves.max(64) as f32, level: Level::new() }
    }

    /// Appends the value of each of these positions of one ply.
    pub(crate) fn evaluate(&self, positions: &Inputs, ply: u32, values: &mut Vec<f32>) {
        dispatch!(self.level, simd => {
            let [bias, output] = self.blended(simd, self.blend(ply));
            for index in 0..positions.len() {
                values.push(dot(simd, self.hidden(simd, bias, positions.get(index, ply)), output));
            }
        });
    }

    /// Calls `add(row, slopes)` with the gradient of the value, times `scale(value)`.
    #[inline(always)]
    pub(super) fn gradient<S: Simd>(
        &self,
        simd: S,
        seen: Seen,
        scale: impl FnOnce(f32) -> f32,
        mut add: impl FnMut(usize, Units<S>),
    ) {
        let blend = self.blend(seen.ply);
        let [bias, output] = self.blended(simd, blend);
        let hidden = self.hidden(simd, bias, seen);
        let scale = scale(dot(simd, hidden, output));
        add(Self::OUTPUT, times(hidden, scale));
        let (floor, zero) = (Row::FLOOR.load(simd), f32x16::splat(simd, 0.0));
        let mut slopes = times(output, scale);
        for n in 0..VECTORS {
            slopes[n] = hidden[n].simd_gt(floor[n]).select(slopes[n], zero);
        }
        for (stage, share) in blend.stages {
            if share > 0.0 {
                add(stage, times(slopes, share));
                add(stage + 1, times(hidden, scale * share));
            }
        }
        add(Self::MOVES, times(slopes, seen.moves as f32 * self.gain));
        for &input in seen.inputs {
            add(Self::FIRST_INPUT + input as usize, slopes);
        }
    }

    /// The nodes at a depth hang on the plies that are left: the stages are at 0, 4, 8, 12, 16, 24,
    /// 32, 48 and so on. Complete games do not, and have one stage.
    #[inline(always)]
    fn blend(&self, ply: u32) -> Blend {
        let left = self.depth.map_or(0, |depth| depth.saturating_sub(ply));
        let first = Self::FIRST_STAGE + 2 * (bucket(left) as usize / 4);
        let length = 1 << ((left | 8).ilog2() - 1);
        let share = (left % length) as f32 / length as f32;
        Blend { stages: [(first, 1.0 - share), (first + 2, share)] }
    }

    /// The biases and the output weights.
    #[inline(always)]
    fn blended<S: Simd>(&self, simd: S, blend: Blend) -> [Units<S>; 2] {
        let mut sums = [Row::ZERO.load(simd), self.rows[Self::OUTPUT].load(simd)];
        for (stage, share) in blend.stages {
            sums[0] = plus(sums[0], times(self.rows[stage].load(simd), share));
            sums[1] = plus(sums[1], times(self.rows[stage + 1].load(simd), share));
        }
        sums
    }

    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, bias: Units<S>, seen: Seen) -> Units<S> {
        let moves = times(self.rows[Self::MOVES].load(simd), seen.moves as f32 * self.gain);
        let mut sum = plus(bias, moves);
        let (rows, (pairs, rest)) = (&self.rows[Self::FIRST_INPUT..], seen.inputs.as_chunks());
        for &[a, b] in pairs {
            sum = plus(sum, plus(rows[a as usize].load(simd), rows[b as usize].load(simd)));
        }
        for &last in rest {
            sum = plus(sum, rows[last as usize].load(simd));
        }
        let floor = Row::FLOOR.load(simd);
        for n in 0..VECTORS {
            sum[n] = sum[n].max(floor[n]);
        }
        sum
    }
}

impl Stored for Row {
    fn write(&self, words: &mut Vec<u64>) {
        let word = |[a, b]: &[f32; 2]| u64::from(a.to_bits()) | u64::from(b.to_bits()) << 32;
        words.extend(self.0.as_chunks().0.iter().map(word));
    }

    fn read(words: &mut dyn Iterator<Item = u64>) -> Option<Row> {
        let pairs: [u64; UNITS / 2] = Stored::read(words)?;
        Some(Row(from_fn(|unit| f32::from_bits((pairs[unit / 2] >> (unit % 2 * 32)) as u32))))
    }
}

impl Stored for Network {
    fn write(&self, words: &mut Vec<u64>) {
        let Network { rows, depth, gain, level: _ } = self;
        rows.write(words);
        (*depth, *gain).write(words);
    }

    fn read(words: &mut dyn Iterator<Item = u64>) -> Option<Network> {
        let (rows, (depth, gain)) = Stored::read(words)?;
        Some(Network { rows, depth, gain, level: Level::new() })
    }
}

/// 2 to the power `x`, to 0.3%, for `x` up to 120. Below -120, or for no number, it is 2^-120.
#[inline]
pub(crate) fn power_of_two(x: f32) -> f32 {
    // Adding 2^23 rounds a number, and leaves it in the low bits.
    const ROUNDER: f32 = 8_388_608.0;
    let biased = if x > -120.0 { x + 127.0 } else { 7.0 };
    let rounded = biased - 0.5 + ROUNDER;
    let part = biased - (rounded - ROUNDER);
    f32::from_bits(rounded.to_bits() << 23) * (1.0 + part * (0.66 + 0.34 * part))
}

#[cfg(test)]
mod tests {
    use gamesize_boardgames::Chess;
    use gamesize_game::Start;

    use super::super::inputs::count_inputs;
    use super::*;
    use crate::kernel::InstructionSet;

    #[test]
    fn powers_of_two_are_near() {
        for x in (-1200..=1200).map(|tenths| tenths as f32 / -10.0) {
            assert!((power_of_two(x) / libm::exp2f(x) - 1.0).abs() < 0.003, "{x}");
        }
        assert_eq!(power_of_two(f32::NAN), power_of_two(f32::MIN));
    }

    #[test]
    fn every_instruction_set_gives_the_plain_sum_to_the_same_bit() {
        let (game, mut positions) = (Chess::new(), Inputs::default());
        positions.push(&game, &game.start(), 24);
        let mut network = Network::new(count_inputs(&game), 20, Some(9), 1);
        // Seven plies are left: a quarter of the stage at 4, and three of that at 8.
        let stage = Network::FIRST_STAGE + 2;
        for (row, like) in (stage..stage + 4).chain([Network::MOVES]).zip(70..) {
            network.rows[row] = network.rows[like];
        }
        let seen = positions.get(0, 2);
        let unit = |unit: usize| {
            let weight = |row: usize| f64::from(network.rows[row].0[unit]);
            let inputs = seen.inputs.iter().map(|&n| weight(Network::FIRST_INPUT + n as usize));
            let blended = |row: usize| 0.25 * weight(row) + 0.75 * weight(row + 2);
            let sum = blended(stage) + 3.0 * weight(Network::MOVES) + inputs.sum::<f64>();
            (if unit == 0 { sum } else { sum.max(0.0) }) * (weight(0) + blended(stage + 1))
        };
        let mut values = Vec::new();
        for set in InstructionSet::available() {
            Network { level: set.level, ..network.clone() }.evaluate(&positions, 2, &mut values);
        }
        assert!((f64::from(values[0]) - (0..UNITS).map(unit).sum::<f64>()).abs() < 1e-6);
        assert!(values.iter().all(|&value| value == values[0]), "{values:?}");
    }
}
