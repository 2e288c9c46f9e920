//! Tic-tac-toe, Gomoku and the other games of so many stones in a row.
//!
//! ```
//! use gamesize_boardgames::TicTacToe;
//! use gamesize_game::{Game, Notation};
//!
//! let game = TicTacToe::tic_tac_toe();
//! assert_eq!(game.score(&game.parse_position("xxx/oo./...")?), 1);
//! # Ok::<(), gamesize_game::NotationError>(())
//! ```

use gamesize_game::{Evaluate, Game, Notation, NotationError, Side, Start, Symmetry};

use crate::bits::Cells;
use crate::grid::{Grid, Symmetries};
use crate::open_lines::{self, Direction};
use crate::stones::Placed;
use crate::text::{self, refuse};
use crate::{SizeError, Stones};

/// The players place stones in turn, and the first with a line of `length` or more, across, down
/// or diagonal, wins. A full board without one is a draw.
///
/// The board has at most `64 * WORDS` cells. A move is a cell, counted row by row from the top left.
#[derive(Clone, Debug)]
pub struct InARow<const WORDS: usize> {
    grid: Grid,
    length: usize,
    board: Cells<WORDS>,
    /// Every run of `length` cells.
    lines: Vec<Cells<WORDS>>,
    /// For each cell, the lines that hold it.
    lines_through: Vec<Vec<Cells<WORDS>>>,
    directions: Vec<Direction<WORDS>>,
    symmetries: Symmetries,
}

/// A position of [`InARow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const WORDS: usize>(Placed<WORDS>);

impl InARow<1> {
    /// Three in a row on a 3x3 board.
    pub fn tic_tac_toe() -> InARow<1> {
        InARow::on(Grid { width: 3, height: 3 }, 3)
    }
}

impl<const WORDS: usize> InARow<WORDS> {
    /// Freestyle Gomoku: five or more in a row, on a board with sides of 1 to 19.
    pub fn gomoku(width: usize, height: usize) -> Result<Self, SizeError> {
        Ok(Self::on(Grid::new("Gomoku", (width, height), 19, 64 * WORDS)?, 5))
    }

    /// `length` or more in a row, for a length and sides of 1 to 19.
    pub fn new(width: usize, height: usize, length: usize) -> Result<Self, SizeError> {
        let grid = Grid::new("this game", (width, height), 19, 64 * WORDS)?;
        if !(1..=19).contains(&length) {
            return Err(grid.refusal("this game", format!("a line is 1 to 19 long, not {length}")));
        }
        Ok(Self::on(grid, length))
    }

    /// The same board, won by `length` or more in a row. Such a line must fit on it.
    pub fn with_line(self, length: usize) -> Result<Self, SizeError> {
        Ok(Self::on(self.grid, self.grid.line(length)?))
    }

    fn on(grid: Grid, length: usize) -> Self {
        let (mut lines, mut directions) = (Vec::<Cells<WORDS>>::new(), Vec::new());
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let from = |cell| {
                let steps = (0..length as isize).map(|n| grid.step(cell, (n * right, n * down)));
                steps.collect::<Option<Cells<WORDS>>>()
            };
            lines.extend((0..grid.cells()).filter_map(from));
            let starts = (0..grid.cells()).filter(|&cell| from(cell).is_some()).collect();
            let step = (right + down * grid.width as isize).max(1) as usize;
            directions.push(Direction { starts, step });
        }
        let through = |cell| lines.iter().copied().filter(|line| line.contains(cell)).collect();
        InARow {
            grid,
            length,
            board: (0..grid.cells()).collect(),
            lines_through: (0..grid.cells()).map(through).collect(),
            lines,
            directions,
            symmetries: grid.symmetries(),
        }
    }
}

impl<const WORDS: usize> Game for InARow<WORDS> {
    type Position = Position<WORDS>;
    type Move = u16;
    type Key = Stones<WORDS>;

    #[inline]
    fn side_to_move(&self, position: &Position<WORDS>) -> Side {
        position.0.side()
    }

    #[inline]
    fn for_each_move(&self, position: &Position<WORDS>, mut visit: impl FnMut(u16)) {
        position.0.open(self.board).iter().for_each(|cell| visit(cell as u16));
    }

    #[inline]
    fn play(&self, Position(placed): &mut Position<WORDS>, cell: u16) {
        let mover = placed.place(cell.into());
        let own = placed.stones[mover];
        let lines = &self.lines_through[usize::from(cell)];
        placed.won = lines.iter().any(|&line| (line - own).is_empty());
    }

    #[inline]
    fn score(&self, position: &Position<WORDS>) -> i32 {
        position.0.score()
    }

    #[inline]
    fn key(&self, position: &Position<WORDS>) -> Stones<WORDS> {
        Stones(position.0.stones)
    }

    fn cell_inputs(&self) -> usize {
        open_lines::INPUTS
    }

    #[inline]
    fn for_each_cell(&self, position: &Position<WORDS>, visit: impl FnMut(usize)) {
        let counts = open_lines::count(&self.directions, self.length, position.0.stones);
        open_lines::for_each_input(counts, visit);
    }

    #[inline]
    fn count_moves(&self, position: &Position<WORDS>) -> usize {
        position.0.count_open(self.grid.cells())
    }

    #[inline]
    fn nth_move(&self, position: &Position<WORDS>, index: usize) -> Option<u16> {
        position.0.open(self.board).nth(index).map(|cell| cell as u16)
    }
}

impl<const WORDS: usize> Start for InARow<WORDS> {
    fn start(&self) -> Position<WORDS> {
        Position(Placed::EMPTY)
    }
}

impl<const WORDS: usize> Symmetry for InARow<WORDS> {
    fn canonical_key(&self, position: &Position<WORDS>) -> Stones<WORDS> {
        Stones(self.symmetries.least(position.0.stones))
    }

    fn symmetric_images(&self, position: &Position<WORDS>) -> Option<u32> {
        Some(self.symmetries.count_images(position.0.stones))
    }
}

impl<const WORDS: usize> Notation for InARow<WORDS> {
    fn parse_position(&self, text: &str) -> Result<Position<WORDS>, NotationError> {
        if !text::is_board(text) {
            return text::replay(self, text::move_words(text));
        }
        let (stones, side) = text::read_alternating(self.grid, text)?;
        let lines_of = |side: Side| {
            self.lines.iter().filter(move |&&line| (line - stones[side as usize]).is_empty())
        };
        let [mover, last] = [side, side.other()].map(text::letter);
        if lines_of(side).next().is_some() {
            refuse!("{last} has moved after {mover} completed a line; take that move back");
        }
        let shared = lines_of(side.other()).copied().reduce(|shared, line| shared & line);
        if shared.is_some_and(|shared| shared.is_empty()) {
            refuse!("no one stone completes all of {last}'s lines, so the game ended earlier");
        }
        let count = (stones[0].len() + stones[1].len()) as u16;
        Ok(Position(Placed { stones, count, won: shared.is_some() }))
    }

    fn format_position(&self, position: &Position<WORDS>) -> String {
        self.diagram(position).join("/")
    }

    fn format_move(&self, _: &Position<WORDS>, cell: u16) -> String {
        self.grid.name_from_bottom(cell.into())
    }

    fn diagram(&self, position: &Position<WORDS>) -> Vec<String> {
        text::stone_rows(self.grid, &position.0.stones)
    }
}

impl<const WORDS: usize> Evaluate for InARow<WORDS> {
    /// Lines that hold one player's stones only: all of them, and those one or two stones short.
    fn features(&self) -> &'static [(&'static str, i32)] {
        &[("open_lines", 1), ("two_short", 4), ("one_short", 16)]
    }

    fn measure(&self, position: &Position<WORDS>, values: &mut [i32]) {
        values.fill(0);
        for &line in &self.lines {
            let (stones, sign) = match position.0.stones.map(|set| set & line) {
                [first, second] if first.is_empty() == second.is_empty() => continue,
                [first, second] if second.is_empty() => (first.len(), 1),
                [_, second] => (second.len(), -1),
            };
            values[0] += sign;
            values[1] += sign * i32::from(stones + 2 == self.length);
            values[2] += sign * i32::from(stones + 1 == self.length);
        }
    }

    /// Wins, then blocks, then cells on many well-filled lines that a player can still complete.
    fn move_priority(&self, Position(placed): &Position<WORDS>, cell: u16) -> i32 {
        let mover = placed.side() as usize;
        let worth = |&line: &Cells<WORDS>| match [mover, 1 - mover]
            .map(|side| (placed.stones[side] & line).len())
        {
            [own, 0] if own + 1 == self.length => 1 << 24,
            [0, other] if other + 1 == self.length => 1 << 16,
            [stones, 0] | [0, stones] => 1 << (2 * stones).min(8),
            _ => 0,
        };
        self.lines_through[usize::from(cell)].iter().map(worth).sum()
    }
}

#[test]
fn open_lines_agree_with_a_look_at_each_line() -> Result<(), SizeError> {
    let mut stream = gamesize_sampling::Stream::new(1, "test", 0);
    for (width, height, length) in [(15, 15, 5), (19, 19, 7), (1, 9, 3), (9, 1, 2), (4, 3, 3)] {
        let game = InARow::<6>::new(width, height, length)?;
        let mut position = game.start();
        while game.play_out(&mut position, 2, &mut stream) > 0 {
            let stones = position.0.stones;
            let tosses = |Direction { starts, step }, start: usize| {
                let held = |own: Cells<6>, cell| usize::from(own.contains(cell));
                let line = (0..length).map(|place| start + place * step);
                let [first, second]: [usize; 2] =
                    stones.map(|own| line.clone().map(|n| held(own, n)).sum());
                let cell = start.checked_sub(step).filter(|&cell| starts.contains(cell));
                let before = stones.map(|own| cell.map_or(0, |cell| held(own, cell)));
                let is_open = first * (second + before[0]) + second * before[1] == 0;
                let empty_before = usize::from(cell.is_some() && before == [0, 0]);
                is_open.then(|| length - first - second + empty_before)
            };
            let mut expected = [0; 6];
            for &direction in &game.directions {
                let needs = direction.starts.iter().filter_map(|start| tosses(direction, start));
                needs.filter(|n| (1..=6).contains(n)).for_each(|n| expected[n - 1] += 1);
            }
            let counts = open_lines::count(&game.directions, length, stones);
            assert_eq!(counts, expected, "{position:?}");
        }
    }
    Ok(())
}
