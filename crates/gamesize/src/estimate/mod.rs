//! A game's states, tree and random play, by bounds and sampling.

mod flags;

use gamesize_catalog::compare::RuleOfThumb;
use gamesize_catalog::count::Census;
use gamesize_catalog::estimate::{self as methods, Effort};
pub use gamesize_catalog::estimate::{Figure, Guidance, GuideUsed, Judged, Ply, Quantity};
use gamesize_catalog::games::GameSpec;
use gamesize_job::Bytes;
use gamesize_report::{Canvas, Cell, Files, Format, Table};
use gamesize_sampling::Kind;

use crate::figures::{FIGURE_COLUMNS, cells, with_log_intervals};
use crate::runner::{self, Label};
use crate::{Context, Report, Result, Shard, by_ply, choice, naming};

const BY_PLY: &str = "estimate-by-ply";

/// What to estimate. Change the fields of [`Request::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The game and its start.
    pub game: GameSpec,
    /// The depth whose nodes are estimated instead of the complete games.
    pub depth: Option<u32>,
    /// Positions to draw, and lines of play to follow down the tree.
    pub samples: Option<u64>,
    /// Positions to draw, whatever the samples.
    pub draws: Option<u64>,
    /// Random games for the branching factor and the length.
    pub games: Option<u64>,
    /// Whether the tree's estimate learns a guide.
    pub guide: Guidance,
    /// The games that a guide learns from.
    pub guide_games: Option<u64>,
    /// Whether to give every ply of the tree too.
    pub by_ply: bool,
}

impl Request {
    /// The whole game, with its default effort.
    pub fn new(game: GameSpec) -> Request {
        Request {
            game,
            depth: None,
            samples: None,
            draws: None,
            games: None,
            guide: Guidance::Auto,
            guide_games: None,
            by_ply: false,
        }
    }
}

/// What [`estimate`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimated {
    /// What was asked.
    pub request: Request,
    /// The states, the tree and random play, as far as the game has figures for them.
    pub figures: Vec<Figure>,
    /// Each ply from 0, if that was asked.
    pub plies: Vec<Ply>,
    /// Whether the tree size is in doubt, and quick to count instead.
    should_count: bool,
}

/// Estimates a game's states and tree, with error bars. It writes `estimate.csv`, and by ply also
/// `estimate-by-ply.csv` and its picture. With a folder, the same call resumes an interrupted one.
pub fn estimate(request: &Request, context: &Context) -> Result<Estimated> {
    let (run, folder) = (request.run(context)?, context.folder(request)?);
    let work = |context: &Context| {
        let (figures, plies) = measure(request, context)?;
        let is_in_doubt =
            |tree: &Figure| tree.quantity == Quantity::TreeSize && tree.doubt.is_some();
        let census = Census::new(&request.game).max_memory(Bytes(context.budget().limit.0 / 8));
        let should_count = choice::on(&request.game, || {
            // On a vast board the attempt would only cost time and memory.
            let may_fit = || methods::states_bound(&request.game).is_none_or(|n| n.bits() < 100);
            Ok(figures.iter().any(is_in_doubt) && may_fit() && census.is_quick(context.progress()))
        })?;
        let estimated = Estimated { request: request.clone(), figures, plies, should_count };
        context.save(folder.as_ref(), || estimated.files()).map(|()| estimated)
    };
    runner::whole(|| run, folder.as_ref(), context, work)
}

/// Takes one shard's samples, and stores them for [`merge`](crate::merge()).
pub fn shard(request: &Request, shard: Shard, context: &Context) -> Result<Table> {
    let label = Label { run: request.run(context)?, shard };
    let work = |context: &Context| measure(request, context).map(drop);
    runner::shard(&label, context.folder(request)?, context, work)
}

fn measure(request: &Request, context: &Context) -> Result<(Vec<Figure>, Vec<Ply>)> {
    let Request { ref game, depth, samples, draws, games, guide, guide_games, by_ply } = *request;
    let effort = Effort::new(context.seed).guide(guide).max_memory(context.budget().limit);
    let effort = samples.into_iter().fold(effort, Effort::samples);
    let effort = draws.into_iter().fold(effort, Effort::draws);
    let effort = games.into_iter().fold(effort, Effort::games);
    let effort = guide_games.into_iter().fold(effort, Effort::guide_games);
    choice::on(game, || match by_ply {
        true => Ok(methods::estimate_by_ply(game, depth, effort, context.progress())?),
        false => Ok((methods::estimate(game, depth, effort, context.progress())?, Vec::new())),
    })
}

impl Estimated {
    /// The figure for `quantity`, if there is one.
    pub fn figure(&self, quantity: Quantity) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.quantity == quantity)
    }

    fn table_for(&self, format: Format) -> Table {
        let Request { game, depth, .. } = &self.request;
        let columns = [&["quantity"], &FIGURE_COLUMNS[..], &["guide"]].concat();
        let mut table = Table::new(&columns).titled(format!("Estimates for {game}"));
        for figure in &self.figures {
            let cells =
                cells(figure, format).into_iter().chain([figure.guide.map(Cell::text).into()]);
            table.push([Cell::text(figure.quantity)].into_iter().chain(cells));
        }
        let notes = notes(game, *depth, &self.figures).into_iter();
        notes
            .chain(self.figures.iter().flat_map(|figure| self.notes_on(figure)))
            .for_each(|note| table.note(note));
        naming::spec(with_log_intervals(table, self.figures.iter().map(|f| f.estimate)), game)
    }

    /// How a figure was guided, why it is in doubt, and what would help.
    fn notes_on(&self, figure: &Figure) -> Vec<String> {
        let (quantity, mut notes) = (figure.quantity, Vec::new());
        if let Some(GuideUsed::Learned { games, lines }) = figure.guide {
            notes.push(format!(
                "{quantity} followed {lines} lines of play, with a guide learned from {games} games."
            ));
        }
        let trusted = methods::trusted_plies(&self.request.game).unwrap_or(u32::MAX);
        let remedy = match (quantity, figure.guide) {
            (Quantity::LegalShare | Quantity::ProvedShare, _) => return notes,
            (Quantity::States | Quantity::LegalStates | Quantity::ProvedStates, _) => {
                " Raise --draws.".to_owned()
            }
            (Quantity::Branching | Quantity::Length, _) => String::new(),
            (Quantity::Nodes(depth), _) if depth > trusted => {
                format!(" No --depth past {trusted} is marked reliable.")
            }
            (Quantity::TreeSize, _) if self.should_count => {
                " gamesize count gives it exactly, and is quick here.".to_owned()
            }
            (_, Some(GuideUsed::Learned { lines, .. })) => {
                format!(" Raise --samples above {lines}.")
            }
            (_, Some(GuideUsed::None)) if self.request.guide == Guidance::None => {
                " Try --guide auto, or raise --samples.".to_owned()
            }
            _ => " Raise --samples.".to_owned(),
        };
        let doubt = figure.doubt.as_ref();
        notes.extend(doubt.map(|doubt| format!("{quantity} is unreliable: {doubt}.{remedy}")));
        notes
    }

    fn ply_table(&self) -> Option<Table> {
        self.request.by_ply.then(|| by_ply::table(&self.request.game, &self.plies))
    }

    fn files(&self) -> Files {
        let files = Files::new().csv("estimate", &self.table_for(Format::Csv));
        let files = self.ply_table().iter().fold(files, |files, table| files.csv(BY_PLY, table));
        self.pictures().iter().fold(files, |files, (stem, canvas)| files.picture(stem, canvas))
    }
}

impl Report for Estimated {
    /// The plies if they were asked for, and else the figures.
    fn table(&self) -> Table {
        self.ply_table().unwrap_or_else(|| self.table_for(Format::Csv))
    }

    fn for_readers(&self) -> Vec<Table> {
        self.ply_table().into_iter().chain([self.table_for(Format::Table)]).collect()
    }

    fn pictures(&self) -> Vec<(String, Canvas)> {
        let chart = self.request.by_ply.then(|| by_ply::chart(&self.request.game, &self.plies));
        chart.iter().map(|chart| (BY_PLY.to_owned(), chart.draw())).collect()
    }
}

/// The literature's length of a game, or a placeholder.
fn usual_depth(spec: &GameSpec) -> String {
    RuleOfThumb::of(spec).map_or("D".to_owned(), |rule| rule.length.to_string())
}

/// What is missing or easily misread.
fn notes(spec: &GameSpec, depth: Option<u32>, figures: &[Figure]) -> Vec<String> {
    let find = |quantity| figures.iter().find(|figure| figure.quantity == quantity);
    let mut notes = Vec::new();
    match find(Quantity::LegalStates).or(find(Quantity::States)) {
        None if spec.is_initial() => notes.push(
            "states is left out: this game declares no superset. If the game is small, gamesize \
             count gives them."
                .to_owned(),
        ),
        None => notes.push(
            "states is left out: its bounds hold for play from the beginning. If few moves are \
             left, gamesize count gives them."
                .to_owned(),
        ),
        Some(Figure { kind: Kind::EstimatedUpperBound, quantity, .. }) => notes.push(format!(
            "Some boards that pass the test of legality may be unreachable, so {quantity} \
             estimates an upper bound."
        )),
        Some(_) => {}
    }
    notes.extend(figures.iter().filter_map(|figure| figure.note.clone()));
    if depth.is_none() && find(Quantity::TreeSize).is_none() {
        let hint = usual_depth(spec);
        notes.push(format!(
            "tree_size is out of reach: play can cycle, so the games are endless or numbered by \
             the draw rule. Estimate the nodes at a depth with --depth {hint}."
        ));
    }
    notes
}
