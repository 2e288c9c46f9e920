//! Wythoff's game.

use gamesize_boardgames::Wythoff;
use gamesize_bounds::boards;
use num_bigint::BigUint;

use crate::profile::{About, Board, Profile, Rules, Setup, SetupError, Shape, Style, Workload};

pub(super) struct WythoffProfile;

impl Profile for WythoffProfile {
    fn about(&self) -> About {
        About::new("wythoff", "Wythoff's game")
            .sized(Shape::Rectangle, (6, 4), "Sides 1 to 256")
            .described(
                "The queen's column and row from 0 (5,3), then o if the second player is to move.",
                "The queen starts in the far corner, and whoever moves it to (0,0) wins. No \
                 passes and no draws.",
            )
    }

    fn rules(&self, setup: &Setup) -> Result<Rules, SetupError> {
        Ok(Rules::of(Wythoff::new(setup.width(), setup.height())?))
    }

    fn states_bound(&self, setup: &Setup) -> Option<BigUint> {
        Some(boards::wythoff(setup.width() as u32, setup.height() as u32))
    }

    fn workload(&self, setup: &Setup) -> Workload {
        // Its moves are as quick on any board.
        let usual = Workload::for_cells(setup.cells());
        Workload { guided_positions: usual.guided_positions.max(1 << 27), ..usual }
    }

    fn style(&self, _: &Setup) -> Style {
        Style { board: Board::Map, ..Style::default() }
    }
}
