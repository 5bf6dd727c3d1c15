//! Compiles in a process of its own. The compiler never frees what it lowers, and a server runs all day.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use doorwalker_cli::{Content, cards};
use doorwalker_codegen::compile_with;
use doorwalker_codegen::editor::{self, Analysis, IdKind, Renaming};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::checking::{cache, content};

/// Unsaved texts, by path from the root.
pub type Texts = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
enum Job {
    Analyse,
    Rename { kind: IdKind, old: String, new: String },
}

#[derive(Clone)]
pub struct Worker {
    program: PathBuf,
    root: PathBuf,
}

impl Worker {
    pub fn new(root: &Path) -> Result<Self> {
        let program = std::env::current_exe().context("cannot find this program")?;
        Ok(Self { program, root: root.to_owned() })
    }

    pub fn analyse(&self, texts: &Texts) -> Result<Analysis> {
        self.ask(&Job::Analyse, texts)
    }

    pub fn rename(
        &self,
        texts: &Texts,
        kind: IdKind,
        old: String,
        new: String,
    ) -> Result<Renaming> {
        let answer: Result<_, String> = self.ask(&Job::Rename { kind, old, new }, texts)?;
        answer.map_err(anyhow::Error::msg)
    }

    fn ask<T: DeserializeOwned>(&self, job: &Job, texts: &Texts) -> Result<T> {
        let question = serde_json::to_vec(&(job, texts))?;
        let mut child = Command::new(&self.program)
            .args(["lsp", "--worker"])
            .arg(&self.root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start the compiler")?;
        // If it has stopped reading, its status says more than this failure would.
        _ = child.stdin.take().map(|mut input| input.write_all(&question));
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "the compiler stopped ({})", output.status);
        serde_json::from_slice(&output.stdout)
            .context("the compiler has been rebuilt, so restart the language server")
    }
}

/// Reads one job, and writes its answer.
pub fn serve(root: &Path) -> Result<()> {
    let (job, texts): (Job, Texts) = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let answer = match job {
        Job::Analyse => serde_json::to_vec(&analyse(root, &texts)?),
        Job::Rename { kind, old, new } => serde_json::to_vec(&editor::rename(
            root,
            cache().as_deref(),
            &texts,
            Some(kind),
            (&old, &new),
        )),
    };
    Ok(io::stdout().write_all(&answer?)?)
}

fn analyse(root: &Path, texts: &Texts) -> Result<Analysis> {
    let compilation = compile_with(root, cache().as_deref(), texts);
    let mut analysis = compilation.analyse();
    if let Some(tables) = compilation.tables {
        let content = content(root, tables);
        for card in analysis.definitions.iter_mut().filter(|one| one.kind == IdKind::Card) {
            card.about = Some(rules(content, &card.id)?);
        }
    }
    Ok(analysis)
}

fn rules(content: Content, card: &str) -> Result<String> {
    let mut shown = Vec::new();
    cards::show(content, card, None, &mut shown)?;
    Ok(String::from_utf8(shown)?.trim_end().to_owned())
}
