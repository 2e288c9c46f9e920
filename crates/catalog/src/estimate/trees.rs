//! The tree's size and shape, by the generic estimators.

use gamesize_job::{Cancelled, Progress};
use gamesize_montecarlo::survey::{Judged, Ply};

use crate::effort::Effort;
use crate::figure::{Figure, GuideUsed, Quantity};
use crate::games::GameSpec;
use crate::sampled::{shape_figures, tree_figure};

/// Whether the complete games are out of reach, because play can cycle.
pub fn needs_depth(spec: &GameSpec) -> bool {
    let facts = spec.rules().facts();
    facts.can_cycle && !facts.is_over
}

/// The depth past which no estimate is marked reliable, if the game has one.
pub fn trusted_plies(spec: &GameSpec) -> Option<u32> {
    spec.workload().trusted_plies
}

/// The nodes at `depth`, or else the complete games, unless play can cycle; and if `by_ply`, each
/// ply down to there.
pub(crate) fn size(
    spec: &GameSpec,
    depth: Option<u32>,
    by_ply: bool,
    effort: Effort,
    progress: &dyn Progress,
) -> Result<(Option<Figure>, Vec<Ply>), Cancelled> {
    if depth.is_none() && needs_depth(spec) {
        return Ok((None, Vec::new()));
    }
    let mut settings = effort.survey(spec.workload());
    (settings.depth, settings.by_ply) = (depth, by_ply);
    // A guide foresees whole games, so it would mislead a count that stops short of them.
    let whole_games = spec.beginning().filter(|_| depth.is_none());
    let guided = whole_games.and_then(|setup| spec.profile().guide(setup));
    let (design, findings) = spec.rules().run(progress, |game, progress| {
        let survey = match &guided {
            Some(guided) => guided.0.survey(settings),
            None => game.survey(settings),
        };
        let design = survey.design(progress)?;
        survey.sample(&design, progress).map(|findings| (design, findings))
    })?;
    let lines = design.population().saturating_mul(design.repeats());
    let guide = match (design.training_games(), guided) {
        (Some(games), _) => GuideUsed::Learned { games, lines },
        (None, Some(_)) => GuideUsed::HandMade,
        (None, None) => GuideUsed::None,
    };
    let Judged { estimate, doubt, .. } = findings.size();
    let quantity = depth.map_or(Quantity::TreeSize, Quantity::Nodes);
    let plies = if by_ply { findings.by_ply() } else { Vec::new() };
    Ok((Some(tree_figure(quantity, estimate, doubt, guide)), plies))
}

/// The branching factor, unless play is over, and the length of random games.
pub(super) fn shape(
    spec: &GameSpec,
    effort: Effort,
    progress: &dyn Progress,
) -> Result<Vec<Figure>, Cancelled> {
    let plan = effort.random_games(spec.workload());
    let play = spec.rules().run(progress, |game, progress| game.random_play(plan, progress))?;
    Ok(shape_figures(&play, spec.rules().has_one_length))
}
