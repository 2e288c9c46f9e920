//! English, international and Russian draughts.

use gamesize_boardgames::Draughts;
use gamesize_boardgames::draughts::Variant;
use gamesize_bounds::boards;
use gamesize_game::Start;
use num_bigint::BigUint;

use crate::figure::Quantity;
use crate::profile::{
    About, Boards, Cited, Claim, Profile, RuleOfThumb, Rules, Setup, SetupError, Shape, Style,
    Workload,
};
use crate::space::{Declaration, DeclarationError, Declared, Space};

pub(super) struct DraughtsProfile {
    variant: Variant,
    side: u8,
    /// Each player's.
    pieces: u8,
    /// The draws that an error under 3% needs.
    draws: u64,
    about: fn() -> About,
    cited: fn() -> Cited,
}

pub(super) const ENGLISH: DraughtsProfile = DraughtsProfile {
    variant: Variant::English,
    side: 8,
    pieces: 12,
    draws: 16_000,
    about: || {
        About::new("english-draughts", "English draughts")
            .alias("checkers")
            .sized(Shape::Fixed, (8, 8), "8x8")
            .described(
                "PDN FEN (B:W18,24,K10:B12,16,K22) or moves (11-15 23-19).",
                "Black moves first. Captures are compulsory; those with the same start, end and \
                 victims are one move. No passes: whoever cannot move loses. Drawn after 40 moves \
                 each without a capture or a man's move; repetition does not draw.",
            )
    },
    cited: || {
        Cited::default()
            .rule_of_thumb(2.8, 70, RuleOfThumb::WIKIPEDIA)
            .published(Quantity::Boards, "500995484682338672639", "OEIS A055213: upper bound")
            .claiming(Claim { is_bound: true, low: None, convention: Some(("boards", 2)) })
            .differences(
                "The paper's figure is neither confirmed nor refuted: compulsory captures rule out \
                 six placements in seven, which leaves a bound well above it.",
                "The paper's figure matches 2.8^70, but even random play meets nearly twice as \
                 many legal moves a ply.",
            )
    },
};

pub(super) const INTERNATIONAL: DraughtsProfile = DraughtsProfile {
    variant: Variant::International,
    side: 10,
    pieces: 20,
    draws: 60_000,
    about: || {
        About::new("international-draughts", "International draughts")
            .alias("polish-draughts")
            .sized(Shape::Fixed, (10, 10), "10x10")
            .described(
                "PDN FEN (W:W31-50:B1-20) or moves (32-28 19-23).",
                "White moves first. The longest capture is compulsory; those with the same \
                 start, end and victims are one move. No passes: whoever cannot move loses. Drawn \
                 after 25 moves each without a capture or a man's move; repetition does not \
                 draw.",
            )
    },
    cited: || {
        Cited::default().rule_of_thumb(4.0, 90, RuleOfThumb::ASSUMED_B).differences(
            "The paper's figure is neither confirmed nor refuted: compulsory captures rule out all \
             but one placement in fifty, which leaves a bound well above it.",
            "The paper's figure matches 4^90, but even random play meets about twice as many \
             legal moves a ply.",
        )
    },
};

pub(super) const RUSSIAN: DraughtsProfile = DraughtsProfile {
    variant: Variant::Russian,
    side: 8,
    pieces: 12,
    draws: 40_000,
    about: || {
        About::new("russian-draughts", "Russian draughts")
            .alias("shashki")
            .sized(Shape::Fixed, (8, 8), "8x8")
            .described(
                "PDN FEN (W:Wa1,Kc3:Bb8,h8) or moves (c3-d4 f6-g5).",
                "White moves first. Captures are compulsory; those with the same start, end and \
                 victims are one move. No passes: whoever cannot move loses. Drawn after 15 moves \
                 each without a capture or a man's move; repetition does not draw.",
            )
    },
    cited: Cited::default,
};

/// No man stands on the row where it is crowned, and either side is to move. A typical member
/// is a crowd of kings, from which no narrow search finds a way to the start.
fn space(game: Draughts, side: usize, pieces: i64) -> Result<Space, DeclarationError> {
    let (squares, row) = (side * side / 2, side / 2);
    let boards = Declaration::new(squares)
        .pieces("b", 0..squares - row)
        .pieces("w", row..squares)
        .pieces("BW", 0..squares)
        .limit("bB", 0..=pieces)
        .limit("wW", 0..=pieces)
        .limit("bBwW", 1..=2 * pieces);
    let boards = Declared::new(boards.movers(2))?;
    Ok(Space::searched(game, game.start(), boards, Draughts::placement, game)
        .plies(64)
        .proofs(1, 0))
}

impl Profile for DraughtsProfile {
    fn about(&self) -> About {
        (self.about)()
    }

    fn rules(&self, setup: &Setup) -> Result<Rules, SetupError> {
        let game = Draughts::new(self.variant);
        let game = if setup.has_move_limit() { game } else { game.without_move_limit() };
        let (side, pieces, draws) = (self.side.into(), self.pieces.into(), self.draws);
        let space = move || Ok(space(game, side, pieces)?.draws(draws));
        Ok(Rules::of(game).with_bound_as_states().with_space(space))
    }

    fn states_bound(&self, _: &Setup) -> Option<BigUint> {
        Some(boards::draughts(self.side, self.pieces) * 2u32)
    }

    fn boards(&self, _: &Setup) -> Option<Boards> {
        Some(Boards::Bound(boards::draughts(self.side, self.pieces)))
    }

    fn workload(&self, setup: &Setup) -> Workload {
        // With fewer games a guide underrates early kings, and estimates tend to come out low.
        let guide_games = Some(1 << 16);
        // On the larger board a rare line walls off kings of both sides, and outweighs a whole run.
        let trusted_plies = (self.side > 8).then_some(40);
        let usual = Workload::for_cells(setup.cells());
        Workload { guided_positions: 1 << 26, guide_games, trusted_plies, ..usual }
    }

    fn style(&self, _: &Setup) -> Style {
        Style::pieces().tested(
            "The test asks for a chain of 64 earlier positions in which no capture was missed; it \
             does not see whether the kings can all have been crowned, or the draw rule.",
        )
    }

    fn cited(&self, setup: &Setup) -> Option<Cited> {
        setup.is_usual().then(self.cited)
    }
}
