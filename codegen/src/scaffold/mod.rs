//! Writes a new world that builds and plays, beside whatever worlds there are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use crate::check::identity;
use crate::diagnostic::Report;
use crate::media::stand_in::stand_in;
use crate::model::{AssetRole, Card};
use crate::names::{is_file_id, variant_name, words_joined};
use crate::project::theme_folder;
use crate::read::Reader;
use crate::resolve::Content;
use crate::shape::Ids;
use crate::source::Span;
use crate::{compile, lower};

const LONGEST_ID: usize = 40;
const CARDS: [&str; 7] = ["rubble", "locker", "pursuer", "crowbar", "bandage", "boss", "keepsake"];
/// Those that share another's picture.
const MORE_CARDS: [&str; 2] = ["boss-roused", "pebble"];

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "a world's id is up to {LONGEST_ID} lower-case letters, digits and single hyphens, such as `salt-flats`"
    )]
    BadId,
    #[error("`{0}` is taken; choose another id")]
    Taken(String),
    #[error("there is no content/ in {}", .0.display())]
    NoProject(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

/// Returns the two folders that it made. If it fails, it leaves nothing behind.
pub fn new_world(root: &Path, id: &str, cache: Option<&Path>) -> Result<[String; 2], Refusal> {
    if !is_file_id(id) || id.len() > LONGEST_ID {
        return Err(Refusal::BadId);
    }
    let folders = [format!("content/worlds/{id}/"), theme_folder(Some(id))];
    if let Some(taken) =
        folders.iter().find(|folder| root.join(folder.trim_end_matches('/')).exists())
    {
        return Err(Refusal::Taken(taken.clone()));
    }
    let crate::Compilation { content, mut report, .. } = compile(root, cache);
    let content = content.ok_or_else(|| Refusal::NoProject(root.to_owned()))?;
    check_ids_are_free(&content, id)?;
    for (path, bytes) in files(&content, &mut report, id, &folders) {
        let path = root.join(path);
        if let Err(cause) =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes))
        {
            folders.iter().for_each(|folder| _ = fs::remove_dir_all(root.join(folder)));
            return Err(Refusal::Write { path, cause });
        }
    }
    Ok(folders)
}

/// An id as a file name that is safe on every system: `fog-bank`.
pub fn file_stem(id: &str) -> String {
    words_joined(variant_name(id).trim_matches('_'), '-')
}

/// Ids are global, and clash when their Rust names do.
fn check_ids_are_free(content: &Content, id: &str) -> Result<(), Refusal> {
    let mut wanted: HashSet<String> =
        CARDS.iter().chain(&MORE_CARDS).map(|card| variant_name(&format!("{id}-{card}"))).collect();
    wanted.extend(assets(id).iter().map(|(key, ..)| variant_name(key)));
    wanted.extend(
        [format!("pool-{id}-locker"), format!("{id}-first-win")].map(|id| variant_name(&id)),
    );
    let mut others = content
        .cards
        .ids()
        .chain(content.assets.ids())
        .chain(content.pools.ids())
        .chain(content.feats.ids());
    let taken = content.worlds.ids().find(|world| variant_name(world) == variant_name(id));
    taken
        .or_else(|| others.find(|other| wanted.contains(&variant_name(other))))
        .map_or(Ok(()), |taken| Err(Refusal::Taken(taken.to_owned())))
}

/// Key, file and role.
fn assets(id: &str) -> Vec<(String, String, AssetRole)> {
    let base = [
        ("bg", "backdrop", AssetRole::Backdrop),
        ("overlay", "overlay", AssetRole::Overlay),
        ("cardfront", "cardfront", AssetRole::Cardfront),
    ];
    let base = base.map(|(key, file, role)| (format!("{id}-{key}"), format!("{file}.webp"), role));
    base.into_iter()
        .chain(CARDS.map(|card| {
            (format!("{id}-inset-{card}"), format!("insets/{card}.webp"), AssetRole::Inset)
        }))
        .collect()
}

fn files(
    content: &Content,
    report: &mut Report,
    id: &str,
    [world, theme]: &[String; 2],
) -> Vec<(String, Vec<u8>)> {
    let name = id
        .split('-')
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect::<Vec<_>>()
        .join(" ");
    let last_order = content.metas().filter_map(|(_, meta)| meta.order.number()).max().unwrap_or(0);
    let order = (last_order + 10).min(u16::MAX.into()).to_string();
    let ids = lower::ids(content, report);
    let mut taken =
        content.cards.iter().filter_map(|(_, card)| identity(card.as_player()?, &ids)).collect();
    let (crowbar, bandage) =
        (reward("Crowbar", (3, 1), &ids, &mut taken), reward("Bandage", (1, 2), &ids, &mut taken));
    // The Walk's levels pick out bosses by this keyword.
    let boss = content
        .keywords
        .find("Boss")
        .filter(|entry| entry.home.is_none())
        .map_or("", |_| "\"Boss\"");
    let values = [
        ("crowbar", &*crowbar),
        ("bandage", &bandage),
        ("id", id),
        ("Name", &name),
        ("order", &order),
        ("boss", boss),
    ];

    let assets = assets(id);
    let entries = assets.iter().map(|(key, file, role)| {
        format!("    \"{key}\": {{ \"file\": \"{file}\", \"role\": \"{}\" }}", role.word())
    });
    let entries = entries.collect::<Vec<_>>().join(",\n");
    let manifest = format!(
        "{{\n  \"$schema\": \"../../../schemas/manifest.schema.json\",\n  \"assets\": {{\n{entries}\n  }}\n}}\n"
    );
    let texts = [
        (format!("{world}cards.json"), include_str!("cards.json.in")),
        (format!("{world}meta.json"), include_str!("meta.json.in")),
        (format!("{world}walk.json"), include_str!("walk.json.in")),
        (format!("{world}theme.json"), include_str!("theme.json.in")),
        (format!("{world}scenarios.json"), include_str!("scenarios.json.in")),
        (format!("{theme}insets/README.md"), include_str!("insets.md.in")),
        (format!("{theme}manifest.json"), &manifest),
    ];
    let mut files: Vec<_> = assets
        .par_iter()
        .map(|(key, file, role)| (format!("{theme}{file}"), stand_in(*role, key)))
        .collect();
    files.extend(texts.map(|(path, template)| (path, fill(template, &values).into_bytes())));
    files
}

/// The reward nearest to the given progress and healing whose identity is not `taken`, which it then takes.
fn reward(
    name: &str,
    (progress, heal): (u32, u32),
    ids: &Ids,
    taken: &mut HashSet<Vec<u8>>,
) -> String {
    let numbers = (0..).flat_map(|extra| {
        (0..=extra).flat_map(move |part| {
            [1, 2].map(|energy| [energy, progress + extra - part, heal + part])
        })
    });
    let mut candidates = numbers.map(|numbers| {
        let [energy, progress, heal] = numbers.map(|number| number.to_string());
        let values = [
            ("name", name),
            ("file", &name.to_lowercase()),
            ("energy", &energy),
            ("progress", &progress),
            ("heal", &heal),
        ];
        fill(include_str!("reward.json.in").trim_end(), &values)
    });
    let identity_of = |text: &str| {
        identity(
            Reader::default().read_text::<Card>(text, Span::default()).get()?.as_player()?,
            ids,
        )
    };
    candidates
        .find(|text| identity_of(text).is_none_or(|identity| taken.insert(identity)))
        .expect("the candidates have no end")
}

fn fill(template: &str, values: &[(&str, &str)]) -> String {
    values
        .iter()
        .fold(template.to_owned(), |text, (name, value)| text.replace(&format!("@{name}@"), value))
}
