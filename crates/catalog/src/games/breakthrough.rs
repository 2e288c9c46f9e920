//! Breakthrough.

use gamesize_boardgames::Breakthrough;
use gamesize_game::Start;

use crate::profile::{About, Profile, Rules, Setup, SetupError, Shape, Style, Workload};
use crate::space::{Declaration, DeclarationError, Declared, Space};

/// At most the pieces that each side starts with, and at most one of them on its far row; either
/// side is to move.
fn space(game: Breakthrough, width: usize, height: usize) -> Result<Space, DeclarationError> {
    let (cells, most) = (width * height, (if height >= 6 { 2 } else { 1 }) * width as i64);
    let boards = Declaration::new(cells)
        .pieces("X", 0..width)
        .pieces("x", width..cells)
        .pieces("o", 0..cells - width)
        .pieces("O", cells - width..cells)
        .limit("xX", 0..=most)
        .limit("oO", 0..=most)
        .limit("XO", 0..=1);
    let boards = Declared::new(boards.movers(2))?;
    Ok(Space::searched(game, game.start(), boards, Breakthrough::placement, game).proofs(4, 4))
}

pub(super) struct BreakthroughProfile;

impl Profile for BreakthroughProfile {
    fn about(&self) -> About {
        About::new("breakthrough", "Breakthrough")
            .sized(Shape::Rectangle, (8, 8), "Sides 2 to 16; at most 64 cells")
            .described(
                "Moves (a2-a3 b7-b6), with a1 at the bottom left, or rows of x, o and dots and \
                 the side to move.",
                "Each side has two rows of pieces from a height of 6, else one. Reaching the far \
                 row wins, and whoever cannot move loses. No passes and no draws.",
            )
    }

    fn rules(&self, setup: &Setup) -> Result<Rules, SetupError> {
        let (width, height) = (setup.width(), setup.height());
        let game = Breakthrough::new(width, height)?;
        Ok(Rules::of(game).with_space(move || space(game, width, height)))
    }

    fn workload(&self, setup: &Setup) -> Workload {
        // On a full board pilot runs underrate the spread, and smaller repeats still come out low.
        let usual = Workload::for_cells(setup.cells());
        if setup.cells() < 64 { usual } else { Workload { least_population: 1 << 16, ..usual } }
    }

    fn style(&self, _: &Setup) -> Style {
        Style::pieces().tested(
            "The test asks that the moves made fit the side to move, gives each piece a starting \
             cell and follows the last moves back; before those it does not see where the \
             captures were made.",
        )
    }
}
