//! Chomp.
//!
//! ```
//! use gamesize_boardgames::Chomp;
//! use gamesize_game::{Game, Start};
//!
//! let game = Chomp::new(4, 3)?;
//! // Any square but the poisoned one can be bitten.
//! assert_eq!(game.count_moves(&game.start()), 11);
//! # Ok::<(), gamesize_boardgames::SizeError>(())
//! ```

use gamesize_game::{Evaluate, Game, Notation, NotationError, Side, Start, Symmetry};

use crate::SizeError;
use crate::grid::Grid;
use crate::text::{self, refuse};

const MAX_SIDE: usize = 31;
/// A window on this has ones in the rows above a bite, and zeros in the others.
static SPARED: [u8; 2 * MAX_SIDE] = {
    let mut bytes = [0; 2 * MAX_SIDE];
    bytes.split_at_mut(MAX_SIDE).0.copy_from_slice(&[u8::MAX; MAX_SIDE]);
    bytes
};

/// A bite takes a square of a chocolate bar, with all that lies right of it and below it. The top
/// left square is poisoned and is never eaten: whoever is left with it has no move, and loses.
///
/// A move is the row and the column of the square, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chomp {
    grid: Grid,
}

/// A position of [`Chomp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The squares left in each row. No row is longer than the one above it.
    rows: [u8; MAX_SIDE],
    side: Side,
}

impl Position {
    #[inline]
    fn rows(&self) -> &[u8] {
        &self.rows[..self.rows.partition_point(|&length| length > 0)]
    }

    /// The bitten edge from the bottom left to the top right, 1 for a step right and 0 for a step
    /// up. The first step is the highest bit, and is always a 1.
    #[inline]
    fn outline(&self) -> u64 {
        let (mut outline, mut column) = (0, 0);
        for &length in self.rows().iter().rev() {
            let steps = length - column;
            outline = (outline << steps | ((1 << steps) - 1)) << 1;
            column = length;
        }
        outline
    }
}

impl Chomp {
    /// Chomp on a bar with sides of 1 to 31.
    pub fn new(width: usize, height: usize) -> Result<Chomp, SizeError> {
        Ok(Chomp { grid: Grid::new("chomp", (width, height), MAX_SIDE, usize::MAX)? })
    }
}

impl Game for Chomp {
    type Position = Position;
    type Move = (u8, u8);
    type Key = u64;

    #[inline]
    fn side_to_move(&self, position: &Position) -> Side {
        position.side
    }

    #[inline]
    fn for_each_move(&self, position: &Position, mut visit: impl FnMut((u8, u8))) {
        for (row, &length) in (0..).zip(position.rows()) {
            (u8::from(row == 0)..length).for_each(|column| visit((row, column)));
        }
    }

    #[inline]
    fn play(&self, position: &mut Position, (row, column): (u8, u8)) {
        // All rows at once, with no branch.
        let spared = &SPARED[MAX_SIDE - usize::from(row)..][..MAX_SIDE];
        for (length, spared) in position.rows.iter_mut().zip(spared) {
            *length = (column | spared).min(*length);
        }
        position.side = position.side.other();
    }

    #[inline]
    fn nth_move(&self, position: &Position, index: usize) -> Option<(u8, u8)> {
        let mut square = index.checked_add(1)?;
        for (row, &length) in (0..).zip(&position.rows) {
            match square.checked_sub(length.into()) {
                Some(later) => square = later,
                None => return Some((row, square as u8)),
            }
        }
        None
    }

    fn score(&self, position: &Position) -> i32 {
        -position.side.sign()
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.outline() << 1 | position.side as u64
    }

    fn cell_inputs(&self) -> usize {
        self.grid.cells()
    }

    /// The last square of each row that is left.
    #[inline]
    fn for_each_cell(&self, position: &Position, mut visit: impl FnMut(usize)) {
        for (row, &length) in position.rows.iter().take_while(|&&length| length > 0).enumerate() {
            visit(row * self.grid.width + usize::from(length) - 1);
        }
    }

    #[inline]
    fn count_moves(&self, position: &Position) -> usize {
        position.rows.iter().map(|&length| usize::from(length)).sum::<usize>() - 1
    }
}

impl Start for Chomp {
    fn start(&self) -> Position {
        let mut rows = [0; MAX_SIDE];
        rows[..self.grid.height].fill(self.grid.width as u8);
        Position { rows, side: Side::First }
    }
}

impl Symmetry for Chomp {
    /// Rows and columns may swap, even if the bar was not square.
    fn canonical_key(&self, position: &Position) -> u64 {
        let outline = position.outline();
        let transposed = (!outline).reverse_bits() >> outline.leading_zeros();
        outline.min(transposed) << 1 | position.side as u64
    }

    fn with_first_to_move(&self, position: &Position) -> Option<Position> {
        Some(Position { side: Side::First, ..*position })
    }
}

impl Notation for Chomp {
    fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let Grid { width, height } = self.grid;
        let is_gap = |symbol: char| symbol.is_whitespace() || ",/()".contains(symbol);
        let mut words = text.split(is_gap).filter(|word| !word.is_empty()).peekable();
        let (mut rows, mut row, mut room) = ([0; MAX_SIDE], 0, width);
        while let Some(word) = words.next_if(|word| word.bytes().all(|b| b.is_ascii_digit())) {
            if row == height {
                refuse!("the {width}x{height} bar has only {height} rows; name a larger size");
            }
            room = match word.parse() {
                Ok(length) if length <= room => length,
                _ if row == 0 => refuse!("row 1 is longer than the bar, which is {width} wide"),
                _ => refuse!("row {} is longer than the row above it", row + 1),
            };
            rows[row] = room as u8;
            row += 1;
        }
        if rows[0] == 0 {
            refuse!("write the length of each row, as in 4,4,2; the first holds the poison");
        }
        let side = text::read_last_side(words, ["x", "o"])?.unwrap_or(Side::First);
        Ok(Position { rows, side })
    }

    /// The rows' lengths, and `o` if the second player is to move.
    fn format_position(&self, position: &Position) -> String {
        let rows: Vec<_> = position.rows().iter().map(u8::to_string).collect();
        rows.join(",") + ["", " o"][position.side as usize]
    }

    /// `(row,column)`, with the poison at `(1,1)`.
    fn format_move(&self, _: &Position, (row, column): (u8, u8)) -> String {
        format!("({},{})", row + 1, column + 1)
    }

    /// `*` is the poison and `.` any other square.
    fn diagram(&self, position: &Position) -> Vec<String> {
        self.grid.rows(|cell| match self.grid.locate(cell) {
            (0, 0) => '*',
            (column, row) if column < position.rows[row].into() => '.',
            _ => ' ',
        })
    }
}

impl Evaluate for Chomp {
    /// Large bites first: their subtrees are small.
    fn move_priority(&self, position: &Position, (row, column): (u8, u8)) -> i32 {
        let rows = position.rows()[row.into()..].iter();
        rows.map(|length| i32::from(length.saturating_sub(column))).sum()
    }

    /// One row and one column are two heaps of Nim, lost when equal. Two rows, or two columns, are
    /// lost when the first is one square longer than the second.
    fn plainly_decided(&self, position: &Position) -> Option<i32> {
        let rows = position.rows();
        let is_lost = match *rows {
            [first] | [first, 1, ..] => usize::from(first) == rows.len(),
            [first, second] => first == second + 1,
            [2, ..] => rows.iter().filter(|&&length| length == 1).count() == 1,
            _ => return None,
        };
        Some(if is_lost { -position.side.sign() } else { position.side.sign() })
    }
}
