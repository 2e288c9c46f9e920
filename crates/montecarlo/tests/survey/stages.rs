//! The learned guide, the verdict and the three stages.

use gamesize_boardgames::{Chomp, ConnectFour, TicTacToe, Wythoff};
use gamesize_game::{Game, Side, Start};
use gamesize_job::{Bytes, Silent};
use gamesize_montecarlo::smc::Smc;
use gamesize_montecarlo::survey::{Design, Findings, Guidance, Settings, Survey};
use gamesize_sampling::Plan;

use crate::{exact_plies, exact_size};

/// Take any number of counters from one of three heaps. It has no cells, so a guide reads its key.
struct Nim;

impl Game for Nim {
    type Position = [u8; 3];
    type Move = (usize, u8);
    type Key = [u8; 3];

    fn side_to_move(&self, _: &[u8; 3]) -> Side {
        Side::First
    }
    fn for_each_move(&self, heaps: &[u8; 3], mut visit: impl FnMut((usize, u8))) {
        (0..3).for_each(|heap| (0..heaps[heap]).for_each(|left| visit((heap, left))));
    }
    fn play(&self, heaps: &mut [u8; 3], (heap, left): (usize, u8)) {
        heaps[heap] = left;
    }
    fn score(&self, _: &[u8; 3]) -> i32 {
        0
    }
    fn key(&self, heaps: &[u8; 3]) -> [u8; 3] {
        *heaps
    }
}

fn settings(seed: u64, lines: u64, guidance: Guidance) -> Settings {
    let mut settings = Settings::new(seed).lines(lines);
    settings.guidance = guidance;
    settings
}

fn run<G: Game>(game: &G, start: &G::Position, settings: Settings) -> (Design, Findings) {
    crate::run(&Survey::new(game, start, settings))
}

#[test]
fn a_guide_learned_from_keys_finds_the_long_games_and_the_nodes_at_a_depth() {
    // Few lines last 24 plies: the longest has 27.
    for (depth, lines) in [(None, 1 << 16), (Some(24), 1 << 18)] {
        let truth = exact_size(&exact_plies(&Nim, &[9; 3], depth), depth);
        let efforts = [(1 << 16, Guidance::None), (lines, Guidance::Auto)];
        let [plain, guided] = efforts.map(|(lines, guidance)| {
            let mut settings = settings(1, lines, guidance);
            settings.depth = depth;
            run(&Nim, &[9; 3], settings).1.size()
        });
        assert!(plain.doubt.is_some(), "{plain:?}");
        assert!(guided.doubt.is_none() && guided.estimate.relative_error() < 0.07, "{guided:?}");
        assert!(guided.estimate.errors_from(truth.into()).abs() < 3.5, "{guided:?} for {truth}");
    }
}

#[test]
fn a_poor_guide_and_a_tiny_population_leave_no_bias_at_any_ply() {
    let game = Wythoff::new(5, 4).unwrap();
    let mut settings = settings(1, 300_000, Guidance::Learned);
    (settings.training_games, settings.largest_population) = (Some(40), 6);
    let (_, findings) = run(&game, &game.start(), settings);
    let (plies, size) = (exact_plies(&game, &game.start(), None), findings.size().estimate);
    assert!(size.relative_error() < 0.005);
    assert!(size.errors_from(exact_size(&plies, None).into()).abs() < 3.5);
    assert_eq!(findings.by_ply().len(), plies.len());
    for (row, [nodes, finished]) in findings.by_ply().into_iter().zip(plies) {
        assert!(row.nodes.estimate.errors_from(nodes.into()).abs() < 4.0, "{row:?}");
        assert!(row.finished.unwrap().estimate.errors_from(finished.into()).abs() < 4.0);
    }
}

#[test]
fn a_tree_that_fits_the_population_has_exact_plies() {
    let game = TicTacToe::tic_tac_toe();
    for (depth, guidance) in [(0, Guidance::Learned), (1, Guidance::Learned), (5, Guidance::Auto)] {
        let mut settings = settings(1, 1 << 19, guidance);
        (settings.depth, settings.by_ply) = (Some(depth), true);
        let rows = run(&game, &game.start(), settings).1.by_ply().into_iter();
        let counts = rows.map(|row| {
            [row.nodes, row.finished.unwrap()].map(|count| {
                assert!(count.doubt.is_none() && count.estimate.std_error.is_zero());
                count.estimate.value.to_f64()
            })
        });
        assert_eq!(counts.collect::<Vec<_>>(), exact_plies(&game, &game.start(), Some(depth)));
    }
}

#[test]
fn where_no_guide_pays_the_repeats_are_those_of_plain_sequential_monte_carlo() {
    let game = ConnectFour::new(4, 4).unwrap();
    let (design, findings) = run(&game, &game.start(), settings(3, 1 << 15, Guidance::Auto));
    let plain = Smc::new(&game).population(1 << 10).run(&game.start(), Plan::new(32, 3), &Silent);
    assert_eq!(design.training_games(), None);
    assert_eq!(findings.size().estimate, plain.unwrap().estimate());
}

#[test]
fn the_longest_games_and_a_rise_with_the_population_each_cast_doubt() {
    let game = Chomp::new(4, 4).unwrap();
    let doubt =
        |seed| run(&game, &game.start(), settings(seed, 8192, Guidance::None)).1.size().doubt;
    let doubts: Vec<String> = (0..60).filter_map(doubt).map(|doubt| doubt.to_string()).collect();
    for cause in ["few repeats reached", "still rises"] {
        assert!(doubts.iter().any(|doubt| doubt.contains(cause)), "{cause}: {doubts:?}");
    }
}

#[test]
fn no_sampled_count_past_the_trusted_plies_is_reliable() {
    let game = ConnectFour::new(4, 4).unwrap();
    let mut settings = settings(1, 1 << 15, Guidance::None);
    settings.trusted_plies = Some(9);
    let findings = run(&game, &game.start(), settings).1;
    assert!(findings.size().doubt.unwrap().to_string().contains("most runs miss"));
    assert_eq!(findings.by_ply().iter().position(|row| row.nodes.doubt.is_some()), Some(10));
    for (depth, trusted, is_reliable) in [(9, 9, true), (10, 9, false), (3, 1, true)] {
        (settings.depth, settings.trusted_plies) = (Some(depth), Some(trusted));
        assert_eq!(run(&game, &game.start(), settings).1.size().doubt.is_none(), is_reliable);
    }
}

#[test]
fn a_survey_gives_the_same_bits_on_any_threads() {
    let game = Chomp::new(4, 5).unwrap();
    let survey = Survey::new(&game, &game.start(), settings(5, 4096, Guidance::Learned));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| survey.sample(&survey.design(&Silent)?, &Silent)).unwrap()
    };
    let findings = on(1);
    assert_eq!(findings, on(3));
    // Every machine must learn and sample this very number.
    assert_eq!(findings.size().estimate.value.to_f64(), 267_795_016.031_572_97);
}

#[test]
fn little_memory_makes_more_and_smaller_repeats() {
    let game = ConnectFour::new(4, 4).unwrap();
    let mut settings = settings(1, 1 << 15, Guidance::None);
    settings.max_memory = Bytes(16 << 10);
    let survey = Survey::new(&game, &game.start(), settings);
    let design = survey.design(&Silent).unwrap();
    assert!(design.population() < 128 && design.population() * design.repeats() >= 1 << 15);
    let size = survey.sample(&design, &Silent).unwrap().size().estimate;
    assert!(size.errors_from(47_982_540.0.into()).abs() < 3.5);
}
