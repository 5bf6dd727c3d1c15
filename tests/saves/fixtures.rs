//! `v1` and so on are saves as each format first wrote them. They are never edited.

use doorwalker::content::{BlessingId, FeatId};
use doorwalker::profile::{Ending, Standing, VERSION};

use super::*;

#[test]
fn a_save_of_every_format_opens() {
    for version in 1..=VERSION {
        let (fixture, folder) = (
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/v{version}")),
            Folder::new(),
        );
        fs::create_dir(folder.file("runs")).unwrap();
        for file in ["profile.json", "run.json", "runs/000001.json", "runs/000002.json"] {
            fs::copy(fixture.join(file), folder.file(file)).unwrap();
        }
        let mut profile = folder.open();
        assert_eq!(profile.take_messages(), []);
        let progress = profile.progress();
        assert_eq!(
            (progress.world(WORLD).runs, progress.world(WORLD).wins, progress.open_fracture(WORLD)),
            (2, 1, 1)
        );
        assert_eq!(
            (progress.standing(FeatId::FirstSteps), progress.fragments()),
            (Standing::Earned(5), 57)
        );
        assert_eq!(progress.active_blessings(), [BlessingId::ThickSkin]);
        assert!(progress.notice_dismissed && progress.lock_on(WorldId::Answers).is_none());
        assert_eq!(
            [1, 2].map(|number| profile.past_run(number).unwrap().summary.ending),
            [Ending::Hp, Ending::Won]
        );

        let mut session = profile.resume().unwrap();
        assert_eq!((session.view().world(), session.view().turn()), (WORLD, 3));
        while act(&mut profile, &mut session).is_none() {}
        assert_eq!(profile.close(), []);
        assert_eq!(folder.open().progress().last_run(), 3);
    }
}
