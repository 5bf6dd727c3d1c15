//! No input makes the compiler panic, and what it accepts it can emit. `FUZZ_ROUNDS` sets a longer run.

use std::fs;

use doorwalker_codegen::Format;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{FILES, Project};

fn fuzz(name: &str, files: &[&str], mutate: fn(&[u8], &mut Rng) -> Vec<u8>) {
    let project = Project::new(name);
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let path = project.root.join(rng.choice(files).unwrap());
        let original = fs::read(&path).unwrap();
        fs::write(&path, mutate(&original, &mut rng)).unwrap();
        let compilation = project.compile();
        for format in [Format::Human { colour: true }, Format::Json, Format::Github] {
            assert_eq!(
                compilation.report.render(format).is_empty(),
                compilation.report.diagnostics.is_empty()
            );
        }
        compilation.write_rust(&project.root.join("out")).unwrap();
        refused += u64::from(compilation.report.has_errors());
        fs::write(&path, original).unwrap();
    }
    assert!(refused > rounds / 2, "only {refused} of {rounds} damaged files were refused");
}

fn damage_bytes(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&str; 20] = [
        "\"", "{", "}", "[", "]", ",", ":", "\\", "\\u", "\\ud800", "/*", "//", "\n", "\r", "\t",
        "é", "🌊", "\u{feff}", "-", "1e999",
    ];
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let range = start..(start + rng.usize(..12)).min(bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(start),
            1 => bytes.insert(start, rng.u8(..)),
            2 => _ = bytes.drain(range),
            3 => _ = bytes.splice(start..start, bytes[range].to_vec()),
            _ => _ = bytes.splice(start..start, rng.choice(PIECES).unwrap().bytes()),
        }
    }
    bytes
}

/// The pointer to every value inside `value`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(object) => object.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, &format!("{at}/{key}")))
        .chain([at.to_owned()])
        .collect()
}

/// Keeps the file JSON, so that the later stages meet the damage.
fn damage_values(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut file: Value = serde_json::from_slice(original).unwrap();
    for _ in 0..rng.usize(1..3) {
        let places = pointers(&file, "");
        let borrowed = file.pointer(rng.choice(&places).unwrap()).unwrap().clone();
        let odd = [
            json!(null),
            json!([]),
            json!({}),
            json!(""),
            json!(0),
            json!(99),
            json!(-1),
            json!("é:é"),
            json!("The Walker"),
        ];
        match file.pointer_mut(rng.choice(&places).unwrap()).unwrap() {
            Value::Object(object) if rng.bool() => object.retain(|_, _| rng.u8(..4) > 0),
            Value::Array(list) if rng.bool() => list.push(borrowed),
            value => *value = if rng.bool() { borrowed } else { rng.choice(odd).unwrap() },
        }
    }
    format!("{file:#}").into()
}

#[test]
fn damaged_text() {
    fuzz("fuzz-text", &FILES, damage_bytes);
}

#[test]
fn damaged_values() {
    fuzz("fuzz-values", &FILES, damage_values);
}

#[test]
fn damaged_pictures() {
    fuzz("fuzz-pictures", &["assets/themes/harbour/overlay.png"], damage_bytes);
}
