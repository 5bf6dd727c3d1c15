//! Authored ids as arguments. They are parsed as text, since the content may be known only afterwards.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use doorwalker_engine::content::{Kind, Ref, Tables, Template, WorldRef};
use doorwalker_engine::sim::Policy;
use strum::{EnumMessage, VariantArray};

/// Makes a command list in its help the ids of each set that is small enough.
pub fn listed(command: clap::Command, tables: &'static Tables) -> clap::Command {
    let command = command.mut_subcommands(|subcommand| listed(subcommand, tables));
    command.mut_args(|argument| {
        let kind = match argument.get_id().as_str() {
            "world" => Kind::World,
            "deck" => Kind::Deck,
            "traveller" => Kind::Traveller,
            _ => return argument,
        };
        argument.value_parser(PossibleValuesParser::new(tables.entries(kind).map(|entry| entry.id)))
    })
}

/// A mistake in the arguments, which ends the program as clap's own do.
pub fn misuse(message: String) -> anyhow::Error {
    clap::Error::raw(ErrorKind::InvalidValue, message + "\n").into()
}

/// What the value of a `flag` names.
pub fn find<R: Ref>(tables: &Tables, flag: &str, id: &str) -> Result<R> {
    tables.find(id).ok_or_else(|| {
        let ids: Vec<_> = tables.entries(R::KIND).map(|entry| entry.id).collect();
        misuse(format!(
            "invalid value '{id:.100}' for '{flag}'\n  [possible values: {}]",
            ids.join(", ")
        ))
    })
}

/// A world that can be played alone.
pub fn world(tables: &Tables, id: &str) -> Result<WorldRef> {
    let world: WorldRef = find(tables, "--world <ID>", id)?;
    match tables[world].walk {
        Some(_) => {
            Err(misuse("the finale comes only at the end of a Walk: give --walk".to_owned()))
        }
        None => Ok(world),
    }
}

pub fn card(tables: &Tables, flag: &str, id: &str) -> Result<Template> {
    tables.find_template(id).ok_or_else(|| {
        let wanted: String = id.to_lowercase().chars().take(100).collect();
        let likeness =
            |name: &str| strsim::normalized_damerau_levenshtein(&wanted, &name.to_lowercase());
        let scored = tables
            .templates()
            .map(|card| (likeness(card.id(tables)).max(likeness(card.name(tables))), card));
        let help = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((0.6.., card)) => format!("did you mean '{}'?", card.id(tables)),
            _ => "`doorwalker cards` lists them".to_owned(),
        };
        misuse(format!("invalid value '{id:.100}' for '{flag}': no card has this id; {help}"))
    })
}

pub fn cards(tables: &Tables, flag: &str, ids: &[String]) -> Result<Vec<Template>> {
    ids.iter().map(|id| card(tables, flag, id)).collect()
}

/// One of an enum's variants, each with its doc comment for help.
pub fn variant<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + EnumMessage + Into<&'static str> + Copy + Send + Sync,
{
    let described = |&one: &T| PossibleValue::new(one.into()).help(one.get_documentation());
    let find = |id: String| {
        T::VARIANTS.iter().copied().find(|&one| one.into() == id).ok_or("it is none of those")
    };
    PossibleValuesParser::new(T::VARIANTS.iter().map(described)).try_map(find)
}

pub fn policy() -> impl TypedValueParser<Value = Policy> {
    variant()
}
