//! The licences and credits that go with every copy of the game.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;

use crate::workspace::{Metadata, folder_of, workspace};

/// Each font, the crate that it comes from, and the file there that holds its licence.
const FONTS: [(&str, &str, &str); 2] = [
    ("Libertinus Serif", "typst-assets", "NOTICE"),
    ("Noto Sans", "oxifont-bundled", "fonts/LICENSE-OFL.txt"),
];
const FONT_LICENCE: &str = "SIL OPEN FONT LICENSE";
const LICENCE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Each file's name and text.
pub fn gather(metadata: &Metadata) -> Result<[(&'static str, String); 3]> {
    Ok([
        ("LICENSE.txt", read(&workspace().join("LICENSE"))?),
        ("CREDITS.txt", read(&workspace().join("CREDITS.md"))?),
        ("THIRD-PARTY.txt", third_party(metadata)?),
    ])
}

fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    Ok(text?.replace("\r\n", "\n"))
}

fn third_party(metadata: &Metadata) -> Result<String> {
    let rule = "=".repeat(80);
    let section = |title: &str, text: &str| format!("\n{rule}\n{title}\n{rule}\n\n{text}\n");
    let mut notices = "The fonts and libraries in Doorwalker, and their licences.\n".to_owned();
    for (font, package, file) in FONTS {
        let text = read(&folder_of(metadata.package(package)?).join(file))?;
        // A notice may cover other files too, each between rules.
        let own = text.split(&rule).find(|part| part.contains(font) && part.contains(FONT_LICENCE));
        let own = own.or(Some(&*text).filter(|text| !text.contains(&rule)));
        let own = own.with_context(|| format!("{package}/{file} has no licence for {font}"))?;
        notices += &section(&format!("The font {font}"), own.trim());
    }
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata.linked()? {
        let licence = package.license.as_deref().unwrap_or("see below");
        let title = format!("{} {} ({licence})", package.name, package.version);
        for text in licence_texts(package)? {
            users.entry(text).or_default().push(title.clone());
        }
    }
    let mut sections: Vec<_> =
        users.iter().map(|(text, titles)| section(&titles.join("\n"), text)).collect();
    sections.sort();
    Ok(notices + &sections.concat())
}

fn licence_texts(package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder_of(package))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
            texts.push(read(&entry.path())?.trim().to_owned());
        }
    }
    if texts.is_empty() {
        ensure!(package.license.is_some(), "{} has no licence", package.name);
        let origin = package.authors.iter().chain(&package.repository).cloned();
        texts.push(format!(
            "This crate names its licence but holds no copy of it; the standard terms stand elsewhere in this file.\n{}",
            origin.collect::<Vec<_>>().join("\n")
        ));
    }
    Ok(texts)
}
