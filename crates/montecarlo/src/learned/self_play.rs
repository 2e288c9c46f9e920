//! The games that a network learns from. Sizes are binary logarithms of numbers of leaves.
//!
//! Games that end before a depth are leaves too. They lead the way to a depth that few lines reach.
//!
//! A network that only followed its own guesses would never visit what it underrates, and so never
//! learn better. Some games therefore stray, and some get more plies than their positions usually
//! have left.

use gamesize_game::Game;
use gamesize_sampling::{Stream, stored};

use super::inputs::{Inputs, Seen};
use super::network::{Network, power_of_two};

/// The share of moves that are chosen at random.
const EXPLORING: f32 = 0.02;
/// The share of games that stray, and the power of the network's guesses that they follow.
const STRAYING: (f64, f32) = (0.5, 0.25);
/// The share of games to a depth whose count of plies is put back once, by up to half.
const REWINDING: f64 = 0.5;
/// That happens within this share of the depth.
const REWINDING_UNTIL: f64 = 0.7;
/// The share of the next position's error that a position takes.
const CARRY: f32 = 0.8;
/// Of over four times as many children, this many random ones stand for all if they are alike.
const SAMPLE: usize = 12;
/// Children are alike if their sizes weigh as this share of their number.
const ALIKE: f32 = 0.75;

/// Plays one game as far as ply `plies`, each move about as likely as its subtree seems large.
/// `offsets` has the constant of each ply that the network leaves out.
pub(crate) fn play<G: Game>(
    game: &G,
    start: &G::Position,
    plies: u32,
    (network, offsets): (&Network, &[f32]),
    stream: &mut Stream,
) -> Lesson {
    let mut judge = Judge { network, offsets, values: Vec::new(), sizes: Vec::new() };
    let (mut lesson, mut children) = (Lesson::default(), Inputs::default());
    let (mut position, mut moves) = (start.clone(), Vec::new());
    let (mut course, mut ply) = (Course::new(network.depth, stream), 0);
    while ply < plies {
        moves.clear();
        game.for_each_move(&position, |chosen| moves.push(chosen));
        if moves.is_empty() {
            break;
        }
        lesson.positions.push(game, &position, moves.len() as u32);
        children.clear();
        let mut wanted = moves.len();
        if wanted > 4 * SAMPLE {
            wanted = SAMPLE;
            for place in 0..SAMPLE {
                let other = place + stream.index(moves.len() - place);
                moves.swap(place, other);
            }
        }
        let chosen = loop {
            for &chosen in &moves[children.len()..wanted] {
                let child = game.after(&position, chosen);
                children.push(game, &child, game.count_moves(&child) as u32);
            }
            let sizes = judge.sizes(&children, ply + 1);
            if wanted == moves.len() || are_alike(sizes) {
                break lesson.choose(ply, sizes, course.trust, stream);
            }
            wanted = moves.len();
        };
        game.play(&mut position, moves[chosen]);
        ply = course.after(ply, stream);
    }
    lesson
}

/// How one game departs from the network's own play.
struct Course {
    /// The power of the guesses that it follows.
    trust: f32,
    /// The ply at which its count goes back.
    rewind: Option<u32>,
}

impl Course {
    fn new(depth: Option<u32>, stream: &mut Stream) -> Course {
        let trust = if stream.unit() < STRAYING.0 { STRAYING.1 } else { 1.0 };
        let depth = depth.filter(|_| stream.unit() < REWINDING);
        let rewind = depth.map(|depth| (stream.unit() * REWINDING_UNTIL * f64::from(depth)) as u32);
        Course { trust, rewind }
    }

    /// The next ply. It goes back by an even number, as the sides usually alternate.
    fn after(&mut self, ply: u32, stream: &mut Stream) -> u32 {
        let rewind = self.rewind.take_if(|&mut at| at == ply + 1);
        ply + 1 - rewind.map_or(0, |at| 2 * stream.index(at as usize / 4 + 1) as u32)
    }
}

/// A subtree has `factor` × 2^`power` leaves.
#[derive(Clone, Copy)]
struct Size {
    power: f32,
    factor: f32,
}

fn are_alike(sizes: &[Size]) -> bool {
    let top = sizes.iter().map(|size| size.power).fold(f32::MIN, f32::max);
    let values = sizes.iter().map(|size| size.factor * power_of_two(size.power - top));
    let (sum, squares) = values.fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
    sum * sum > ALIKE * sizes.len() as f32 * squares
}

struct Judge<'a> {
    network: &'a Network,
    offsets: &'a [f32],
    values: Vec<f32>,
    sizes: Vec<Size>,
}

impl Judge<'_> {
    /// The sizes of these positions of one ply: guessed, unless the number of moves tells.
    fn sizes(&mut self, positions: &Inputs, ply: u32) -> &[Size] {
        self.values.clear();
        self.network.evaluate(positions, ply, &mut self.values);
        let offset = self.offsets.get(ply as usize).unwrap_or(&0.0);
        let left = self.network.depth.map(|depth| depth - ply);
        self.sizes.clear();
        self.sizes.extend(self.values.iter().enumerate().map(|(index, value)| {
            let moves = positions.get(index, ply).moves;
            let (power, factor) = match (left, moves) {
                (Some(0), _) | (_, 0) => (0.0, 1),
                (Some(1), _) => (0.0, moves),
                // Every move leads to at least one leaf.
                _ => ((value + offset).max(0.0), moves),
            };
            Size { power, factor: factor as f32 }
        }));
        &self.sizes
    }
}

/// One game, as the network judged it.
#[derive(Default)]
pub(crate) struct Lesson {
    positions: Inputs,
    steps: Vec<Step>,
    /// The children that were judged.
    pub(super) work: u64,
}

struct Step {
    ply: u32,
    /// The size of the mean child.
    mean: f32,
    /// The size of the chosen child's mean child, as it was guessed.
    next: f32,
    /// The share of the chosen child's error that this position takes.
    carry: f32,
}

stored!(Lesson { positions, steps, work });
stored!(Step { ply, mean, next, carry });

impl Lesson {
    /// The positions from last to first, each with what should have been guessed of it: the mean of
    /// its children's guesses, and a share of the errors that the rest of the game showed.
    pub(super) fn targets(&self) -> impl Iterator<Item = (Seen<'_>, f32)> {
        let mut error = 0.0;
        self.steps.iter().enumerate().rev().map(move |(index, step)| {
            let target = step.mean + step.carry * error;
            let parent = self.steps[..index].last().filter(|parent| parent.ply + 1 == step.ply);
            error = parent.map_or(0.0, |parent| target - parent.next);
            (self.positions.get(index, step.ply), target)
        })
    }

    /// Chooses one of the last position's children, by the power `trust` of their guesses.
    fn choose(&mut self, ply: u32, sizes: &[Size], trust: f32, stream: &mut Stream) -> usize {
        let top = sizes.iter().map(|size| size.power).fold(f32::MIN, f32::max);
        let weight =
            |size: &Size, trust: f32| size.factor * power_of_two(trust * (size.power - top));
        let [total, trusted] =
            [1.0, trust].map(|trust| sizes.iter().map(|size| weight(size, trust)).sum::<f32>());
        let chosen = if (stream.unit() as f32) < EXPLORING {
            stream.index(sizes.len())
        } else {
            let mut left = stream.unit() as f32 * trusted;
            let is_hit = |size: &Size| {
                left -= weight(size, trust);
                left < 0.0
            };
            sizes.iter().position(is_hit).unwrap_or(0)
        };
        // A move that the network's own play would seldom choose says little of its parent.
        let (size, count) = (&sizes[chosen], sizes.len() as f32);
        let chance = (1.0 - EXPLORING) * weight(size, trust) / trusted + EXPLORING / count;
        let carry = CARRY * (weight(size, 1.0) / total / chance).min(1.0);
        let mean = top + libm::log2f(total / count);
        self.steps.push(Step { ply, mean, next: size.power, carry });
        self.work += sizes.len() as u64;
        chosen
    }
}
