//! What the tool can tell an author: a diagnostic, and the generated manual.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use doorwalker_codegen::{Code, manual};

use crate::checking::{Style, check};

pub fn explain(code: Option<&str>) -> Result<()> {
    let text = match code {
        None => Code::ALL.iter().map(|code| format!("{}  {}\n", code.id(), code.name())).collect(),
        Some(code) => manual::explain(Code::find(code).with_context(|| {
            format!("there is no diagnostic `{code}`; `cargo content explain` lists them")
        })?),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn write_docs(root: &Path) -> Result<()> {
    const GUIDE: &str = "docs/authoring.md";
    const MARK: &str = "<!-- worlds -->\n";
    let compilation = check(root, Style::Human)?;
    if compilation.report.has_errors() {
        bail!("the docs describe the content, so its errors come first");
    }
    let guide = std::fs::read_to_string(root.join(GUIDE))
        .with_context(|| format!("cannot read {GUIDE}"))?;
    let [before, _, after] = guide.split(MARK).collect::<Vec<_>>()[..] else {
        bail!("{GUIDE} should have the line {} twice, around the table of worlds", MARK.trim());
    };
    let guide =
        (GUIDE.to_owned(), format!("{before}{MARK}\n{}\n{MARK}{after}", compilation.world_table()));
    for (name, text) in compilation.manual().into_iter().chain([guide]) {
        let path = root.join(&name);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            let written = path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| std::fs::write(&path, text));
            written.with_context(|| format!("cannot write {name}"))?;
            writeln!(io::stdout(), "Wrote {name}")?;
        }
    }
    Ok(())
}
