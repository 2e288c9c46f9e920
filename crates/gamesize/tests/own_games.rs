//! Games that a user adds, known only at run time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gamesize::compare::Contender;
use gamesize::estimate::Quantity;
use gamesize::profile::{About, GameOption, Profile, Rules, Setup, SetupError, Shape};
use gamesize::runtime::{self, Fault, State, Traits};
use gamesize::{
    Catalog, Context, Error, Format, GameSpec, Listener, Progress, Report, Shard, Side,
};
use gamesize::{compare, count, estimate, games, graph, merge, perft, search, solve};

/// Take one or two counters from a heap, and win with the last. With `chance` a coin takes them,
/// one counter nine times in ten. With `broken` a heap of 2 cannot list its moves.
#[derive(Clone, Copy, Default)]
struct Heap {
    left: usize,
    player: usize,
    chance: bool,
    broken: bool,
    fingerprint: Option<u64>,
    /// Counts the moves that are made.
    meter: Option<&'static AtomicU64>,
}

impl State for Heap {
    fn moves(&self) -> Result<usize, Fault> {
        if self.broken && self.left == 2 {
            return Err(Arc::new(std::io::Error::other("two is unlucky")));
        }
        Ok(self.left.min(2))
    }

    fn after(&self, chosen: usize) -> Result<Box<dyn State>, Fault> {
        self.meter.map(|meter| meter.fetch_add(1, Relaxed));
        let left = self.left - 1 - chosen;
        Ok(Box::new(Heap { left, player: 1 - self.player, ..*self }))
    }

    fn key(&self) -> Result<Vec<u8>, Fault> {
        Ok(format!("{} {}", self.left, self.player).into())
    }

    fn player(&self) -> Result<usize, Fault> {
        Ok(self.player)
    }

    fn score(&self) -> Result<i32, Fault> {
        Ok([-1, 1][self.player])
    }

    fn chances(&self) -> Result<Option<Vec<f64>>, Fault> {
        Ok(self.chance.then(|| [0.9, 0.1][..self.left.min(2)].to_vec()))
    }
}

impl Profile for Heap {
    fn about(&self) -> About {
        About::new("my:heap", "A heap")
            .sized(Shape::Length, (10, 1), "Any")
            .option(GameOption::flag("chance", "a coin plays"))
            .option(GameOption::flag("broken", "it fails"))
    }

    fn rules(&self, setup: &Setup) -> Result<Rules, SetupError> {
        let (chance, broken) = (setup.flag("chance"), setup.flag("broken"));
        let mut traits = Traits::default();
        (traits.has_chance, traits.fingerprint) = (chance, self.fingerprint);
        let start = Heap { left: setup.width(), player: 0, chance, broken, ..*self };
        Ok(runtime::rules(Box::new(start), traits))
    }
}

fn catalog() -> Catalog {
    Catalog::new().with(Heap::default())
}

fn spec(text: &str) -> GameSpec {
    catalog().spec(text).unwrap()
}

fn csv(report: &dyn Report) -> String {
    report.table().render(Format::Csv)
}

#[test]
fn an_added_game_gets_every_command() -> gamesize::Result {
    let (game, context) = (spec("My:Heap:10"), &Context::new());
    assert!(
        csv(&games(&games::Request::new(catalog()), context)?)
            .contains("my:heap,A heap,my:heap:10")
    );
    assert_eq!(perft(&perft::Request::new(game.clone(), 5), context)?.by_depth[4], (5, 32));
    // The games are counted by Fibonacci's numbers, and multiples of three are lost.
    assert!(
        csv(&count(&count::Request::new(game.clone()), context)?).contains("tree_size,89,exact")
    );
    assert_eq!(solve(&solve::Request::new(game.clone()), context)?.solved.best_moves, ["0"]);
    assert_eq!(
        solve(&solve::Request::new(spec("my:heap:9")), context)?.solved.winner,
        Some(Side::Second)
    );
    assert_eq!(
        graph(&graph::Request::new(game.clone()), context, |graph| graph.pictures().len())?,
        1
    );
    assert_eq!(
        search(&search::Request::new(game.clone()), context)?.runs[0]
            .result
            .as_ref()
            .unwrap()
            .leaves,
        89
    );

    let mut request = compare::Request::new([Contender::from(game)]);
    request.samples = Some(2000);
    let compared = compare(&request, context)?;
    assert_eq!(compared.games[0].ours(Quantity::TreeSize).unwrap().integer, Some(89u32.into()));
    assert_eq!(compared.pictures().len(), 1);
    Ok(())
}

#[test]
fn chance_is_a_branch_that_random_play_follows_and_solvers_refuse() -> gamesize::Result {
    let (game, context) = (spec("my:heap:2,chance"), &Context::new());
    let mut request = estimate::Request::new(game.clone());
    request.samples = Some(4000);
    let estimated = estimate(&request, context)?;
    assert_eq!(estimated.figure(Quantity::TreeSize).unwrap().value.to_f64(), 2.0);
    let length = estimated.figure(Quantity::Length).unwrap().estimate.unwrap();
    assert!(length.errors_from(1.9.into()).abs() < 4.0 && length.relative_error() < 0.01);
    let refusal = solve(&solve::Request::new(game), context).unwrap_err();
    assert!(
        matches!(&refusal, Error::Usage(cause) if cause.contains("this one has chance")),
        "{refusal}"
    );
    Ok(())
}

#[test]
fn a_fault_of_the_game_comes_back_and_leaves_no_result() {
    let out = tempfile::tempdir().unwrap();
    let mut context = Context::new();
    context.out = Some(out.path().into());
    let game = || spec("my:heap,broken");
    for error in [
        perft(&perft::Request::new(game(), 9), &context).err(),
        count(&count::Request::new(game()), &context).err(),
        estimate(&estimate::Request::new(game()), &context).err(),
        compare(&compare::Request::new([game().into()]), &context).err(),
        solve(&solve::Request::new(game()), &context).err(),
        graph(&graph::Request::new(game()), &context, |_| ()).err(),
        search(&search::Request::new(game()), &context).err(),
    ] {
        assert!(
            matches!(&error, Some(Error::Game(fault)) if fault.to_string() == "two is unlucky")
        );
    }
    assert_eq!(out.path().read_dir().unwrap().count(), 0);
}

#[test]
fn names_read_back_and_their_faults_list_what_there_is() {
    for name in ["my:heap:3,chance,broken", "othello:8,empties=winner", "tictactoe:4x4,line=4"] {
        assert_eq!(spec(name).to_string(), name);
    }
    assert_eq!(spec("connect4,line=4"), spec("connect4:7x6"));
    for (name, fault) in [("nim", "breakthrough, my:heap"), ("my:heap:3x3", "as in my:heap:10")] {
        assert!(catalog().spec(name).unwrap_err().to_string().contains(fault), "{name}");
    }
}

/// Stops a job once its game has made so many moves.
struct Fuse(&'static AtomicU64, u64);

impl Progress for Fuse {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed) >= self.1
    }
}

impl Listener for Fuse {}

#[test]
fn no_work_is_done_twice_and_other_rules_are_refused() -> gamesize::Result {
    static MOVES: AtomicU64 = AtomicU64::new(0);
    let heap = |print| Heap { fingerprint: Some(print), meter: Some(&MOVES), ..Heap::default() };
    let (ours, changed) = (Catalog::new().with(heap(1)), Catalog::new().with(heap(2)));
    let request = |catalog: &Catalog| {
        let mut request = estimate::Request::new(catalog.spec("my:heap:30").unwrap());
        (request.samples, request.guide) = (Some(20_000), estimate::Guidance::None);
        request
    };
    let whole = csv(&estimate(&request(&ours), &Context::new())?);
    let all = MOVES.swap(0, Relaxed);
    let (out, mut context) = (tempfile::tempdir()?, Context::new());
    context.out = Some(out.path().into());

    let (fuse, mut brief) = (Fuse(&MOVES, all / 2), context.clone());
    brief.listener = &fuse;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let stopped = one_thread.install(|| estimate(&request(&ours), &brief));
    assert!(matches!(stopped, Err(Error::Interrupted)));
    let refusal = estimate(&request(&changed), &context).unwrap_err().to_string();
    assert!(refusal.contains("before my:heap:30 changed"), "{refusal}");
    assert_eq!(csv(&estimate(&request(&ours), &context)?), whole);
    assert!(MOVES.swap(0, Relaxed) < all + all / 4);

    for index in 0..3 {
        estimate::shard(&request(&ours), Shard::new(index, 3).unwrap(), &context)?;
    }
    let shards = merge::Request::new([out.path()]);
    let merge::Merged::Estimate(merged) = merge(&shards, &ours, &context)? else { panic!() };
    assert_eq!(csv(&*merged), whole);
    assert!(MOVES.load(Relaxed) < all + all / 4);
    assert_eq!(merge::games(&shards)?.0, ["my:heap:30"]);
    let refusal = merge(&shards, &changed, &context).unwrap_err().to_string();
    assert!(refusal.contains("my:heap:30 has changed"), "{refusal}");
    assert!(merge(&shards, &Catalog::new(), &context).is_err());
    Ok(())
}
