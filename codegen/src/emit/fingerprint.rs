//! One number for all that can alter the course of a run, by which a replay knows that the content has changed.

use crate::resolve::{Content, Table};
use crate::shape::{Digest, Shape};

pub fn of(content: &Content) -> u64 {
    let mut digest = Digest::default();
    add(&content.cards, Shape::digest, &mut digest);
    add(&content.pools, Shape::digest, &mut digest);
    add(&content.keywords, Shape::digest, &mut digest);
    add(&content.decks, Shape::digest, &mut digest);
    add(&content.blessings, |blessing, digest| blessing.effect.digest(digest), &mut digest);
    let rules_of_world = |world: &crate::model::World, digest: &mut Digest| {
        world.threat.digest(digest);
        world.acts.digest(digest);
        world.start_light.digest(digest);
        world.start_heat.digest(digest);
        world.on_end_of_turn_passive.digest(digest);
        world.meta.get().iter().for_each(|meta| meta.fractures.digest(digest));
    };
    add(&content.worlds, rules_of_world, &mut digest);
    digest.hash()
}

fn add<T>(table: &Table<T>, rules_of: fn(&T, &mut Digest), digest: &mut Digest) {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(entry, _)| &entry.id);
    for (entry, def) in entries {
        digest.word(&entry.id);
        rules_of(def, digest);
    }
}
