//! A [`State`] as a [`Game`].

use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gamesize_game::{Evaluate, Game, Notation, Side, Symmetry};
use gamesize_sampling::Stream;

use super::state::{State, Traits};
use crate::rules::Fault;

/// After a fault every question gets a harmless answer, until the job sees that it is cancelled.
#[derive(Clone)]
pub(super) struct Adapter {
    pub traits: Traits,
    pub fault: Arc<OnceLock<Fault>>,
    pub played: Arc<AtomicU64>,
}

#[derive(Clone)]
pub(super) struct Position(Arc<Node>);

struct Node {
    /// `None` if the move to it failed.
    state: Option<Box<dyn State>>,
    /// [`UNASKED`] at first.
    moves: AtomicUsize,
}

const UNASKED: usize = usize::MAX;

impl Position {
    pub fn new(state: Option<Box<dyn State>>) -> Position {
        Position(Arc::new(Node { state, moves: AtomicUsize::new(UNASKED) }))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.state.as_ref().map(|state| state.text()).fmt(formatter)
    }
}

impl Adapter {
    pub fn ask<T: Default>(
        &self,
        position: &Position,
        question: impl FnOnce(&dyn State) -> Result<T, Fault>,
    ) -> T {
        self.attempt(|| position.0.state.as_deref().map_or_else(|| Ok(T::default()), question))
    }

    pub fn attempt<T: Default>(&self, call: impl FnOnce() -> Result<T, Fault>) -> T {
        let answer = self.fault.get().is_none().then(call).transpose().unwrap_or_else(|fault| {
            self.fault.get_or_init(|| fault);
            None
        });
        answer.unwrap_or_default()
    }
}

impl Game for Adapter {
    type Position = Position;
    /// A place in the position's list of moves.
    type Move = usize;
    type Key = Box<[u8]>;

    fn side_to_move(&self, position: &Position) -> Side {
        if self.ask(position, |state| state.player()) == 0 { Side::First } else { Side::Second }
    }

    fn for_each_move(&self, position: &Position, visit: impl FnMut(usize)) {
        (0..self.count_moves(position)).for_each(visit);
    }

    fn count_moves(&self, position: &Position) -> usize {
        let mut moves = position.0.moves.load(Relaxed);
        if moves == UNASKED {
            moves = self.ask(position, |state| state.moves());
            position.0.moves.store(moves, Relaxed);
        }
        moves
    }

    fn nth_move(&self, position: &Position, index: usize) -> Option<usize> {
        (index < self.count_moves(position)).then_some(index)
    }

    fn play(&self, position: &mut Position, chosen: usize) {
        *position = self.after(position, chosen);
    }

    fn after(&self, position: &Position, chosen: usize) -> Position {
        self.played.fetch_add(1, Relaxed);
        Position::new(self.ask(position, |state| state.after(chosen).map(Some)))
    }

    fn score(&self, position: &Position) -> i32 {
        self.ask(position, |state| state.score())
    }

    fn key(&self, position: &Position) -> Box<[u8]> {
        self.ask(position, |state| state.key()).into()
    }

    fn can_cycle(&self) -> bool {
        self.traits.can_cycle
    }

    fn cell_inputs(&self) -> usize {
        self.traits.cell_inputs
    }

    fn for_each_cell(&self, position: &Position, visit: impl FnMut(usize)) {
        let cells = self.ask(position, |state| state.cells()).into_iter();
        cells.filter(|&input| input < self.traits.cell_inputs).for_each(visit);
    }

    fn chance_move(&self, position: &Position, stream: &mut Stream) -> Option<usize> {
        let last = self.count_moves(position).checked_sub(1).filter(|_| self.traits.has_chance)?;
        let chances = self.ask(position, |state| state.chances())?;
        let mut left = stream.unit() * chances.iter().sum::<f64>();
        let drawn = chances.iter().position(|chance| {
            left -= chance;
            left < 0.0
        });
        Some(drawn.unwrap_or(last).min(last))
    }
}

impl Notation for Adapter {
    fn format_position(&self, position: &Position) -> String {
        self.ask(position, |state| state.text())
    }

    fn format_move(&self, position: &Position, chosen: usize) -> String {
        self.ask(position, |state| state.name(chosen))
    }
}

impl Symmetry for Adapter {}

impl Evaluate for Adapter {}
