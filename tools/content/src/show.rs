//! `cargo content show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use doorwalker_cli::{cards, ids};
use doorwalker_codegen::compile;
use doorwalker_codegen::editor::{Dossier, IdKind};

use crate::checking::{cache, content, for_people, playable};
use crate::{Project, Sort};

#[derive(clap::Args)]
pub struct Args {
    /// Of a card, keyword, counter, pool or anything else
    id: String,
    #[command(flatten)]
    project: Project,
    #[command(flatten)]
    sort: Sort,
    /// Also draw the card's face
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub fn run(Args { id, project, sort, png }: Args) -> Result<()> {
    let root = project.root()?;
    let compilation = compile(&root, cache().as_deref());
    let tables = compilation.tables.map_or_else(|| playable(&compilation), Ok)?;
    let kind = sort.kind.or(tables.find_template(&id).map(|_| IdKind::Card));
    let Dossier { definition, defined_at, uses, diagnostics } =
        compilation.look_up(kind, &id).map_err(|problem| {
            // What an author sees of a card is its name.
            let is_a_name =
                tables.templates().any(|card| card.name(tables).eq_ignore_ascii_case(&id));
            let as_a_card = is_a_name.then(|| ids::card(tables, "<ID>", &id).err());
            as_a_card.flatten().unwrap_or_else(|| ids::misuse(problem))
        })?;

    let out = &mut io::stdout().lock();
    if definition.kind == IdKind::Card {
        cards::show(content(&root, tables), &id, png.as_deref(), out)?;
    } else if png.is_some() {
        let kind = definition.kind;
        return Err(ids::misuse(format!("--png draws a card, and not the {kind} `{id}`")));
    } else {
        writeln!(out, "{id}  [{}]", definition.description())?;
        let mut about = definition.about.iter().flat_map(|about| about.lines());
        about.try_for_each(|line| writeln!(out, "    {line}"))?;
        writeln!(out)?;
    }
    writeln!(out, "Defined at {defined_at}")?;
    writeln!(out, "{}", if uses.is_empty() { "Nothing names it." } else { "Used at" })?;
    uses.iter().try_for_each(|mention| writeln!(out, "    {mention}"))?;
    for warning in diagnostics {
        let warning = compilation.report.render_one(warning, for_people(&io::stderr()));
        write!(io::stderr(), "\n{warning}")?;
    }
    Ok(())
}
