//! Bounds and estimates for any game: their states, their trees and random play.
//!
//! ```
//! use gamesize_catalog::estimate::{Effort, Quantity, estimate};
//! use gamesize_job::Silent;
//! use gamesize_sampling::Wide;
//!
//! let figures = estimate(&"hex:3".parse()?, None, Effort::new(1).samples(20_000), &Silent)?;
//! let states = figures.iter().find(|figure| figure.quantity == Quantity::States);
//! let states = states.and_then(|figure| figure.estimate).ok_or("Hex has a sampler")?;
//! assert!(states.errors_from(Wide::from(5514.0)).abs() < 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod states;
pub(crate) mod trees;

use gamesize_job::{Cancelled, Progress};

pub use gamesize_montecarlo::survey::{Guidance, Judged, Ply};
pub use states::{states_bound, tree_size_bound};
pub use trees::{needs_depth, trusted_plies};

pub use crate::effort::Effort;
pub use crate::figure::{Figure, GuideUsed, Quantity};
use crate::games::GameSpec;

/// Everything that bounds and sampling say of a game, in this order:
///
/// - [`Quantity::States`]: sampled, with [`Quantity::Superset`] and [`Quantity::LegalShare`], where
///   the game has a test of legality, and else the [`states_bound`]. It is missing where that is.
///   In chess and draughts it is always the bound, and [`Quantity::LegalStates`] is sampled.
/// - [`Quantity::ProvedStates`] and [`Quantity::ProvedShare`], where searches reach the start.
/// - [`Quantity::Nodes`] at `depth` if there is one, and else [`Quantity::TreeSize`]. The latter is
///   missing where play can cycle: the games are then endless, or numbered by the draw rule.
/// - [`Quantity::Branching`], unless play is over, and [`Quantity::Length`].
///
/// If random play leaves the game's superset, it ends as if cancelled, with a [`GameSpec::fault`].
pub fn estimate(
    spec: &GameSpec,
    depth: Option<u32>,
    effort: Effort,
    progress: &dyn Progress,
) -> Result<Vec<Figure>, Cancelled> {
    measure(spec, depth, false, effort, progress).map(|(figures, _)| figures)
}

/// The figures of [`estimate`], and from the same run each ply of the tree: none where it
/// [needs a depth](needs_depth) and has none.
pub fn estimate_by_ply(
    spec: &GameSpec,
    depth: Option<u32>,
    effort: Effort,
    progress: &dyn Progress,
) -> Result<(Vec<Figure>, Vec<Ply>), Cancelled> {
    measure(spec, depth, true, effort, progress)
}

fn measure(
    spec: &GameSpec,
    depth: Option<u32>,
    by_ply: bool,
    effort: Effort,
    progress: &dyn Progress,
) -> Result<(Vec<Figure>, Vec<Ply>), Cancelled> {
    let mut figures = states::figures(spec, effort, progress)?;
    let (size, plies) = trees::size(spec, depth, by_ply, effort, progress)?;
    figures.extend(size);
    figures.extend(trees::shape(spec, effort, progress)?);
    Ok((figures, plies))
}
