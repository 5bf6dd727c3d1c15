//! `v1` and so on are saves as each format first wrote them. They are never edited.

use doorwalker::content::*;
use doorwalker_engine::profile::{Standing, VERSION};
use doorwalker_engine::rules::Loss;

use super::*;

#[test]
fn a_save_of_every_format_opens() {
    for version in 1..=VERSION {
        let folder = Folder::of_format(version);
        let mut profile = folder.open();
        assert_eq!(profile.take_messages(), []);
        let progress = profile.progress();
        assert_eq!(
            (
                progress.world(&TABLES, WORLD).runs,
                progress.world(&TABLES, WORLD).wins,
                progress.open_fracture(&TABLES, WORLD)
            ),
            (2, 1, 1)
        );
        assert_eq!(
            (progress.standing(&TABLES, FeatId::FirstSteps.into()), progress.fragments(&TABLES)),
            (Standing::Earned(5), 57)
        );
        assert_eq!(progress.active_blessings(&TABLES), [BlessingId::ThickSkin.into()]);
        assert!(
            progress.notice_dismissed
                && progress.lock_on(&TABLES, WorldId::Answers.into()).is_none()
        );
        assert_eq!(
            [1, 2].map(|number| profile
                .past_run(number)
                .map(|run| (run.summary.loss(), run.summary.is_won()))),
            [Some((Some(Loss::Hp), false)), Some((None, true))]
        );
        for number in [1, 2] {
            let run = profile.past_run(number).unwrap();
            assert!(run.play_back(&TABLES, |_, _| {}).is_ok());
            assert_eq!(run.is_intact(), (version > 1).then_some(true));
        }

        let mut session = profile.resume().unwrap();
        assert_eq!((profile.take_messages(), session.actions().len()), (vec![], 14));
        assert_eq!((session.view().world(), session.view().turn()), (WORLD, 3));
        while act(&mut profile, &mut session).is_none() {}
        assert_eq!(profile.close(), []);
        assert_eq!(folder.open().progress().last_run(), 3);
    }
}

/// Whatever has since become of the Walk's content, they go on with their place, their cards and their HP.
#[test]
fn the_walks_that_were_first_saved_resume() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/walks");
    for (file, expected) in
        [("packing", (true, 1, 11, 2, 12)), ("second-world", (false, 2, 13, 3, 7))]
    {
        let folder = Folder::new();
        fs::copy(fixtures.join(format!("{file}.json")), folder.file("run.json")).unwrap();
        let mut profile = folder.open();
        let mut session = profile.resume().unwrap();
        let view = session.view();
        let cards = [view.walk_deck().len(), view.keepsakes().len()];
        let found =
            (view.is_between_worlds(), view.stage(), cards[0], cards[1], view.meter(Meter::Hp));
        assert_eq!(found, expected, "{file}");
        while act(&mut profile, &mut session).is_none() {}
        assert_eq!(profile.progress().last_run(), 1);
    }
}
