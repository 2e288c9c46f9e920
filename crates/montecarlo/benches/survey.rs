//! A survey with every default, beside plain sequential Monte Carlo in the same run, on two threads.

use std::time::Instant;

use gamesize_boardgames::{Breakthrough, Chomp, ConnectFour, Othello, Wythoff};
use gamesize_game::Start;
use gamesize_job::{Cancelled, Silent};
use gamesize_montecarlo::smc::Smc;
use gamesize_montecarlo::survey::{Settings, Survey};
use gamesize_sampling::{Evidence, Plan};

fn report<G: Start>(
    name: &str,
    target: &str,
    game: &G,
    settings: Settings,
) -> Result<(), Cancelled> {
    let start = game.start();
    let clock = Instant::now();
    let smc = Smc::new(game).population((settings.lines / Evidence::REPEATS) as usize);
    let plain = smc.run(&start, Plan::new(Evidence::REPEATS, 1), &Silent)?.estimate();
    let plain_seconds = clock.elapsed().as_secs_f64();

    let (clock, survey) = (Instant::now(), Survey::new(game, &start, settings));
    let ours = survey.sample(&survey.design(&Silent)?, &Silent)?.size().estimate;
    let seconds = clock.elapsed().as_secs_f64();

    // The plain error is measured from the survey's value, since its own error bar can be far out.
    let distance = ((plain.value / ours.value).to_f64() - 1.0).abs();
    let plain_error = plain.relative_error().max(distance);
    let gain = (plain_error / ours.relative_error()).powi(2) * plain_seconds / seconds;
    println!(
        "{name}: 10^{:.3} to {:.1}% in {seconds:.1} s; plain 10^{:.3} in {plain_seconds:.1} s; \
         {gain:.2} times the accuracy for the time (target: {target})",
        ours.value.log10(),
        100.0 * ours.relative_error(),
        plain.value.log10(),
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    // As `estimate` sets them for these games.
    let [usual, mut wythoff, mut breakthrough] = [Settings::new(1); 3];
    (wythoff.most_positions, breakthrough.least_population) = (Some(1 << 27), 1 << 16);
    report("Wythoff 40x40", "2% in 10 s", &Wythoff::new(40, 40)?, wythoff)?;
    report("Chomp 8x8", "2% in 10 s", &Chomp::new(8, 8)?, usual)?;
    report("Breakthrough 8x8", "10% in 90 s", &Breakthrough::new(8, 8)?, breakthrough)?;
    report("Connect Four", "about 1", &ConnectFour::new(7, 6)?, usual)?;
    report("Othello", "about 1", &Othello::new(8, 8)?, usual)?;
    Ok(())
}
