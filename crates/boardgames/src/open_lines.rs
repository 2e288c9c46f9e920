//! The lines that a player can still complete, counted on all cells at once.
//!
//! They are all that a learned guide sees of a game of stones in a row. Its tree is carried by the
//! games that fill the board without a line, and single stones say next to nothing of that. If the
//! empty cells were filled by coin tosses, the chance of no line would be near exp(-runs), where
//! `runs` is the mean number of winning runs. So a run counts once, by the line at its start.

use crate::bits::Cells;

/// Lines that need 1 to this many tosses to go their way are counted.
const TOSSES: usize = 6;
/// A number turns on an input for each eight, up to this many, and one for each of the rest.
const EIGHTS: usize = 56;
/// The numbers shown: the runs, and the lines that need one, two and three tosses.
const NUMBERS: usize = 4;

pub(crate) const INPUTS: usize = NUMBERS * (EIGHTS + 8);

/// The lines of one direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction<const WORDS: usize> {
    /// Their first cells.
    pub(crate) starts: Cells<WORDS>,
    /// From a cell to the next.
    pub(crate) step: usize,
}

/// The numbers of lines that need 1, 2, ... tosses to start a run: one for each empty cell, and one
/// to keep the run from starting on an empty cell before them.
#[inline]
pub(crate) fn count<const WORDS: usize>(
    directions: &[Direction<WORDS>],
    length: usize,
    stones: [Cells<WORDS>; 2],
) -> [usize; TOSSES] {
    let mut counts = [0; TOSSES];
    for &Direction { starts, step } in directions {
        let inner = starts & starts.raised(step);
        let before = stones.map(|own| own.raised(step) & inner);
        // A word at a time, so that all of this stays in registers.
        for word in (0..WORDS).filter(|&word| starts.0[word] != 0) {
            let (before, mut met) = (before.map(|own| own.0[word]), [0; 2]);
            // The lines that need more than 0, 1, ... tosses so far.
            let mut more_than = [0; TOSSES + 1];
            more_than[0] = inner.0[word] & !(before[0] | before[1]);
            for cell in (0..length).map(|place| 64 * word + place * step) {
                let [first, second] = [stones[0].word_from(cell), stones[1].word_from(cell)];
                let empty = !(first | second);
                for n in (1..=TOSSES).rev() {
                    more_than[n] |= more_than[n - 1] & empty;
                }
                more_than[0] |= empty;
                met = [met[0] | first, met[1] | second];
            }
            let open = starts.0[word] & !(met[0] & (met[1] | before[0]) | met[1] & before[1]);
            for n in 0..TOSSES {
                counts[n] += (more_than[n] & !more_than[n + 1] & open).count_ones() as usize;
            }
        }
    }
    counts
}

#[inline]
pub(crate) fn for_each_input(counts: [usize; TOSSES], mut visit: impl FnMut(usize)) {
    let eighths_of_runs = counts.iter().fold(0, |sum, count| 2 * sum + count) >> (TOSSES - 3);
    let numbers: [usize; NUMBERS] = [eighths_of_runs, counts[0], counts[1], counts[2]];
    for (first, number) in (0..).step_by(EIGHTS + 8).zip(numbers) {
        (first..first + (number / 8).min(EIGHTS)).for_each(&mut visit);
        (first + EIGHTS..first + EIGHTS + number % 8).for_each(&mut visit);
    }
}
