//! `cargo content sim`, which can play with numbers changed and no edit.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use doorwalker_cli::{ids, sim};
use doorwalker_codegen::Compilation;
use doorwalker_engine::content::{Tables, WorldRef};
use doorwalker_engine::sim::report::Setting;

use super::numbers::{Draft, Number};
use crate::Project;
use crate::checking::{for_people, load};

/// Each is compiled, kept in memory and played.
const MOST_VERSIONS: u64 = 64;

#[derive(clap::Args)]
// The flags of the game's `sim` are a group of this name already.
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    sim: sim::Args,
    /// Play with a number changed, as in 'Wet Stairs.cost=4', or with each of 4..6 (repeatable)
    #[arg(long, value_name = "CARD.FIELD=N", value_parser = assignment, conflicts_with = "record")]
    set: Vec<(String, RangeInclusive<i32>)>,
}

fn assignment(text: &str) -> Result<(String, RangeInclusive<i32>), &'static str> {
    let (name, values) = text.rsplit_once('=').ok_or("write CARD.FIELD=4, or CARD.FIELD=4..6")?;
    // As Rust writes a range that holds its end.
    if let Some(start) = name.strip_suffix("..").filter(|start| start.contains('=')) {
        return assignment(&format!("{start}..{values}"));
    }
    let (first, last) = values.split_once("..").unwrap_or((values, values));
    let [first, last] = [first, last].map(|value| {
        value.trim().parse::<i32>().map_err(|_| "give a whole number, or a range such as 4..6")
    });
    let values = first?..=last?;
    if values.is_empty() {
        Err("a range goes from low to high")
    } else {
        Ok((name.trim().to_owned(), values))
    }
}

pub fn run(mut args: Args, project: Project) -> Result<()> {
    let sizes =
        args.set.iter().map(|(_, values)| u64::from(values.end().abs_diff(*values.start())) + 1);
    if sizes.fold(1, u64::saturating_mul) > MOST_VERSIONS {
        return Err(ids::misuse(format!(
            "--set makes more than {MOST_VERSIONS} combinations; narrow its ranges"
        )));
    }
    let root = project.root()?;
    let (compilation, content) = load(Project { root: Some(root.clone()) })?;
    let (versions, worlds) = versions(&root, &compilation, content.tables, &args.set)?;
    args.sim.default_to(worlds);
    sim::compare(&args.sim, content, &versions)
}

/// The content with each combination of values, and the worlds that they belong to: none if one is shared.
fn versions(
    root: &Path,
    compilation: &Compilation,
    tables: &Tables,
    set: &[(String, RangeInclusive<i32>)],
) -> Result<(Vec<sim::Version>, Vec<String>)> {
    let mut draft = Draft::new(root, compilation);
    let (mut numbers, mut worlds) = (Vec::<Number>::new(), Vec::new());
    for (name, _) in set {
        let (number, world) = find(&mut draft, compilation, tables, name)?;
        if numbers.iter().any(|other| other.name() == number.name()) {
            return Err(ids::misuse(format!("--set gives {} twice; keep one", number.name())));
        }
        numbers.push(number);
        worlds.push(world.map(|world| tables.id(world).to_owned()));
    }
    let mut combinations = vec![Vec::new(); usize::from(!set.is_empty())];
    for (number, (_, values)) in numbers.iter().zip(set) {
        let longer = combinations.iter().flat_map(|earlier| {
            values.clone().map(move |value| [earlier.as_slice(), &[(number, value)]].concat())
        });
        combinations = longer.collect();
    }
    let version = |changes: &Vec<(&Number, i32)>| {
        let Compilation { tables, report, .. } = draft.compile(changes);
        if tables.is_none() {
            io::stderr().write_all(report.render(for_people(&io::stderr())).as_bytes())?;
        }
        let tables = tables.with_context(|| {
            let each = changes.iter().map(|(number, value)| format!("{}={value}", number.name()));
            format!(
                "with {}, the content has {}",
                each.collect::<Vec<_>>().join(", "),
                report.summary()
            )
        })?;
        let set = changes.iter().map(|&(number, value)| Setting { number: number.name(), value });
        Ok(sim::Version { tables, set: set.collect() })
    };
    let versions = combinations.iter().map(version).collect::<Result<_>>()?;
    Ok((versions, worlds.into_iter().collect::<Option<_>>().unwrap_or_default()))
}

/// The number that `CARD.FIELD` or `WORLD.FIELD` names, and the world that it belongs to.
fn find(
    draft: &mut Draft,
    compilation: &Compilation,
    tables: &Tables,
    name: &str,
) -> Result<(Number, Option<WorldRef>)> {
    // An id may hold dots too, so the longest one wins.
    let dotted = || name.match_indices('.').map(|(at, _)| (&name[..at], &name[at + 1..]));
    let is_known =
        |id: &str| tables.find_template(id).is_some() || tables.find::<WorldRef>(id).is_some();
    let (id, field) = (dotted().rev().chain([(name, "")]).find(|(id, _)| is_known(id)))
        .or_else(|| dotted().find(|(_, field)| field.starts_with(char::is_lowercase)))
        .unwrap_or((name, ""));
    let mut steps: Vec<_> = field.split('.').collect();
    let world = tables.find(id).filter(|_| tables.find_template(id).is_none());
    let (numbers, world) = if let Some(world) = world {
        (draft.of_world(tables, world)?, Some(world))
    } else {
        let mut card = ids::card(tables, "--set <CARD.FIELD=N>", id)?;
        if let (Some(better), ["upgrade", _, ..]) = (card.upgraded(tables), &steps[..]) {
            card = better;
            steps.remove(0);
        }
        (draft.of_card(compilation, tables, card)?, card.world(tables))
    };
    // Steps may be left out, as long as one number is meant.
    let fits = |number: &&Number| {
        let mut path = number.path.iter();
        steps.iter().all(|step| path.any(|written| written == step))
    };
    let exact = numbers.iter().find(|number| number.path == steps);
    let fitting: Vec<_> = numbers.iter().filter(fits).collect();
    // A number that stands alone comes before those in expressions.
    let mut plain = fitting.iter().copied().filter(|number| number.expression.is_none());
    let only_plain = plain.next().filter(|_| plain.next().is_none());
    let problem = match (exact.or(only_plain), &fitting[..]) {
        (Some(number), _) | (None, &[number]) => return Ok((number.clone(), world)),
        _ if field.is_empty() => "it names no field".to_owned(),
        (None, []) => format!("{id} has no number at '{field:.100}'"),
        (None, several) => format!("'{field}' could be any of {} numbers", several.len()),
    };
    let line =
        |number: &Number| format!("\n  {}={}{}", number.name(), number.value, number.gloss());
    let listed: String = numbers.iter().map(line).collect();
    let listed = if listed.is_empty() { " none".to_owned() } else { listed };
    Err(ids::misuse(format!("cannot set '{name:.200}': {problem}. Its numbers are:{listed}")))
}
