//! A tree's estimated shape, as a table and a chart.

use gamesize_catalog::estimate::{Judged, Ply};
use gamesize_catalog::games::GameSpec;
use gamesize_report::{Axis, Cell, Chart, Series, Table};

use crate::figures::with_log_intervals;
use crate::naming;

const COLUMNS: [&str; 11] = [
    "ply",
    "nodes",
    "log10",
    "relative_error",
    "low",
    "high",
    "reliable",
    "finished",
    "finished_relative_error",
    "finished_reliable",
    "branching",
];

/// A ply's nodes over those of the ply before.
fn branching(plies: &[Ply], ply: usize) -> Option<f64> {
    let parents = plies[ply.checked_sub(1)?].nodes.estimate.value;
    Some((plies[ply].nodes.estimate.value / parents).to_f64())
}

pub fn table(game: &GameSpec, plies: &[Ply]) -> Table {
    let mut table = Table::new(&COLUMNS).titled(format!("The tree of {game}, by ply"));
    let error = |judged: &Judged| Cell::rounded(judged.estimate.relative_error(), 3);
    for (number, Ply { nodes, finished, .. }) in plies.iter().enumerate() {
        let (low, high) = Some(nodes.estimate.interval()).filter(|ends| ends.1.is_finite()).unzip();
        table.push([
            number.into(),
            nodes.estimate.value.into(),
            Cell::fixed(nodes.estimate.value.log10(), 4),
            error(nodes),
            low.map(|low| low.max(0.0.into())).into(),
            high.into(),
            nodes.doubt.is_none().into(),
            finished.as_ref().map(|games| games.estimate.value).into(),
            finished.as_ref().map(error).into(),
            finished.as_ref().map(|games| games.doubt.is_none()).into(),
            branching(plies, number).map(|factor| Cell::fixed(factor, 4)).into(),
        ]);
    }
    if plies.iter().any(|ply| ply.nodes.doubt.is_some()) {
        table.note(
            "Nodes that are not reliable are probably low. A run with --depth at their ply aims at \
             them, and gives the reason for any doubt.",
        );
    }
    if plies.iter().any(|ply| ply.finished.as_ref().is_some_and(|games| games.doubt.is_some())) {
        table.note(
            "Finished games are tested ply by ply, and fail where few lines end. Their sum is \
             tested apart.",
        );
    }
    let finished = plies.iter().map(|ply| ply.finished.as_ref().map(|games| games.estimate.value));
    let finished = finished.map(|games| games.map(|games| Cell::fixed(games.log10(), 4)).into());
    let table = with_log_intervals(table, plies.iter().map(|ply| Some(ply.nodes.estimate)));
    naming::spec(table.with_data_column("finished_log10", finished), game)
}

pub fn chart(game: &GameSpec, plies: &[Ply]) -> Chart {
    let count = |judged: &Judged| {
        let value = judged.estimate.value;
        (!value.is_zero()).then(|| (value.log10(), judged.doubt.is_none()))
    };
    let factor = |ply: usize| {
        let factor = branching(plies, ply)?;
        Some((factor, plies[ply - 1..=ply].iter().all(|ply| ply.nodes.doubt.is_none())))
    };
    let x = || Axis::whole("Ply").range(0.0, plies.len().max(2) as f64 - 1.0);
    let chart = Chart::new(format!("The tree of {game}"), x(), Axis::log10("Move sequences"));
    let chart = plot(chart, ("nodes", 0), plies.iter().map(|ply| count(&ply.nodes)));
    let finished = plies.iter().map(|ply| ply.finished.as_ref().and_then(count));
    let chart = plot(chart, ("finished games", 1), finished).panel(x(), Axis::linear("Branching"));
    plot(chart, ("growth in nodes", 2), (0..plies.len()).map(factor))
}

/// Adds a point for each ply that has a value, in grey unless it is reliable.
fn plot(
    mut chart: Chart,
    (name, style): (&str, usize),
    values: impl Iterator<Item = Option<(f64, bool)>>,
) -> Chart {
    let mut points = [Vec::new(), Vec::new()];
    for (ply, value) in (0..).zip(values) {
        if let Some((y, is_reliable)) = value {
            points[usize::from(is_reliable)].push((f64::from(ply), y));
        }
    }
    let [doubted, reliable] = points;
    if !reliable.is_empty() {
        chart = chart.with(Series::points(name, reliable).styled(style));
    }
    if !doubted.is_empty() {
        let doubted = Series::points(format!("{name}, not reliable"), doubted);
        chart = chart.with(doubted.styled(style).in_grey());
    }
    chart
}
