//! What moves on the table, frame by frame: chains, bosses, the Door, the weather, and that nothing flashes.

use std::sync::LazyLock;

use doorwalker::content::*;
use doorwalker_engine::rules::{Action, Entry, Event, Move, Rng, Session, Setup, View};
use doorwalker_engine::sim::{Appraisal, Policy};
use doorwalker_engine::wording::Text;
use doorwalker_game::platform::Content;
use doorwalker_game::ui::draw::{Mark, Point, Shape, Style};
use doorwalker_game::ui::kit::{Cue, Display, Id, Input, Key, Request};
use doorwalker_game::ui::state::Motion;
use serde_json::json;

use crate::driver::{Driver, setup};
use crate::language::{compile, seated_at};
use crate::phone::{SIDEWAYS, UPRIGHT};
use crate::tour::moment;

pub const FRAME: f32 = 1.0 / 30.0;
const DESK: Display = Display { density: 0.625, ..Display::window(800, 450) };

/// The harbour, whose average hazard costs 7.4, with cards that set off chains.
static CHAINS: LazyLock<Content> = LazyLock::new(|| {
    compile("screens-chains", |world| {
        let hit = |amount: u8| json!({ "kind": "Hit", "on": "hand.hazards()", "amount": amount });
        let repeat = |times: u8, effect| json!({ "kind": "Repeat", "times": times, "do": effect });
        let sting = json!({ "kind": "Sequence", "steps": [
            { "kind": "Damage", "amount": 1 }, { "kind": "Heal", "amount": 1 }] });
        let offer = json!({ "kind": "OfferBoon", "setId": "pool-stores", "setName": "Flotsam", "offeredCount": 2, "chooseCount": 1 });
        let cards = &mut world["cardTemplates"];
        for (name, effect) in [
            ("Sweep", hit(3)),
            ("Gale", hit(30)),
            ("Trawl", json!({ "kind": "Sequence", "steps": [hit(3), offer] })),
            ("Hail", repeat(4, repeat(10, hit(1)))),
            ("Nettles", repeat(12, sting)),
        ] {
            cards[name] = json!({ "extends": "Shout", "name": name, "effect": effect });
        }
        cards["Reef"] = json!({ "extends": "Rising Tide", "name": "Reef", "cost": 99, "triggers": [
            { "when": "hazardHit", "do": { "kind": "Change", "counter": "tide", "by": "-tide - tide" } }] });
    })
});

/// With a card in hand, six of a hazard, and the two that the harbour deals.
pub fn about_to_play(card: &str, hazard: &str) -> (Driver, Action) {
    let driver = seated_at(*CHAINS, (1280, 720), &[&[card][..], &[hazard; 6]].concat());
    let action = Action::Play(driver.place_of(card) as u8);
    (driver, action)
}

/// A bot's run, just before the first action of which an entry is `wanted`.
fn just_before(setup: Setup, wanted: impl Fn(&Session, &Entry) -> bool) -> (Session, Action) {
    let (appraisal, mut rng) = (Appraisal::for_setup(&setup), Rng::new(0));
    let found = (0..200).find_map(|seed| {
        let mut session = Session::new(Setup { seed, ..setup.clone() });
        loop {
            let action = Policy::Greedy.choose(session.view(), &appraisal, &mut rng)?;
            let before = session.clone();
            session.apply(action).ok()?;
            if session.log()[before.log().len()..].iter().any(|entry| wanted(&session, entry)) {
                return Some((before, action));
            }
        }
    });
    found.expect("the bot comes to it")
}

fn walk() -> Setup {
    Setup::walk(&TABLES, TABLES.all().next().unwrap(), 0).unwrap()
}

/// Just before that phase of a boss, counted back from the last, moves so.
pub fn boss(phase_from_last: usize, wanted: Move) -> (Session, Action) {
    just_before(walk(), |session, entry| {
        let phase = session.view().boss_phases().iter().nth_back(phase_from_last);
        matches!(entry.event, Event::Moved { card, how }
            if how == wanted && phase.is_some_and(|&phase| card.template == Some(phase.into())))
    })
}

pub fn winning() -> (Session, Action) {
    just_before(
        setup("night-ferry", 0, &[]),
        |_, entry| matches!(entry.event, Event::Ended { outcome } if outcome.is_win()),
    )
}

pub fn begin(driver: &mut Driver, motion: Motion, action: Action) {
    driver.app.game.settings.motion = motion;
    driver.app.take_requests();
    driver.app.game.act(action);
}

/// Runs frames until all is still, and returns each cue with its frame and its pitch.
fn film(driver: &mut Driver, name: &str, mut watch: impl FnMut(&Driver)) -> Vec<(u32, Cue, u8)> {
    let mut heard = Vec::new();
    for frame in 0..300 {
        driver.app.frame(FRAME);
        assert_eq!(driver.app.ui.flaws(), [] as [String; 0], "{name}");
        if frame % 6 == 2 {
            driver.keep(&format!("{name}-{frame:03}"));
        }
        if frame % 30 == 25 {
            assert!(driver.draw_calls() <= 10, "{name}");
        }
        watch(driver);
        heard.extend(driver.app.take_requests().into_iter().filter_map(|request| match request {
            Request::Play(cue, semitones) => Some((frame, cue, semitones)),
            _ => None,
        }));
        if !driver.app.ui.is_moving() {
            return heard;
        }
    }
    panic!("{name} is still moving after 10 seconds");
}

fn is_titled(driver: &Driver, words: impl Into<Text>) -> bool {
    driver.times_set(words, Style::title(16.0)) > 0
}

fn on_each_display(session: &Session, mut check: impl FnMut(&mut Driver)) {
    for display in [DESK, UPRIGHT, SIDEWAYS] {
        let mut driver = Driver::on(display);
        driver.sit(session.clone());
        check(&mut driver);
    }
}

#[test]
fn a_chain_climbs_quickens_and_counts_up() {
    for display in [DESK, UPRIGHT, SIDEWAYS] {
        let (mut driver, sweep) = about_to_play("Sweep", "Warm Egg");
        driver.hold(display);
        begin(&mut driver, Motion::Normal, sweep);
        let mut shown = Vec::new();
        let heard = film(&mut driver, "chain", |driver| {
            shown.extend((1..=6).find(|count| is_titled(driver, format!("{count} cleared"))));
        });
        let clears = Vec::from_iter(heard.iter().filter(|(_, cue, _)| *cue == Cue::Clear));
        assert_eq!(clears.len(), 6);
        assert!(clears.is_sorted_by(|one, next| one.2 < next.2), "{clears:?}");
        assert!(clears[5].0 - clears[4].0 < clears[1].0 - clears[0].0, "{clears:?}");
        shown.dedup();
        assert!(shown.is_sorted() && shown.ends_with(&[2, 3, 4, 5, 6]), "{shown:?}");
    }
}

#[test]
fn an_offer_waits_for_its_chain() {
    for (motion, waits) in [(Motion::Normal, true), (Motion::None, false)] {
        let (mut driver, trawl) = about_to_play("Trawl", "Warm Egg");
        begin(&mut driver, motion, trawl);
        let mut frames = Vec::new();
        film(&mut driver, "offer", |driver| {
            frames.push((is_titled(driver, "6 cleared"), driver.find(Id("exhibit", 0)).is_some()))
        });
        let before = &frames[..frames.iter().position(|&(_, is_open)| is_open).unwrap()];
        assert_eq!(before.iter().any(|&(is_counted, _)| is_counted), waits);
        assert_eq!(before.is_empty(), !waits);
    }
}

#[test]
fn a_press_opens_a_waiting_offer_and_takes_no_card() {
    for inputs in [&[Input::Key(Key::Char('1'))][..], &[Input::Press, Input::Release]] {
        let (mut driver, trawl) = about_to_play("Trawl", "Warm Egg");
        driver.input(Input::PointerAt(Point::new(500.0, 360.0)));
        begin(&mut driver, Motion::Normal, trawl);
        driver.wait(0.5);
        assert!(driver.find(Id("exhibit", 0)).is_none());
        inputs.iter().for_each(|&input| driver.input(input));
        driver.wait(0.05);
        assert!(driver.find(Id("exhibit", 0)).is_some());
        driver.settle();
        assert_eq!(driver.session().actions(), [trawl]);
    }
}

/// How far End Turn's words stray across while a card is played, in pixels.
fn shaking(card: &str, motion: Motion) -> f32 {
    let (mut driver, action) = about_to_play(card, "Warm Egg");
    driver.hold(DESK);
    let button = driver.spot("End Turn");
    let plate = |driver: &Driver| {
        let mut items = driver.app.ui.list().items.iter();
        let is_plate = |mark| mark == Mark::Shape(Shape::Plate);
        items.find(|item| is_plate(item.mark) && item.rect.contains(button)).unwrap().rect.x
    };
    let (rest, mut furthest) = (plate(&driver), 0.0f32);
    begin(&mut driver, motion, action);
    film(&mut driver, card, |driver| furthest = furthest.max((plate(driver) - rest).abs()));
    furthest
}

#[test]
fn only_a_great_turn_shakes_the_table() {
    assert_eq!(shaking("Sweep", Motion::Normal), 0.0);
    assert!(shaking("Gale", Motion::Normal) > 5.0);
    assert_eq!(shaking("Gale", Motion::None), 0.0);
}

#[test]
fn the_longest_chain_is_soon_over() {
    let (mut driver, hail) = about_to_play("Hail", "Reef");
    begin(&mut driver, Motion::Normal, hail);
    assert!(driver.session().log().len() > 500);
    let heard = film(&mut driver, "hail", |_| {});
    assert!(heard.last().unwrap().0 as f32 * FRAME < 3.0);
}

#[test]
fn a_boss_enters_changes_phase_and_falls() {
    for (name, (session, action), words, cue) in [
        ("enters", boss(1, Move::Drawn), "Act 3: ", Cue::Damage),
        ("phase", boss(1, Move::Cleared), "Phase 2 of", Cue::Glass),
        ("falls", boss(0, Move::Cleared), "Overcome", Cue::Bell),
    ] {
        on_each_display(&session, |driver| {
            begin(driver, Motion::Normal, action);
            let mut shown = Vec::new();
            let heard = film(driver, name, |driver| shown.push(is_titled(driver, words)));
            assert!(!shown[0] || name == "enters", "{name} is told before it is shown");
            assert!(shown.contains(&true) && heard.iter().any(|one| one.1 == cue), "{name}");
        });
    }
}

/// How many times its size in the scene the Door is drawn.
fn door_zoom(driver: &Driver) -> f32 {
    let doors = driver.app.ui.list().items.iter().filter(|item| {
        matches!(item.mark, Mark::Picture { asset, .. } if asset.asset == TABLES.built_in.door_picture)
    });
    let ends = [Point::new(0.0, 0.0), Point::new(1.0, 0.0)];
    let zooms = doors.map(|item| ends.map(|end| item.transform.apply(end)));
    zooms.map(|[from, to]| (to - from).length()).fold(0.0, f32::max)
}

#[test]
fn a_win_goes_through_the_door_and_a_press_skips_that() {
    let (session, action) = winning();
    on_each_display(&session, |driver| {
        begin(driver, Motion::Normal, action);
        let mut nearest = 0.0f32;
        film(driver, "win", |driver| nearest = nearest.max(door_zoom(driver)));
        assert!(nearest > 4.0 && driver.app.screen() == "Ending", "{nearest}");
    });
    let mut driver = Driver::seated(session);
    begin(&mut driver, Motion::Slow, action);
    assert!((0..300).any(|_| {
        driver.app.frame(FRAME);
        door_zoom(&driver) > 1.2
    }));
    [Input::Press, Input::Release].into_iter().for_each(|input| driver.input(input));
    driver.wait(1.0);
    assert_eq!(driver.app.screen(), "Ending");
}

#[test]
fn a_walk_stops_at_the_open_door_and_then_goes_through() {
    let (session, action) = just_before(walk(), |_, entry| entry.event == Event::DoorOpened);
    on_each_display(&session, |driver| {
        let mut nearest = [0.0f32; 2];
        for (index, action) in [action, Action::Done].into_iter().enumerate() {
            begin(driver, Motion::Normal, action);
            film(driver, ["open", "through"][index], |driver| {
                nearest[index] = nearest[index].max(door_zoom(driver))
            });
            assert_eq!(is_titled(driver, "The Door is open"), index == 0);
        }
        assert!(1.0 < nearest[0] && 2.0 * nearest[0] < nearest[1], "{nearest:?}");
        assert!(door_zoom(driver) < 1.01);
    });
}

#[test]
fn every_world_has_weather_that_stops_and_none_without_animation() {
    for world in TABLES.all::<WorldRef>() {
        assert!(!TABLES[world].theme.weather.is_empty(), "{}", TABLES.id(world));
    }
    for world in TABLES.single_worlds() {
        let colour = TABLES[world].theme.weather[0].colour.rgb.to_be_bytes();
        let blows = |driver: &Driver| {
            driver.app.ui.list().items.iter().any(|item| {
                let at = item.rect.centre();
                at.length() < 2.0 && item.colours[0].0[..3] == colour[1..]
            })
        };
        let ready =
            |view: View| view.act() > 1 && view.question().is_none() && view.outcome().is_none();
        let session = moment(&Setup::new(&TABLES, world, 0), Policy::Greedy, ready).unwrap();
        for motion in [Motion::Normal, Motion::None] {
            let mut driver = Driver::seated(session.clone());
            driver.hold(DESK);
            begin(&mut driver, motion, Action::EndTurn);
            let mut blew = false;
            for frame in 0..60 {
                driver.app.frame(0.15);
                blew |= blows(&driver);
                if frame == 4 && motion == Motion::Normal {
                    driver.keep(&format!("weather-{}", TABLES.id(world)));
                }
            }
            assert_eq!(blew, motion == Motion::Normal, "{}", TABLES.id(world));
            assert!(!blows(&driver) && !driver.app.ui.is_moving());
        }
    }
}

/// Software GL pays by the pixel, so the busiest frames are held against one that draws the whole table afresh.
#[test]
fn no_moment_costs_much_more_to_draw_than_the_whole_table() {
    for (session, action) in [boss(1, Move::Drawn), boss(0, Move::Cleared), winning()] {
        let mut driver = Driver::on(DESK);
        driver.sit(session);
        let whole = driver.overdraw();
        begin(&mut driver, Motion::Normal, action);
        let mut costs = Vec::new();
        while costs.is_empty() || driver.app.ui.is_moving() {
            driver.app.frame(2.0 * FRAME);
            costs.push(driver.overdraw() / whole);
        }
        assert!(costs.iter().all(|&cost| cost < 2.0), "{costs:?}");
    }
}

#[test]
fn a_key_acts_in_the_middle_of_a_chain() {
    let (mut driver, gale) = about_to_play("Gale", "Warm Egg");
    begin(&mut driver, Motion::Slow, gale);
    driver.wait(0.6);
    driver.input(Input::Key(Key::Char('e')));
    assert_eq!(driver.view().turn(), 2);
}
