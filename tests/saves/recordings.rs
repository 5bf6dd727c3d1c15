//! Runs that 0.1.0 recorded, one to a line in `recordings/`. Each must replay to the same ending in every later release.

use std::collections::BTreeSet;

use doorwalker_engine::profile::{Recording, decode};

use super::*;

#[test]
fn every_run_of_the_first_release_ends_as_it_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/recordings");
    let renames = Renames::of(&TABLES);
    let (mut worlds, mut levels, mut blessings) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        for (line, number) in fs::read_to_string(&file).unwrap().lines().zip(1..) {
            let recording: Recording = decode(line, &renames).unwrap();
            let played = recording.play_back(&TABLES, |_, _| {});
            let session = played.unwrap_or_else(|why| panic!("{}:{number}: {why}", file.display()));
            assert_eq!(Recording::of(&session).summary, recording.summary);
            worlds.insert(recording.setup.world);
            levels.insert(recording.setup.fracture);
            blessings.extend(recording.setup.blessings);
        }
    }
    assert_eq!((worlds.len(), levels.len(), blessings.len()), (12, 6, 11));
}
