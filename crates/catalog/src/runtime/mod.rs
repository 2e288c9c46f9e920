//! Games that are known only at run time, such as those of another language.
//!
//! Implement the object-safe [`State`], and return its [`rules`] from a profile. A chance outcome is
//! a branch of the tree like any move, and who moves does not matter to a count. The first error
//! stops the job, and [`GameSpec::fault`](crate::games::GameSpec::fault) keeps it.

mod adapter;
mod state;
mod superset;
mod walk;

use std::sync::Arc;

use adapter::{Adapter, Position};
pub use state::{State, Traits};
pub use superset::Superset;

pub use crate::rules::Fault;
use crate::rules::{Rules, Walker};

/// The rules of the game that begins at `start`. Solvers refuse it unless it has two opponents, no
/// chance and nothing hidden. A limit on memory does not see what its states and keys own.
pub fn rules(start: Box<dyn State>, traits: Traits) -> Rules {
    rules_with(start, traits, None)
}

/// The same, with a `superset` of its states if it has one.
pub fn rules_with(start: Box<dyn State>, traits: Traits, superset: Option<Superset>) -> Rules {
    let game = Adapter { traits, fault: Arc::default(), played: Arc::default() };
    let start = Position::new(Some(start));
    let mut rules = Rules::new(game.clone(), start.clone());
    if let Some(superset) = superset {
        let (game, start) = (game.clone(), start.clone());
        rules = rules.with_space(move || Ok(superset.space(&game, &start)));
    }
    (rules.fault, rules.played) = (game.fault.clone(), game.played.clone());
    let (asked, root) = (game.clone(), start.clone());
    rules.memory_strain = Box::new(move || asked.ask(&root, |state| Ok(state.memory_strain())));
    rules.fingerprint = traits.fingerprint;
    rules.unsolvable = match traits {
        Traits { has_chance: true, .. } => Some("this one has chance"),
        Traits { hides_information: true, .. } => Some("its players do not see everything"),
        Traits { players: 2, is_zero_sum: true, .. } => None,
        _ => Some("it does not have two opponents"),
    };
    rules.walker = Some(Walker {
        has_states: traits.has_states,
        hides_information: traits.hides_information,
        walk: Box::new(move |max_memory, progress| walk::walk(&game, &start, max_memory, progress)),
    });
    rules
}
