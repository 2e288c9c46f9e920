use gamesize_game::Placement;

use crate::rules::Fault;

/// A position that knows its rules, and never changes. It owns its legal moves, of whatever type,
/// and they go by their places in a list whose order is fixed by the position.
pub trait State: Send + Sync {
    /// The number of legal moves; 0 if the game is over.
    fn moves(&self) -> Result<usize, Fault>;

    /// The position after one of them.
    fn after(&self, chosen: usize) -> Result<Box<dyn State>, Fault>;

    /// What a count of states tells apart.
    fn key(&self) -> Result<Vec<u8>, Fault>;

    /// The player to move, from 0.
    fn player(&self) -> Result<usize, Fault> {
        Ok(0)
    }

    /// The result of a finished game for player 0.
    fn score(&self) -> Result<i32, Fault> {
        Ok(0)
    }

    /// Where chance is to move, the probability of each move.
    fn chances(&self) -> Result<Option<Vec<f64>>, Fault> {
        Ok(None)
    }

    /// The position on one line.
    fn text(&self) -> Result<String, Fault> {
        Ok(self.key()?.escape_ascii().to_string())
    }

    /// The name of a move.
    fn name(&self, chosen: usize) -> Result<String, Fault> {
        Ok(chosen.to_string())
    }

    /// The inputs that hold, as [`for_each_cell`](gamesize_game::Game::for_each_cell) visits them.
    fn cells(&self) -> Result<Vec<usize>, Fault> {
        Ok(Vec::new())
    }

    /// Where a player is to move in a game of hidden information: who, and all that they know.
    fn information(&self) -> Result<Option<Vec<u8>>, Fault> {
        Ok(None)
    }

    /// In a game with a superset, the member that shows this position.
    fn placement(&self) -> Result<Placement, Fault> {
        Ok(Placement::new([], 0))
    }

    /// Every reachable position from which a move leads here. Others may be among them, since the
    /// forward rules confirm each.
    fn predecessors(&self) -> Result<Vec<Box<dyn State>>, Fault> {
        Ok(Vec::new())
    }

    /// A guess at how hard it is to get back to the start; a search keeps the lowest.
    fn distance(&self) -> Result<u32, Fault> {
        Ok(0)
    }

    /// A number that rises as the game's positions come close to a limit on memory. A count that is
    /// only tried gives up when it does.
    fn memory_strain(&self) -> u64 {
        0
    }
}

/// What holds for a whole game. Change the fields of [`Traits::default`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// The number of players; by default 2.
    pub players: usize,
    /// Whether [`State::chances`] ever gives any.
    pub has_chance: bool,
    /// Whether play can return to an earlier key.
    pub can_cycle: bool,
    /// How many inputs [`State::cells`] can name.
    pub cell_inputs: usize,
    /// Whether [`State::information`] ever gives any.
    pub hides_information: bool,
    /// Whether one player's gain is the other's loss; by default it is.
    pub is_zero_sum: bool,
    /// Whether a key stands for a state, as it does by default. If not, it must tell all lines of
    /// play apart, and only the tree is counted.
    pub has_states: bool,
    /// A hash of whatever defines the rules and is not in the game's name, such as their source.
    /// Checkpoints and shards with another one are refused.
    pub fingerprint: Option<u64>,
}

impl Default for Traits {
    fn default() -> Traits {
        Traits {
            players: 2,
            has_chance: false,
            can_cycle: false,
            cell_inputs: 0,
            hides_information: false,
            is_zero_sum: true,
            has_states: true,
            fingerprint: None,
        }
    }
}
