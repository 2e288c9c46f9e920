//! Random play, which holds a superset and its tests against the rules.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use gamesize_game::{Game, Placement};
use gamesize_job::{Cancelled, Progress};
use gamesize_sampling::Stream;
use rustc_hash::FxHashMap;

/// Why a state space has no figure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// The caller stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// A played position would not have been counted; the message shows it.
    #[error("{0}, so a count of the states would be too low")]
    Unsound(String),
}

/// What a played position is held against, besides the game's own rules.
pub(super) struct Inspection<'a> {
    /// Why a placement would not be counted.
    pub(super) objection: &'a dyn Fn(&Placement) -> Option<String>,
    /// Whether states may share a placement.
    pub(super) counts_boards: bool,
    pub(super) progress: &'a dyn Progress,
}

/// A game, whatever its types.
pub(super) trait Playable: Send + Sync {
    /// The first fault among so many `positions` of uniformly random games.
    fn inspect(&self, positions: u64, stream: &mut Stream, with: Inspection) -> Option<String>;
}

/// A game, its start, and how its positions look as placements.
pub(super) struct Played<G: Game> {
    pub(super) game: G,
    pub(super) start: G::Position,
    pub(super) placement: Box<Placer<G>>,
}

type Placer<G> = dyn Fn(&G, &<G as Game>::Position) -> Placement + Send + Sync;

impl<G: Game> Played<G> {
    pub(super) fn placement(&self, position: &G::Position) -> Placement {
        (self.placement)(&self.game, position)
    }

    /// [`Playable::inspect`], with a further check of a placement, its key and the key before it.
    pub(super) fn inspect_with(
        &self,
        positions: u64,
        stream: &mut Stream,
        with: Inspection,
        further: impl Fn(&Placement, &G::Key, Option<&G::Key>) -> Option<&'static str>,
    ) -> Option<String> {
        let (game, mut keys) = (&self.game, FxHashMap::default());
        let (mut position, mut before, mut ply) = (self.start.clone(), None, 0);
        for _ in (0..positions).take_while(|_| !with.progress.is_cancelled()) {
            let (placement, key) = (self.placement(&position), game.key(&position));
            // The placements of a large board would take megabytes a thread.
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&placement);
            let is_shared = !with.counts_boards && *keys.entry(hash).or_insert(key.clone()) != key;
            let fault = (with.objection)(&placement).or_else(|| {
                let shared = "stands for two states (it must show all that tells them apart)";
                let fault = is_shared.then_some(shared);
                fault.or_else(|| further(&placement, &key, before.as_ref())).map(str::to_owned)
            });
            if let Some(fault) = fault {
                return Some(format!("at ply {ply} of a random game, {placement} {fault}"));
            }
            (position, before, ply) = match game.random_move(&position, stream) {
                Some(chosen) => (game.after(&position, chosen), Some(key), ply + 1),
                None => (self.start.clone(), None, 0),
            };
        }
        None
    }
}

impl<G: Game + Send> Playable for Played<G> {
    fn inspect(&self, positions: u64, stream: &mut Stream, with: Inspection) -> Option<String> {
        self.inspect_with(positions, stream, with, |_, _, _| None)
    }
}
