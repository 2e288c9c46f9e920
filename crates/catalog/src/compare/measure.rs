//! Our figures for a game with rules and a start.

use gamesize_job::{Bytes, Cancelled, Progress, Silent};
use gamesize_sampling::{Chunks, Kind, Plan};
use num_bigint::BigUint;

use crate::count::{Census, Count, Ration};
use crate::effort::Effort;
use crate::estimate::{estimate, states, trees};
use crate::figure::{Figure, Quantity};
use crate::games::GameSpec;
use crate::profile::RuleOfThumb;

/// The memory that a cheap count may take: by enumeration, and by a recurrence over boards.
const CHEAP_MEMORY: [Bytes; 2] = [Bytes(512 << 20), Bytes(16 << 20)];
/// A count is tried if a bound on the states is at most this many times what is cheap.
const SLACK: f64 = 10_000.0;
/// The greatest depth that random games may choose. Deeper estimates are seldom reliable.
const MAX_DEPTH: u32 = 60;

/// For each quantity, the strongest result comes first.
pub(super) fn figures(
    spec: &GameSpec,
    effort: Effort,
    max_memory: Bytes,
    progress: &dyn Progress,
) -> Result<Vec<Figure>, Cancelled> {
    let effort = effort.max_memory(max_memory);
    let mut estimates = estimate(spec, None, effort, progress)?;
    let states = estimates.iter().find(|figure| figure.quantity == Quantity::States);
    let mut figures = count_if_cheap(spec, states, max_memory, progress)?;
    // Every figure for the states goes by that name, and `legal_states` is stronger than its bound.
    estimates.sort_by_key(|figure| figure.quantity != Quantity::LegalStates);
    figures.extend(estimates.into_iter().filter_map(|figure| match figure.quantity {
        Quantity::LegalShare | Quantity::ProvedShare => None,
        Quantity::Superset | Quantity::LegalStates | Quantity::ProvedStates => {
            Some(Figure { quantity: Quantity::States, ..figure })
        }
        _ => Some(figure),
    }));
    figures.extend(states::boards(spec, effort, progress)?);
    figures.extend(states::tree_size_bound(spec).map(|n| Figure::bound(Quantity::TreeSize, n)));
    if let Some(depth) = depth(spec)? {
        figures.extend(trees::size(spec, Some(depth), false, effort, progress)?.0);
    }
    Ok(figures)
}

/// The literature's game length, or else, where play can cycle, that of a few random games. They
/// have a seed of their own, so that every run and shard measures the same depth.
fn depth(spec: &GameSpec) -> Result<Option<u32>, Cancelled> {
    let cited = RuleOfThumb::of(spec).map(|rule| rule.length);
    if cited.is_some() || !trees::needs_depth(spec) {
        return Ok(cited);
    }
    let play =
        spec.rules().run(&Silent, |game, quiet| game.random_play(Plan::new(64, 0), quiet))?;
    Ok(Some((play.length().value.to_f64().round() as u32).min(MAX_DEPTH)))
}

/// The exact states and tree size; nothing if they take more work than the game's workload allows.
fn count_if_cheap(
    spec: &GameSpec,
    states: Option<&Figure>,
    max_memory: Bytes,
    progress: &dyn Progress,
) -> Result<Vec<Figure>, Cancelled> {
    let (cheap, by_boards) = (spec.workload().cheap_count, spec.rules().board_counter.is_some());
    let is_far = |states: &Figure| {
        let slack = if states.kind == Kind::Estimate { 2.0 } else { SLACK };
        states.value.to_f64() > slack * cheap as f64
    };
    let by_boards = by_boards && spec.is_initial();
    if !by_boards && states.is_some_and(is_far) {
        return Ok(Vec::new());
    }
    let census = Census::new(spec).max_memory(CHEAP_MEMORY[usize::from(by_boards)].min(max_memory));
    // As a chunk, it is counted once, however often the job is resumed.
    let mut counts = [None, None, None];
    let count = |_| counts_within(spec, &census, cheap, progress);
    Chunks::new("counting", 1).run(progress, count, |found| counts = found)?;
    let method = if by_boards { "recurrence" } else { "enumeration" };
    let quantities = [Quantity::States, Quantity::TreeSize, Quantity::InformationSets];
    let counts = quantities.into_iter().zip(counts);
    Ok(counts.filter_map(|(q, n)| Some(Figure::whole(q, method, Kind::Exact, n?))).collect())
}

/// The states, the games and the information sets, as far as so much work gives them.
fn counts_within(
    spec: &GameSpec,
    census: &Census,
    work: u64,
    progress: &dyn Progress,
) -> Result<[Option<BigUint>; 3], Cancelled> {
    let ration = Ration::new(spec, work, progress);
    let (count, information_sets) = match census.with_information_sets(&ration) {
        Ok(found) => found,
        Err(_) if spec.fault().is_some() => return Err(Cancelled),
        Err(_) => return Ok(Default::default()),
    };
    let (states, games) = match count {
        Count::GoBoards(boards) => (Some(boards), None),
        Count::Reachable(totals) => (Some(totals.states.into()), totals.tree.tree_size().cloned()),
        Count::Tree { tree_size, .. } => (None, Some(tree_size.into())),
    };
    Ok([states, games, information_sets.map(Into::into)])
}
