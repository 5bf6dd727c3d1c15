//! No string makes the expression checker panic or overflow its stack, and each error points into the string.

use doorwalker_codegen::{Format, Severity};
use fastrand::Rng;
use serde_json::{Map, json};

use crate::Project;

const LONGEST: usize = 240;
const FILE: &str = "content/shared/cards/fuzz.json";

const PIECES: &str = r#"hp energy it self hand draw c amount won true Slow Strike Door nothing 0 1 7 2147483647
    99999999999 1.5 0x1f 1e 2u8 + - * / % < <= == != >= > && || ! & | = += => -> .. ..= . , ; : :: ? @ # $ ~ ^ << ( ) { } [ ]
    if else min( max( .count() .any() .cost .first( .random( .with( .named( .is( .filter(|c| .sum(|c| .others()
    .neighbours() |c| || _ as let fn match loop while for in return break move async unsafe const mut box dyn r#hp b'
    ' " \ // /* é × 🌊"#;

/// Compiles a card for each string, in the field that `field` picks for it. Returns the number that are refused.
fn refusals(name: &str, strings: &[String], field: impl Fn(usize) -> &'static str) -> usize {
    let project = Project::new(name);
    let card = |(index, string)| {
        let mut card = json!({ "kind": "player", "name": "Card", "effect": { "kind": "None" } });
        card[field(index)] = json!(string);
        (format!("Card {index}"), card)
    };
    let cards: Map<_, _> = strings.iter().enumerate().map(card).collect();
    let file = format!("{:#}", json!({ "cardTemplates": cards }));
    std::fs::create_dir(project.root.join("content/shared/cards")).unwrap();
    std::fs::write(project.root.join(FILE), &file).unwrap();
    let (report, lines) = (project.compile().report, Vec::from_iter(file.lines()));
    let errors = report.diagnostics.iter().filter(|found| found.code.severity() == Severity::Error);
    let mut refused = std::collections::HashSet::new();
    for error in errors {
        let (shown, (path, line, column)) =
            (report.render_one(error, Format::Human { colour: false }), report.place(error));
        let key = lines[line - 1].split_once(": ").unwrap().0;
        assert!(path == FILE && column > key.len() + 2, "{shown}");
        assert!(["\"needs\"", "\"energyCost\"", "\"text\""].contains(&key.trim()), "{shown}");
        refused.insert(line);
    }
    refused.len()
}

fn number(rng: &mut Rng, depth: u8) -> String {
    let Some(depth) = depth.checked_sub(1) else {
        return rng.choice(["hp", "0", "3", "2147483647", "self.cost", "turn"]).unwrap().to_owned();
    };
    let (left, right) = (number(rng, depth), number(rng, depth / 2));
    match rng.u8(..5) {
        0 => format!("min({left}, -{right})"),
        1 => format!("(if {left} < 2 && !self.frozen {{ {right} }} else {{ 1 }})"),
        2 => format!("hand.with(Slow).first({right}).sum(|c| c.cost)"),
        _ => format!("({left} {} {right})", rng.choice(["+", "-", "*", "/", "%"]).unwrap()),
    }
}

#[test]
fn sound_expressions_are_accepted() {
    let mut rng = Rng::with_seed(1);
    let strings: Vec<_> =
        (0..300).map(|_| number(&mut rng, 3)).filter(|text| text.len() <= LONGEST).collect();
    assert_eq!(refusals("fuzz-sound", &strings, |_| "energyCost"), 0);
}

#[test]
fn damaged_expressions() {
    let count = std::env::var("FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap()) * 10;
    let pieces: Vec<_> = PIECES.split_whitespace().chain([" ", "\n", "\u{a0}"]).collect();
    let damage = |index: usize| {
        let mut rng = Rng::with_seed(index as u64);
        let depth = rng.u8(..3);
        let mut text: Vec<char> = number(&mut rng, depth).chars().collect();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=text.len());
            let end = (start + rng.usize(..6)).min(text.len());
            let piece =
                format!("{}{}", rng.choice(&pieces).unwrap(), rng.choice(["", " "]).unwrap());
            text.splice(start..end, piece.chars());
        }
        let text = String::from_iter(text);
        if index % 3 == 2 { format!("Déjà {{{text}}}.") } else { text }
    };
    let strings: Vec<_> = (0..count).map(damage).collect();
    let field = |index| ["energyCost", "needs", "text"][index % 3];
    assert!(refusals("fuzz-expressions", &strings, field) > count / 2);
}

#[test]
fn the_deepest_nesting_that_fits() {
    let openers = PIECES
        .split_whitespace()
        .flat_map(|piece| ["", " ", "a", "(", "a<"].map(|before| format!("{before}{piece}")));
    let pairs =
        [("(", ")"), ("{", "}"), ("[", "]"), ("-(", ")"), ("min(1,", ")"), ("if ", "{1}else{1}")];
    let nest = |opener: &str, closer: &str, most: usize| {
        let depth = most.min((LONGEST - 2) / (opener.chars().count() + closer.len()));
        format!("{}hp{}", opener.repeat(depth), closer.repeat(depth))
    };
    let mut strings: Vec<_> = openers.map(|opener| nest(&opener, "", LONGEST)).collect();
    for most in [11, 23, 24, LONGEST] {
        strings.extend(pairs.map(|(opener, closer)| nest(opener, closer, most)));
    }
    strings.extend([nest("hp+", "", LONGEST), nest("", ".a", LONGEST), nest("", "()", LONGEST)]);
    // A build script's main thread has this much on Windows.
    let small = std::thread::Builder::new().stack_size(1 << 20);
    let check = move || refusals("fuzz-nesting", &strings, |_| "energyCost") * 2 > strings.len();
    assert!(small.spawn(check).unwrap().join().unwrap());
}
