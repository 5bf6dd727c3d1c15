//! The Transit Authority: rerouting, through both decks.

use doorwalker::content::*;
use doorwalker_engine::rules::{Action, Ask, Cause, Entry, Event, Meter, Move, Session, Setup};
use doorwalker_engine::sim::{Policy, Table};

use crate::scene::{self, Scene};

const WORLD: WorldRef = WorldId::TransitAuthority.to_ref();
const REASSIGNMENT: &str = "Platform Reassignment";

fn holding(hand: &[&str]) -> Scene {
    Scene::new(WORLD, hand, &["The Walker"])
}

#[test]
fn it_has_its_cards_keywords_and_acts() {
    let (hazards, rewards): (Vec<_>, Vec<_>) =
        TABLES.templates_of(Some(WORLD)).partition(|card| card.is_hazard());
    assert_eq!(
        (hazards.len(), rewards.len(), TABLES[WORLD].threat),
        (8, 5, HazardId::EntityDetected.into())
    );
    let mut keywords = TABLES.templates_of(Some(WORLD)).flat_map(|card| card.keywords(&TABLES));
    assert!(keywords.all(|value| ["Obstructed", "Slow"].contains(&TABLES.id(value.keyword))));
    let (train, warning, suspended) =
        ("Train Arrives From Nowhere", "Do Not Board Unknown Trains", "All Departures Suspended");
    let expected = [
        vec![
            ("Service Change", 3),
            (REASSIGNMENT, 3),
            ("Ticket Invalidated", 1),
            ("Reissue Credentials", 3),
        ],
        vec![
            ("Ticket Invalidated", 2),
            (train, 3),
            (warning, 2),
            (suspended, 1),
            ("Reissue Credentials", 2),
        ],
        vec![(suspended, 2), (train, 2), (warning, 1), ("Entity Detected", 3), ("The Walker", 1)],
    ];
    assert_eq!(scene::acts(WORLD), expected);
}

#[test]
fn service_change_is_free_to_discard_and_otherwise_becomes_a_reassignment() {
    let mut scene = holding(&["Service Change", "Service Change"]);
    assert_eq!(scene.view().forecast(&[Action::Discard(0)]).unwrap().events.len(), 1);
    scene.discard("Service Change").end_turn();
    assert_eq!(
        (scene.moved(Move::Pinned), scene.moved(Move::Vanished)),
        (vec![REASSIGNMENT], vec!["Service Change"])
    );
    assert_eq!(scene.moved(Move::Drawn)[0], REASSIGNMENT);
}

#[test]
fn platform_reassignment_pins_panic_and_grants_check_the_board() {
    let mut scene = holding(&[REASSIGNMENT, REASSIGNMENT, "Explore"]);
    scene.play("Explore").choose(REASSIGNMENT).end_turn();
    assert_eq!(
        (scene.moved(Move::Gained), scene.moved(Move::Pinned)),
        (vec!["Check the Board"], vec!["Panic"])
    );
    assert_eq!(scene.moved(Move::Drawn)[..2], ["The Walker", "Panic"]);
}

#[test]
fn ticket_invalidated_snatches_unless_credentials_brace_against_it() {
    let mut exposed = holding(&["Ticket Invalidated"]);
    exposed.end_turn();
    assert_eq!((exposed.moved(Move::Snatched), exposed.meter(Meter::Hp)), (vec!["Med Kit"], 10));
    let mut braced = holding(&["Ticket Invalidated", "Temporary Credentials"]);
    assert_eq!(braced.play("Temporary Credentials").meter(Meter::Brace), 1);
    braced.end_turn();
    assert_eq!(
        (braced.moved(Move::Snatched).len(), braced.meter(Meter::Brace), braced.meter(Meter::Hp)),
        (0, 0, 10)
    );
}

#[test]
fn the_train_forces_a_transfer_and_brings_the_suspension() {
    let mut scene = holding(&["Train Arrives From Nowhere", "Explore"]);
    scene.end_turn();
    assert_eq!(
        (scene.moved(Move::Discarded), scene.moved(Move::Pinned)),
        (vec!["Explore"], vec!["All Departures Suspended"])
    );
    assert_eq!(scene.moved(Move::Drawn)[..2], ["Med Kit", "All Departures Suspended"]);
}

#[test]
fn a_warning_pays_when_cleared_and_costs_when_discarded() {
    let warning = "Do Not Board Unknown Trains";
    let mut scene = holding(&[warning, "Express Transfer"]);
    assert_eq!(scene.play("Express Transfer").moved(Move::Gained), ["Express Transfer"]);
    assert_eq!(holding(&[warning]).discard(warning).moved(Move::Pinned), ["Panic"]);
}

#[test]
fn reissue_credentials_offers_three_tools_and_grants_one() {
    let reissue = "Reissue Credentials";
    let mut scene = holding(&[reissue, "Explore", "Explore", "Explore"]);
    scene.play("Explore").play("Explore").play("Explore");
    let Ask::Boon { offer, left: 1, .. } = scene.view().question().unwrap().ask.clone() else {
        panic!("no offer")
    };
    assert!(
        offer.len() == 3
            && offer.iter().all(|card| PoolId::PoolReissuedCredentials.def().cards.contains(card))
    );
    assert_eq!(scene.act(Action::Choose(2)).moved(Move::Received), [TABLES.id(offer[2])]);
    assert_eq!(holding(&[reissue]).discard(reissue).moved(Move::Pinned), ["Service Change"]);
    assert_eq!(holding(&[reissue]).end_turn().moved(Move::Pinned), [REASSIGNMENT]);
}

#[test]
fn entity_detected_chains_until_its_copies_are_exiled() {
    let entity = "Entity Detected";
    let mut scene = holding(&[entity, "Explore", "Check the Board"]);
    assert_eq!(scene.play("Explore").play("Check the Board").moved(Move::Exiled), [entity]);
    scene.end_turn().end_turn();
    assert_eq!(scene.moved(Move::Pinned).iter().filter(|&&card| card == entity).count(), 4);
    assert_eq!(scene.meter(Meter::Hp), 4);
}

#[test]
fn reassignment_never_locks_a_player_out_of_the_reward_kit() {
    // Even one who only discards meets Reissue Credentials, and gets past act 1.
    let table = Table::new(Setup::new(&TABLES, WORLD, 0), Policy::Discard);
    for seed in 0..50 {
        let mut log = Vec::new();
        let run = table.play(seed, &mut log, |_| ());
        assert!(
            run.view().act() > 1
                && scene::moved(&log, Move::Drawn).any(|card| card == "Reissue Credentials"),
            "seed {seed}"
        );
    }
}

#[test]
fn a_seeded_run_shows_the_identity_of_each_act() {
    let mut session = Session::new(Setup::new(&TABLES, WORLD, 1));
    let mut acts: [Vec<Entry>; 3] = Default::default();
    let mut hp_entering_act_two = None;
    Table::new(Setup::new(&TABLES, WORLD, 1), Policy::Random).play(1, &mut (), |action| {
        let act = session.view().act();
        acts[usize::from(act - 1)].extend(session.apply(action).unwrap());
        if session.view().act() == 2 {
            hp_entering_act_two.get_or_insert(session.view().meter(Meter::Hp));
        }
    });
    let by_hooks = |act: usize, wanted: Move, hazard: bool| {
        let hooked = acts[act - 1].iter().filter(|entry| matches!(entry.cause, Cause::Hook(..)));
        hooked.filter(|entry| matches!(entry.event, Event::Moved { card, how } if how == wanted && card.hazard == hazard)).count()
    };
    assert!(by_hooks(1, Move::Pinned, false) > 0 && hp_entering_act_two >= Some(5));
    assert!(by_hooks(2, Move::Discarded, false) > 0 && by_hooks(2, Move::Pinned, true) > 0);
    assert!(
        scene::moved(&acts[2], Move::Pinned).filter(|&card| card == "Entity Detected").count() >= 2
    );
}

#[test]
fn its_cards_use_only_the_effects_of_rerouting() {
    for card in TABLES.templates_of(Some(WORLD)) {
        for effect in find_all::<Effect>(card.def(&TABLES)) {
            let kind = format!("{effect:?}");
            let kind = kind.split(' ').next().unwrap();
            let allowed = "Create AddThreatToWorldDeck DiscardThenDraw Draw Change OfferBoon DealProgress \
                           ExileTopWorldCards DestroySelf Modal Sequence None";
            assert!(allowed.split(' ').any(|allowed| allowed == kind), "{card:?} uses {kind}");
        }
        if let Template::Hazard(hazard) = card {
            assert_eq!(TABLES[hazard].hook(Hook::Draw), &Effect::None);
        }
    }
    assert!(
        TABLES
            .templates_of(Some(WORLD))
            .flat_map(|card| doorwalker_engine::wording::named_keywords(&TABLES, card))
            .all(|keyword| !matches!(TABLES.id(keyword), "Concealed" | "Spore"))
    );
}
