//! The comparison as tables for readers, each narrow enough for a page.

use gamesize_catalog::compare::{Measured, Row, RuleOfThumb};
use gamesize_catalog::estimate::{Figure, Quantity};
use gamesize_report::{Cell, Phrase, Table};
use gamesize_sampling::{Kind, Wide};

use super::layout::{self, DECIMALS, cell, table, title};
use crate::exponent::Exponent;
use crate::references::{OURS, citation, citing};

fn name(measured: &Measured) -> Cell {
    title(&measured.game.title()).into()
}

/// Adds the note that says what the columns mean.
fn explained(mut table: Table, games: &[Measured], legend: &str) -> Table {
    let is_in_paper = games.iter().any(|it| it.game.paper(Quantity::States).is_some());
    let paper = if is_in_paper { "Paper: Table 1 of Beling 2013. " } else { "" };
    let mut note = citing(&format!(
        "{paper}Our figures are from {OURS}; ± is the reach of a 95% interval. {legend}"
    ));
    for Measured { game, .. } in games {
        if let Some(which) = game.tree_note() {
            note = note.then(" ").then(title(&game.title())).then(format!(": {which}"));
        }
    }
    table.note(note);
    table
}

pub fn states(games: &[Measured]) -> Table {
    let row = |measured: &Measured| {
        let [best, lower, upper] = layout::states(measured).map(|figure| figure.map(cell).into());
        [name(measured), measured.game.paper(Quantity::States).into(), best, lower, upper]
    };
    let table = table(
        ("State spaces, as decimal logarithms", "tab:states"),
        ["Game", "Paper", "Ours", "Lower bound", "Proved bound"],
        games.iter().map(row),
    );
    let is_blank = |measured: &Measured| layout::states(measured).iter().all(Option::is_none);
    let blank = " A game has no figure if it declares no superset and is not quick to count.";
    let blank = if games.iter().any(is_blank) { blank } else { "" };
    let legend = format!("A bare number of ours is exact, and a bound with ± is estimated.{blank}");
    explained(table, games, &legend)
}

/// Each published figure beside ours for the same things; `None` if there is none.
pub fn published(games: &[Measured]) -> Option<Table> {
    let (mut rows, mut note) =
        (Vec::new(), Phrase::from("Both figures of a row count the same things."));
    for measured in games {
        for Row { figure, source, claim, .. } in layout::published(measured) {
            let mut ours = measured.ours(figure.quantity).map(Exponent::from);
            if let (Quantity::States, Some((_, each))) = (figure.quantity, claim.convention) {
                ours = ours.map(|ours| ours.times(1.0 / f64::from(each)));
                let scaled = format!(
                    ": our states are divided by {each}. One of theirs may stand for fewer, so ours \
                     is no strict bound here."
                );
                note = note.then(" ").then(title(&measured.game.title())).then(scaled);
            } else if figure.quantity == Quantity::Boards {
                note = note.then(" Boards have no side to move.");
            }
            let kind = if claim.is_bound { Kind::UpperBound } else { Kind::Cited };
            let theirs = Exponent::new(figure.value, kind);
            let theirs = match claim.low.map(|low| Wide::from(low).log10()) {
                Some(low) => Cell::figure(format!("{low:.2}–{:.2}", theirs.log10), ""),
                None => theirs.cell(DECIMALS),
            };
            let counted = match (figure.quantity, claim.convention) {
                (_, Some((convention, _))) => convention.to_owned(),
                (quantity, None) => quantity.to_string().replace('_', " "),
            };
            let source = citation("", source).unwrap_or_else(|| (*source).into());
            let ours = ours.map(|ours| ours.cell(DECIMALS)).into();
            rows.push([name(measured), counted.into(), ours, theirs, source.into()]);
        }
    }
    let mut table = table(
        ("Our figures beside the published ones, as decimal logarithms", "tab:published"),
        ["Game", "Counted", "Ours", "Published", "Source"],
        rows,
    );
    table.note(note);
    (!table.rows().is_empty()).then_some(table)
}

pub fn trees(games: &[Measured]) -> Table {
    let row = |measured: &Measured| {
        let nodes = measured.nodes();
        [
            name(measured),
            measured.game.paper(Quantity::TreeSize).into(),
            nodes.and_then(|nodes| nodes.quantity.depth()).into(),
            nodes.map(cell).into(),
            measured.ours(Quantity::TreeSize).map_or_else(|| Cell::figure("–", ""), cell),
        ]
    };
    let table = table(
        ("Game trees, as decimal logarithms", "tab:trees"),
        ["Game", "Paper", "d", "Nodes at depth d", "All games"],
        games.iter().map(row),
    );
    let mut legend = "A bare number of ours is exact.".to_owned();
    if games.iter().any(|measured| measured.ours(Quantity::TreeSize).is_none()) {
        legend += " A dash: play can cycle, so all games are out of reach.";
    }
    if games.iter().any(|measured| measured.game.paper(Quantity::TreeSize).is_some()) {
        legend += " The paper means the leaves at the depth that solves the game, which may be far \
            fewer than all games.";
    }
    if games.iter().any(|measured| measured.nodes().is_some()) {
        legend += " d is no logarithm: it is the customary length of a game in plies, or else that \
            of random play, up to 60.";
    }
    explained(table, games, &legend)
}

/// The rule of thumb b^d, and the b and d of random play; `None` if no game has either.
pub fn branching(games: &[Measured]) -> Option<Table> {
    let rule = |measured: &Measured| measured.game.rule_of_thumb();
    let row = |measured: &Measured| {
        let rule = rule(measured);
        let power =
            |rule: RuleOfThumb| Phrase::prose(format!("{}^{}", rule.branching, rule.length));
        let cells = [
            name(measured),
            rule.map(|rule| Cell::figure(power(rule), "")).into(),
            rule.map(|rule| Cell::fixed(rule.value().log10(), 1)).into(),
            rule.map(source_of).into(),
            measured.ours(Quantity::Branching).map(|b| mean(b, 2)).into(),
            measured.ours(Quantity::Length).map(|d| mean(d, 1)).into(),
        ];
        cells[1..].iter().any(|cell| *cell != Cell::EMPTY).then_some(cells)
    };
    let mut table = table(
        ("The branching factor b and the length d of games", "tab:branching"),
        ["Game", "b^d", "log10", "Source", "Random b", "Random d"],
        games.iter().filter_map(row),
    );
    let mut note = "Random b and d are the mean legal moves and plies of uniformly random games, \
        with 95% intervals."
        .to_owned();
    if games.iter().any(|measured| rule(measured).is_some()) {
        note += " b^d is a rule of thumb for the tree: neither a bound nor an estimate.";
    }
    if games.iter().filter_map(rule).any(|rule| rule.is_assumed()) {
        note += " An assumed b was chosen to come near the paper's exponent, and is no published \
            figure.";
    }
    table.note(Phrase::prose(note));
    (!table.rows().is_empty()).then_some(table)
}

fn source_of(rule: RuleOfThumb) -> Phrase {
    match rule.is_assumed() {
        true => citation("b assumed; d", rule.source).unwrap_or_else(|| "assumed".into()),
        false => citation("", rule.source).unwrap_or_else(|| rule.source.into()),
    }
}

fn mean(figure: &Figure, decimals: usize) -> Cell {
    let scale = f64::from(10_u32.pow(decimals as u32));
    let tail = match figure.estimate.map(|it| (it.interval().1 - it.value).to_f64()) {
        Some(reach) if figure.doubt.is_none() => {
            format!(" ± {:.decimals$}", (reach * scale).ceil() / scale)
        }
        Some(_) => " unreliable".to_owned(),
        None => String::new(),
    };
    Cell::figure(format!("{:.decimals$}", figure.value.to_f64()), tail)
}
