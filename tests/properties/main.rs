//! What holds for every run of any content, checked on seeded random play of the shipped worlds and of invented ones.
//! `INVENTED=100..2000` tries other invented worlds than the usual few.

mod forecasts;
mod invented;
mod rules;
mod saves;
mod secrets;
#[path = "../../codegen/tests/support/mod.rs"]
#[expect(dead_code)]
mod support;
#[path = "../../engine/tests/rules/twins.rs"]
#[expect(dead_code)]
mod twins;
mod words;

use std::sync::LazyLock;

use doorwalker::content::*;
use doorwalker_engine::rules::{Action, Entry, Rng, Run, Setup};
use doorwalker_engine::sim::{Appraisal, Policy};

const SEEDS: u64 = 12;
const INVENTED: &str = "0..24";

/// The actions of one run, and how it was set up.
struct Game {
    name: String,
    setup: Setup,
    actions: Vec<Action>,
}

/// One action of a game, and what it told.
struct Step<'a> {
    setup: &'a Setup,
    /// Names it in a failure.
    at: String,
    before: &'a Run,
    action: Action,
    after: &'a Run,
    log: &'a [Entry],
}

static GAMES: LazyLock<Vec<Game>> =
    LazyLock::new(|| shipped().chain(walks()).chain(invented()).collect());

/// Sensible moves are mixed in, since random play alone seldom earns a reward.
fn shipped() -> impl Iterator<Item = Game> {
    TABLES.single_worlds().flat_map(|world| {
        let appraisal = Appraisal::of(&TABLES, world);
        (0..SEEDS).map(move |seed| {
            let blessings = TABLES
                .all::<BlessingRef>()
                .filter(|one| one.index() as u64 % SEEDS == seed)
                .collect();
            let setup =
                Setup { fracture: seed as u8 % 6, blessings, ..Setup::new(&TABLES, world, seed) };
            Game::played(TABLES.id(world), setup, 500, |run, rng| {
                let policy =
                    if rng.below(4) <= seed as usize % 4 { Policy::Random } else { Policy::Greedy };
                policy.choose(run.view(), &appraisal, rng)
            })
        })
    })
}

/// One for each traveller, played well enough to pass some Doors, and carelessly between them.
fn walks() -> impl Iterator<Item = Game> {
    TABLES.all::<TravellerRef>().map(|traveller| {
        let setup = Setup::walk(&TABLES, traveller, 1 + traveller.index() as u64).unwrap();
        let appraisal = Appraisal::for_setup(&setup);
        Game::played(TABLES.id(traveller), setup, 400, |run, rng| {
            let policy =
                if run.view().is_between_worlds() { Policy::Random } else { Policy::Greedy };
            policy.choose(run.view(), &appraisal, rng)
        })
    })
}

fn invented() -> impl Iterator<Item = Game> {
    let range = std::env::var("INVENTED").unwrap_or(INVENTED.to_owned());
    let (first, end) = range.split_once("..").expect("INVENTED is a range");
    let project = support::Project::new("invented");
    (first.parse().unwrap()..end.parse().unwrap()).flat_map(move |number| {
        let tables = invented::write_world(&project.root, number).tables.unwrap();
        let hand: Vec<_> =
            invented::PLAYER_CARDS.iter().filter_map(|id| tables.find_template(id)).collect();
        (0..2).map(move |seed| {
            let setup = Setup {
                hand: hand.clone(),
                ..Setup::new(tables, tables.find("harbour").unwrap(), seed)
            };
            Game::played(&format!("invented world {number}"), setup, 40, |run, rng| {
                run.view().actions().get(rng.below(run.view().actions().len()))
            })
        })
    })
}

impl Game {
    fn played(
        world: &str,
        setup: Setup,
        most: usize,
        choose: impl Fn(&Run, &mut Rng) -> Option<Action>,
    ) -> Self {
        let (mut run, mut rng) = (Run::new(&setup, &mut ()), Rng::new(setup.seed));
        let next = || choose(&run, &mut rng).inspect(|&action| run.apply(action, &mut ()).unwrap());
        let actions = std::iter::from_fn(next).take(most).collect();
        Self { name: format!("{world}, seed {}", setup.seed), setup, actions }
    }
}

fn for_each_step(mut check: impl FnMut(Step)) {
    for Game { name, setup, actions } in &*GAMES {
        let mut run = Run::new(setup, &mut ());
        for (number, &action) in actions.iter().enumerate() {
            let (before, mut log) = (run.clone(), Vec::new());
            run.apply(action, &mut log).unwrap();
            let at = format!("{name}, action {number}, {action:?}");
            check(Step { setup, at, before: &before, action, after: &run, log: &log });
        }
    }
}
