//! Sets of cells, a bit a cell.

use std::ops::{BitAnd, BitOr, Sub};

/// The indices of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

/// Visits `KINDS * cell + kind` for each of the cells of each kind of piece.
#[inline]
pub(crate) fn for_each_piece<const KINDS: usize>(
    kinds: [impl Iterator<Item = usize>; KINDS],
    mut visit: impl FnMut(usize),
) {
    for (kind, cells) in kinds.into_iter().enumerate() {
        cells.for_each(|cell| visit(KINDS * cell + kind));
    }
}

/// `IN_BYTE[byte][n]` is the index of the set bit of `byte` that has `n` set bits below it.
static IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut n) = (byte, 0);
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            n += 1;
        }
        byte += 1;
    }
    table
};

/// `ones(word).nth(n)` without a loop; `word` must have more than `n` set bits.
#[inline]
pub(crate) fn nth_one(word: u64, n: usize) -> usize {
    const LOW: u64 = 0x0101_0101_0101_0101;
    const HIGH: u64 = LOW << 7;
    let pairs = word - (word >> 1 & (0x55 * LOW));
    let nibbles = (pairs & (0x33 * LOW)) + (pairs >> 2 & (0x33 * LOW));
    // Byte i of `totals` counts the set bits of bytes 0 to i.
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * LOW)).wrapping_mul(LOW);
    let beyond = !(((n as u64 * LOW) | HIGH) - totals) & HIGH;
    let shift = beyond.trailing_zeros() & 56;
    let rest = n - usize::from((totals << 8 >> shift) as u8);
    shift as usize + usize::from(IN_BYTE[usize::from((word >> shift) as u8)][rest & 7])
}

/// The images of an 8x8 board, a byte a row: itself, its left-right mirror, those two upside down,
/// and then the same four of its transpose.
#[inline]
pub(crate) fn square_images(board: u64) -> [u64; 8] {
    let mut transposed = board;
    for (mask, shift) in
        [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)]
    {
        let differing = (transposed ^ transposed >> shift) & mask;
        transposed ^= differing | differing << shift;
    }
    let flips = |b: u64| [b, b.reverse_bits().swap_bytes(), b.swap_bytes(), b.reverse_bits()];
    let images = [board, transposed].map(flips);
    std::array::from_fn(|index| images[index / 4][index % 4])
}

/// A set of up to `64 * WORDS` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells<const WORDS: usize>(pub(crate) [u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub(crate) const EMPTY: Self = Cells([0; WORDS]);

    #[inline]
    pub(crate) fn single(cell: usize) -> Self {
        Cells(std::array::from_fn(|index| u64::from(index == Self::word_of(cell)) << (cell % 64)))
    }

    #[inline]
    fn word_of(cell: usize) -> usize {
        if WORDS == 1 { 0 } else { cell / 64 }
    }

    #[inline]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.0[Self::word_of(cell)] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) {
        self.0[Self::word_of(cell)] |= 1 << (cell % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: usize) {
        self.0[Self::word_of(cell)] &= !(1 << (cell % 64));
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |index| ones(self.0[index]).map(move |bit| 64 * index + bit))
    }

    #[inline]
    pub(crate) fn nth(&self, mut n: usize) -> Option<usize> {
        for (index, &word) in self.0.iter().enumerate() {
            match n.checked_sub(word.count_ones() as usize) {
                Some(rest) => n = rest,
                None => return Some(64 * index + nth_one(word, n)),
            }
        }
        None
    }

    /// The 64 cells from `first` on.
    #[inline]
    pub(crate) fn word_from(&self, first: usize) -> u64 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
    }

    /// Every cell's number raised by `distance`, which is 1 to 63.
    #[inline]
    pub(crate) fn raised(self, distance: usize) -> Self {
        let carry =
            |index: usize| if index == 0 { 0 } else { self.0[index - 1] >> (64 - distance) };
        Cells(std::array::from_fn(|index| self.0[index] << distance | carry(index)))
    }

    /// Every cell's number lowered by `distance`, which is 1 to 63.
    #[inline]
    pub(crate) fn lowered(self, distance: usize) -> Self {
        let carry = |index: usize| self.0.get(index + 1).map_or(0, |word| word << (64 - distance));
        Cells(std::array::from_fn(|index| self.0[index] >> distance | carry(index)))
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Cells(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Cells<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn nth_agrees_with_iteration(a: u64, b: u64) {
            let set = Cells([a & b, 0, a | b, u64::MAX, a]);
            for n in 0..=set.len() {
                assert_eq!(set.nth(n), set.iter().nth(n));
            }
        }
    }
}
