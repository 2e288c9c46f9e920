//! How often an interval that is marked reliable holds the truth. With `--nocapture` it prints the
//! table of docs/estimator.md.

use std::collections::BTreeMap;

use gamesize_boardgames::draughts::Variant;
use gamesize_boardgames::*;
use gamesize_bridge::{Bridge, Position, Seat, Strain};
use gamesize_game::{Game, Start};
use gamesize_montecarlo::guide::SuitLengths;
use gamesize_montecarlo::survey::{Guidance, Judged, Settings, Survey};
use gamesize_sampling::Estimate;
use rayon::prelude::*;

use crate::{exact_plies, exact_size, run};

const SEEDS: u64 = 50;
/// The rule for doubting was tuned on smaller seeds.
const FIRST_SEED: u64 = 100_000;
const SMALL: u64 = 8192;
/// The usual effort and the small one with a guide where it pays, and then both with none.
const COLUMNS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Score {
    runs: u32,
    reliable: u32,
    held: u32,
}

impl Score {
    fn add(&mut self, judged: &Judged, truth: f64) {
        let (low, high) = judged.estimate.interval();
        let holds = low.to_f64() <= truth * (1.0 + 1e-12) && truth * (1.0 - 1e-12) <= high.to_f64();
        self.runs += 1;
        self.reliable += u32::from(judged.doubt.is_none());
        self.held += u32::from(judged.doubt.is_none() && holds);
    }

    fn holds(self, percent: u32) -> bool {
        100 * self.held >= percent * self.reliable
    }
}

type Scores = [Score; COLUMNS];

#[derive(Default)]
struct Suite {
    boards: u64,
    families: BTreeMap<&'static str, Scores>,
    all: Scores,
    /// The sampled rows of `by_ply`: their nodes, and their finished games.
    rows: [Scores; 2],
}

impl Suite {
    fn add<G: Start>(&mut self, family: &'static str, game: &G, depth: Option<u32>) {
        let start = game.start();
        self.add_survey(family, game, &start, depth, &|settings| {
            Survey::new(game, &start, settings)
        });
    }

    fn add_survey<'a, G: Game>(
        &mut self,
        family: &'static str,
        game: &G,
        start: &G::Position,
        depth: Option<u32>,
        survey: &(dyn Fn(Settings) -> Survey<'a> + Sync),
    ) {
        let plies = exact_plies(game, start, depth);
        let first_seed = FIRST_SEED + SEEDS * self.boards;
        self.boards += 1;
        let auto_and_none = |mut settings: Settings| {
            settings.depth = depth;
            let (design, auto) = run(&survey(settings));
            settings.guidance = Guidance::None;
            let none = design.training_games().map_or(auto.clone(), |_| run(&survey(settings)).1);
            [auto, none]
        };
        let columns = |seed| {
            let usual = Settings::new(seed);
            let [[a, b], [c, d]] = [usual, usual.lines(SMALL)].map(auto_and_none);
            [a, c, b, d]
        };
        let runs: Vec<_> = (first_seed..first_seed + SEEDS).into_par_iter().map(columns).collect();
        let mut board = Scores::default();
        for (column, findings) in runs.iter().flat_map(|run| run.iter().enumerate()) {
            let (size, truth) = (findings.size(), exact_size(&plies, depth));
            self.families.entry(family).or_default()[column].add(&size, truth);
            self.all[column].add(&size, truth);
            board[column].add(&size, truth);
            for (row, truths) in findings.by_ply().into_iter().zip(&plies) {
                for (kind, count) in [Some(row.nodes), row.finished].iter().enumerate() {
                    if let Some(count) = count.as_ref().filter(|n| !n.estimate.std_error.is_zero())
                    {
                        self.rows[kind][column].add(count, truths[kind]);
                    }
                }
            }
        }
        eprintln!("{}", table_row(&format!("Board {}, {family}", self.boards), &board));
    }
}

fn print_row(name: &str, scores: &Scores) {
    println!("{}", table_row(name, scores));
}

fn table_row(name: &str, scores: &Scores) -> String {
    let cells = scores.map(|Score { runs, reliable, held }| {
        let percent = |part, whole: u32| 100.0 * f64::from(part) / f64::from(whole.max(1));
        format!("{:.0}%, {:.1}%", percent(reliable, runs), percent(held, reliable))
    });
    format!("| {name} | {} | {} |", scores[0].runs, cells.join(" | "))
}

#[test]
#[ignore = "about twelve CPU minutes"]
fn intervals_marked_reliable_hold_the_truth() -> Result<(), Box<dyn std::error::Error>> {
    let mut suite = Suite::default();
    for (width, height) in [(4, 7), (1, 31), (5, 5), (2, 12), (3, 5), (4, 3)] {
        suite.add("Chomp", &Chomp::new(width, height)?, None);
    }
    for (width, height) in [(11, 11), (1, 40), (9, 14), (7, 7), (2, 20), (6, 5)] {
        suite.add("Wythoff", &Wythoff::new(width, height)?, None);
    }
    for (width, height, line) in [(3, 3, 3), (4, 3, 3), (1, 12, 3), (6, 2, 5)] {
        suite.add("Tic-tac-toe, Gomoku", &TicTacToe::new(width, height, line)?, None);
    }
    for (width, height) in [(4, 4), (9, 1), (5, 3)] {
        suite.add("Connect Four", &ConnectFour::new(width, height)?, None);
    }
    for (side, depth) in [(4, None), (8, Some(8))] {
        suite.add("Othello", &Othello::new(side, side)?, depth);
    }
    for (width, height) in [(3, 3), (4, 3), (2, 6)] {
        suite.add("Hex", &Hex::<1>::new(width, height)?, None);
    }
    for (width, height) in [(5, 5), (4, 6), (2, 12)] {
        suite.add("Domineering", &Domineering::new(width, height)?, None);
    }
    for (width, height) in [(3, 4), (3, 5), (2, 8), (4, 4)] {
        suite.add("Breakthrough", &Breakthrough::new(width, height)?, None);
    }
    for (variant, depth) in [(Variant::English, 10), (Variant::International, 7)] {
        suite.add("Draughts, chess", &Draughts::new(variant), Some(depth));
    }
    suite.add("Draughts, chess", &Chess::new(), Some(5));
    for (side, depth) in [(2, 20), (3, 12)] {
        suite.add("Go", &Go::new(side, side)?, Some(depth));
    }
    for deal in ["N:A8..32.9 7.762..6 .53.64.J .8.A.K42", "N:A842... .42.K8. .QT7.6. 3..7.AK"] {
        let (deal, game) = (deal.parse()?, Bridge::new(Strain::NoTrump));
        let start = Position::new(&deal, Seat::West);
        let guide = SuitLengths::new(&deal, Strain::NoTrump);
        let survey = |settings| Survey::with_guide(&game, &start, &guide, settings);
        suite.add_survey("Bridge", &game, &start, None, &survey);
    }

    suite.families.iter().for_each(|(family, scores)| print_row(family, scores));
    print_row(&format!("All {} boards", suite.boards), &suite.all);
    print_row("Rows by ply: nodes", &suite.rows[0]);
    print_row("Rows by ply: finished", &suite.rows[1]);
    assert!(suite.boards >= 30 && 10 * suite.all[0].reliable >= 9 * suite.all[0].runs);
    assert!(suite.all.iter().chain(suite.rows.as_flattened()).all(|score| score.holds(92)));
    assert!(suite.families.values().flatten().all(|score| score.holds(85)));
    Ok(())
}

/// At the smallest sample that can be called reliable, about one run in ten is.
#[test]
fn reliable_intervals_of_the_least_effort_cover_the_truth() -> Result<(), SizeError> {
    let (game, mut score) = (Othello::new(4, 4)?, Score::default());
    for seed in 0..3000 {
        let settings = Settings::new(seed).lines(1000);
        score.add(&run(&Survey::new(&game, &game.start(), settings)).1.size(), 60_060.0);
    }
    assert!(score.reliable >= 100 && score.holds(90), "{} of {}", score.held, score.reliable);
    Ok(())
}

fn usual_size<G: Start>(game: &G, settings: Settings, greatest_error: f64) -> Estimate {
    let size = run(&Survey::new(game, &game.start(), settings)).1.size();
    let (log10, error) = (size.estimate.value.log10(), size.estimate.relative_error());
    println!("10^{log10:.3}, error {:.1}%", 100.0 * error);
    assert!(size.doubt.is_none() && error <= greatest_error, "{size:?}");
    size.estimate
}

#[test]
#[ignore = "half a CPU minute"]
fn trees_that_rare_long_games_carry_are_found_to_two_percent() -> Result<(), SizeError> {
    fn check<G: Start>(game: &G) {
        let truth = exact_size(&exact_plies(game, &game.start(), None), None);
        assert!(usual_size(game, Settings::new(1), 0.02).errors_from(truth.into()).abs() < 3.5);
    }
    check(&Wythoff::new(40, 40)?);
    check(&Chomp::new(8, 8)?);
    Ok(())
}

#[test]
#[ignore = "five CPU minutes"]
fn seeds_agree_on_breakthrough() -> Result<(), SizeError> {
    let game = Breakthrough::new(8, 8)?;
    let [a, b, c] = [1, 2, 3].map(|seed| {
        let mut settings = Settings::new(seed);
        settings.least_population = 1 << 16;
        usual_size(&game, settings, 0.1)
    });
    for (one, other) in [(a, b), (b, c), (c, a)] {
        let variance = one.std_error.powi(2) + other.std_error.powi(2);
        assert!(((one.value - other.value) / variance.sqrt()).to_f64().abs() < 3.5);
    }
    Ok(())
}
