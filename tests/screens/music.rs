//! Which music is asked for, and how loud.

use doorwalker::content::TABLES;
use doorwalker_engine::rules::{Session, Setup};
use doorwalker_game::platform::sound::Sound;
use doorwalker_game::ui::kit::Id;
use doorwalker_game::ui::state::Settings;

use crate::driver::{Driver, setup};

fn track(driver: &Driver) -> Option<&'static str> {
    Sound::of(&driver.app).track.map(|track| TABLES[track].path)
}

#[test]
fn the_music_follows_the_scene_and_rises_by_act() {
    let mut driver = Driver::new((1280, 720));
    assert_eq!(track(&driver), Some("themes/shared/music.ogg"));
    for (world, act, speed) in [("night-ferry", 1, 1.0), ("answers", 3, 1.1225)] {
        let setup = Setup { act, ..setup(world, 1, &[]) };
        driver.sit(Session::new(setup));
        assert_eq!(track(&driver), Some(&*format!("themes/{world}/music.ogg")));
        assert!((Sound::of(&driver.app).speed - speed).abs() < 0.001);
    }
}

#[test]
fn music_turned_off_is_not_played_and_leaves_the_cues_as_they_were() {
    let mut driver = Driver::new((1280, 720));
    driver.click("Settings");
    (0..7).for_each(|_| driver.click(Id("Music", 1)));
    assert_eq!((driver.app.game.settings.music, track(&driver)), (0, None));
    assert_eq!(Sound::of(&driver.app).loudness, Settings::default().loudness());
}

#[test]
fn a_volume_that_was_saved_as_off_silences_the_music_too() {
    let mut driver = Driver::new((1280, 720));
    driver.app.game.settings =
        serde_json::from_str(r#"{ "volume": 0, "motion": "fast" }"#).unwrap();
    assert_eq!((driver.app.game.settings.music, track(&driver)), (7, None));
}

#[test]
fn a_walk_plays_the_music_of_the_world_whose_door_was_taken() {
    let walk = Setup::walk(&TABLES, TABLES.all().next().unwrap(), 1).unwrap();
    let mut driver = Driver::seated(Session::new(walk));
    while driver.view().is_between_worlds() {
        let action = driver.view().actions().get(0).unwrap();
        driver.app.game.act(action);
    }
    let world = TABLES.id(driver.view().world());
    assert_ne!(world, "walk");
    assert_eq!(track(&driver), Some(&*format!("themes/{world}/music.ogg")));
}
