//! The kit knows no screen, and a screen does not know the shell.

use std::fs;
use std::path::{Path, PathBuf};

/// From the lowest up.
const LAYERS: [&str; 8] = ["draw", "kit", "cards", "state", "dialogs", "menus", "table", "shell"];

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).into_iter().flat_map(sources).collect() } else { vec![path] }
}

#[test]
fn each_layer_of_the_ui_uses_only_those_beneath_it() {
    let ui = Path::new(env!("CARGO_MANIFEST_DIR")).join("game/src/ui");
    for folder in entries(&ui).into_iter().filter(|path| path.is_dir()) {
        let rank = LAYERS.iter().position(|layer| folder.ends_with(layer));
        let above = &LAYERS[rank.unwrap_or_else(|| panic!("{folder:?} is not a layer")) + 1..];
        // A group of imports from `ui` itself would hide which layers it names.
        let mut forbidden = ["crate::platform", "ui::App", "ui::{"].map(String::from).to_vec();
        forbidden.extend(above.iter().flat_map(|up| [format!("ui::{up}"), format!("super::{up}")]));
        for file in sources(folder) {
            let source = fs::read_to_string(&file).unwrap();
            let used: Vec<_> = forbidden.iter().filter(|path| source.contains(*path)).collect();
            assert!(used.is_empty(), "{file:?} uses {used:?}");
        }
    }
}
