//! Gradient steps on batches of games that are played in parallel.

use fearless_simd::{dispatch, prelude::*};
use gamesize_job::{Cancelled, Progress, Workers};
use gamesize_sampling::{Chunks, Stream, stored};

use super::inputs::Seen;
use super::network::{Network, Row, VECTORS, plus, power_of_two};
use super::self_play::Lesson;

/// The positions of one gradient step.
const POSITIONS: usize = 32;
/// The first rate of the weights, and of the offsets. Both fall to 0.
const RATES: (f32, f32) = (0.01, 0.05);
/// In a round of more games the weights take smaller steps, by the fourth root.
const BRISK_GAMES: f32 = 1024.0;
/// A greater error, in bits, counts as this.
const GREATEST_ERROR: f32 = 3.0;
/// An error of e bits pulls as 2^(this × e) - 1. A guess that is too low costs an estimate far more
/// than one that is too high.
const OPTIMISM: f32 = 0.7;
/// The share of a mean of squared slopes that outlasts a step.
const MEMORY: f32 = 0.99;
/// Learning from a position costs about as much as judging this many.
const WORK_OF_A_STEP: u64 = 3;

/// Plays a game with a network and the plies' offsets.
type Player<'a> = dyn Fn((&Network, &[f32]), &mut Stream) -> Lesson + Sync + 'a;

/// A row's slopes. Each is divided by its own root mean square, as in RMSProp, and a row that a
/// step does not use is left alone.
#[derive(Clone, Copy)]
struct Slopes {
    sum: Row,
    square: Row,
    /// The weight that the mean of squares has gathered, from 0 towards 1.
    gathered: f32,
    is_used: bool,
}

/// A network in training.
pub(crate) struct Trainer {
    pub(crate) network: Network,
    /// The games played so far.
    pub(crate) games: u64,
    /// Their cost, in positions judged.
    pub(crate) work: u64,
    seed: u64,
    /// The constant of each ply. It takes the large, common part of a size, which small steps would
    /// be slow to learn, and which does not matter to a population of one ply.
    offsets: Vec<f32>,
    slopes: Vec<Slopes>,
}

stored!(Slopes { sum, square, gathered, is_used });
stored!(Trainer { network, games, work, seed, offsets, slopes });

/// A job's workers and its cancellation, for chunks that are too small to show or to keep.
struct Unkept<'a>(&'a dyn Progress);

impl Progress for Unkept<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn workers(&self) -> Option<&dyn Workers> {
        self.0.workers()
    }
}

impl Trainer {
    /// `offsets` are first guesses; the plies past them start at 0.
    pub(crate) fn new(network: Network, offsets: Vec<f32>, seed: u64) -> Trainer {
        let flat = Slopes { sum: Row::ZERO, square: Row::ZERO, gathered: 0.0, is_used: false };
        let slopes = vec![flat; network.rows.len()];
        Trainer { network, games: 0, work: 0, seed, offsets, slopes }
    }

    /// Learns from `games` more games.
    pub(crate) fn train(
        &mut self,
        games: u64,
        player: &Player,
        progress: &dyn Progress,
    ) -> Result<(), Cancelled> {
        let batch = (games / 512).clamp(4, 16);
        let step = RATES.0 * (BRISK_GAMES / games as f32).min(1.0).sqrt().sqrt();
        let batches = Chunks::new("learning a guide", games.div_ceil(batch)).of_size(batch);
        batches.in_turn(progress, self, |trainer, number| {
            let Trainer { ref network, ref offsets, seed, games: played, .. } = *trainer;
            let done = number * batch;
            let count = batch.min(games - done);
            let play = |game| {
                let mut stream = Stream::new(seed, "a guide's games", played + game);
                Ok(player((network, offsets), &mut stream))
            };
            let mut lessons = Vec::new();
            let games_of_batch = Chunks::new("a guide's games", count);
            // `in_turn` sees a cancellation next, and keeps nothing of this batch.
            let _ = games_of_batch.run(&Unkept(progress), play, |lesson| lessons.push(lesson));
            let mut order = Stream::new(seed, "a guide's order", played);
            let pace = 1.0 - done as f32 / games as f32;
            trainer.fit(&lessons, (step * pace, RATES.1 * pace), &mut order);
            trainer.games += count;
        })
    }

    /// Goes once through the lessons' positions, at these rates of the weights and the offsets.
    fn fit(&mut self, lessons: &[Lesson], rates: (f32, f32), order: &mut Stream) {
        let mut positions: Vec<_> = lessons.iter().flat_map(Lesson::targets).collect();
        let plies = positions.iter().map(|(seen, _)| seen.ply as usize + 1);
        self.offsets.resize(plies.fold(self.offsets.len(), usize::max), 0.0);
        self.work += lessons.iter().map(|lesson| lesson.work).sum::<u64>();
        self.work += WORK_OF_A_STEP * positions.len() as u64;
        order.shuffle(&mut positions);
        let mut used = Vec::new();
        dispatch!(self.network.level, simd => for positions in positions.chunks(POSITIONS) {
            for &(seen, target) in positions {
                self.add_slopes(simd, seen, target, rates.1, &mut used);
            }
            while let Some(row) = used.pop() {
                self.descend(simd, row, rates.0);
            }
        });
    }

    #[inline(always)]
    fn add_slopes<S: Simd>(
        &mut self,
        simd: S,
        seen: Seen,
        target: f32,
        rate: f32,
        used: &mut Vec<usize>,
    ) {
        let offset = &mut self.offsets[seen.ply as usize];
        self.network.gradient(
            simd,
            seen,
            #[inline(always)]
            |value| {
                let error = target - value - *offset;
                let pull = power_of_two(OPTIMISM * error.min(GREATEST_ERROR)) - 1.0;
                let pull = pull / (OPTIMISM * std::f32::consts::LN_2);
                *offset += rate * pull;
                pull
            },
            #[inline(always)]
            |row, more| {
                let Slopes { sum, is_used, .. } = &mut self.slopes[row];
                sum.store(plus(sum.load(simd), more));
                if !std::mem::replace(is_used, true) {
                    used.push(row);
                }
            },
        );
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, row: usize, rate: f32) {
        let (slopes, row) = (&mut self.slopes[row], &mut self.network.rows[row]);
        slopes.gathered = MEMORY * slopes.gathered + (1.0 - MEMORY);
        let rate = rate * slopes.gathered.sqrt();
        let (sum, mut square) = (slopes.sum.load(simd), slopes.square.load(simd));
        let mut weights = row.load(simd);
        for n in 0..VECTORS {
            // The last term keeps an idle unit from dividing by zero.
            square[n] = square[n] * MEMORY + sum[n] * sum[n] * (1.0 - MEMORY) + 1e-6;
            weights[n] += sum[n] * rate / square[n].sqrt();
        }
        row.store(weights);
        slopes.square.store(square);
        (slopes.sum, slopes.is_used) = (Row::ZERO, false);
    }
}
