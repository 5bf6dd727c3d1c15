//! Answers as a whole. Its scenarios.json tests its cards.

use doorwalker::content::*;
use doorwalker_engine::rules::Outcome;

use crate::scene::{self, Scene};

const WORLD: WorldRef = WorldId::Answers.to_ref();

#[test]
fn it_has_its_cards_and_acts() {
    let hazards = TABLES.templates_of(Some(WORLD)).filter(|card| card.is_hazard()).count();
    assert_eq!(
        (hazards, TABLES.templates_of(Some(WORLD)).count() - hazards, TABLES[WORLD].threat),
        (14, 7, HazardId::Destiny.into())
    );
    let sizes: Vec<u8> =
        scene::acts(WORLD).iter().map(|act| act.iter().map(|(_, copies)| copies).sum()).collect();
    assert_eq!(sizes, [8, 6, 9]);
}

#[test]
fn the_walker_and_the_door_work_as_in_every_world() {
    for world in TABLES.single_worlds() {
        let mut scene = Scene::new(world, &["The Walker", "Sprint", "Explore", "Explore"], &[]);
        scene.discard("The Walker").play("Sprint").play("Explore").play("Explore");
        let by = Some(Template::Hazard(TABLES.built_in.door));
        assert_eq!(scene.view().outcome(), Some(Outcome::Won { by }));
    }
}
