//! The model of a player that `docs/progress.md` describes, against the real feats and prices.

use doorwalker_engine::profile::{Progress, Summary, WalkSummary};
use doorwalker_engine::rules::{CardStats, Loss, Outcome, RunStats};

use super::*;

const HOURS: u32 = 20;

#[derive(Default)]
struct Player {
    progress: Progress,
    single_runs: u32,
    walks: u32,
    earned: u32,
}

/// A middling run through so many worlds.
fn typical(worlds: u32, won: bool) -> Summary {
    let lost = Outcome::Lost { loss: Loss::Hp, by: None };
    Summary {
        outcome: Some(if won { Outcome::Won { by: None } } else { lost }),
        turns: 15 * worlds,
        act: 3,
        hp: if won { 6 } else { 0 },
        cards_played: 60 * worlds,
        damage_taken: 12 * worlds,
        hazards_cleared: 22 * worlds,
        hazards_discarded: 9 * worlds,
        walk: None,
    }
}

impl Player {
    fn play_a_world(&mut self) {
        let progress = &self.progress;
        let open =
            TABLES.single_worlds().filter(|&world| progress.lock_on(&TABLES, world).is_none());
        let world = open.min_by_key(|&world| progress.world(&TABLES, world).wins).unwrap();
        let won = self.single_runs.is_multiple_of(2);
        self.single_runs += 1;

        let dealt = TABLES[world].acts.iter().flat_map(|act| act.cards).map(|entry| entry.template);
        let mut stats = RunStats::default();
        for hazard in dealt.chain([TABLES.built_in.door]) {
            let comes_last = [TABLES.built_in.walker, TABLES.built_in.door].contains(&hazard);
            if won || !comes_last {
                let counts = CardStats { met: 1, cleared: (TABLES[hazard].cost < 10).into() };
                stats.cards.insert(TABLES.id(hazard).to_owned(), counts);
            }
        }
        self.finish(&progress.setup(&TABLES, world, 0, u8::MAX), &typical(1, won), &stats);
    }

    fn walk(&mut self) {
        let travellers = self.travellers();
        let traveller = travellers[self.walks as usize / 3 % travellers.len()];
        let walkers_cleared = (self.walks % 3) as u8;
        let stage = walkers_cleared + 2;
        self.walks += 1;

        let keepsakes = stage + walkers_cleared;
        let walk = Some(WalkSummary { stage, walkers_cleared, keepsakes, score: 0 });
        let setup = self.progress.walk(&TABLES, traveller, 0, u8::MAX).unwrap();
        let summary = Summary { walk, ..typical(stage.into(), stage == 4) };
        self.finish(&setup, &summary, &RunStats::default());
    }

    fn finish(&mut self, setup: &Setup, summary: &Summary, stats: &RunStats) {
        let feats = self.progress.record(setup, summary, stats);
        self.earned += feats.iter().map(|&feat| u32::from(TABLES[feat].fragments)).sum::<u32>();
        let mut by_price = Vec::from_iter(TABLES.all::<BlessingRef>());
        by_price.sort_by_key(|&blessing| TABLES[blessing].cost);
        by_price.into_iter().for_each(|blessing| _ = self.progress.buy(&TABLES, blessing));
    }

    fn travellers(&self) -> Vec<TravellerRef> {
        let is_open = |&one: &TravellerRef| self.progress.lock_on_traveller(&TABLES, one).is_none();
        TABLES.all().filter(is_open).collect()
    }

    /// The names of the worlds, blessings and travellers that are open.
    fn belongings(&self) -> Vec<&'static str> {
        let owned = TABLES.all::<BlessingRef>().filter(|&one| self.progress.owns(&TABLES, one));
        let travellers = self.travellers().into_iter().map(|one| TABLES[one].name);
        owned.map(|one| TABLES[one].name).chain(travellers).collect()
    }

    fn levels(&self) -> u8 {
        TABLES.all::<WorldRef>().map(|world| self.progress.open_fracture(&TABLES, world)).sum()
    }
}

struct Hour {
    earned: u32,
    opened: Vec<&'static str>,
    levels: u8,
}

fn hours(has_a_walk: fn(u32) -> bool) -> Vec<Hour> {
    let mut player = Player::default();
    let hour = |hour| {
        let (earned, before, levels) = (player.earned, player.belongings(), player.levels());
        if has_a_walk(hour) {
            player.walk();
            player.play_a_world();
        } else {
            (0..6).for_each(|_| player.play_a_world());
        }
        let mut opened = player.belongings();
        opened.retain(|name| !before.contains(name));
        Hour { earned: player.earned - earned, opened, levels: player.levels() - levels }
    };
    (1..=HOURS).map(hour).collect()
}

#[test]
fn a_typical_first_win_pays_25() {
    let mut player = Player::default();
    player.play_a_world();
    assert_eq!(player.earned, 25);
}

#[test]
fn each_hour_opens_a_world_a_blessing_or_a_traveller_as_the_manual_says() {
    let hours = hours(|hour| hour.is_multiple_of(2));
    let row = |(number, hour): (u32, &Hour)| {
        format!("| {number} | {} | {} | {} |", hour.earned, hour.levels, hour.opened.join(", "))
    };
    let rows = Vec::from_iter((1..).zip(&hours).map(row));
    let table = rows.join("\n");
    assert!(hours.iter().all(|hour| !hour.opened.is_empty()), "\n{table}");
    let manual = include_str!("../../docs/progress.md");
    assert!(rows.iter().all(|row| manual.contains(row)), "the manual should say:\n{table}");
}

#[test]
fn a_player_who_always_or_never_walks_opens_at_least_a_level_in_each_hour() {
    let habits: [fn(u32) -> bool; 2] = [|hour| hour > 1, |_| false];
    for habit in habits {
        let is_barren = |(_, hour): &(u32, Hour)| hour.opened.is_empty() && hour.levels == 0;
        let barren = (1..).zip(hours(habit)).filter(is_barren).map(|(number, _)| number);
        assert_eq!(Vec::from_iter(barren), [0; 0]);
    }
}
