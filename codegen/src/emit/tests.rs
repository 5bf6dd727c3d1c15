//! A `#[test]` for each scenario, in a module for its world. Each calls `run_scenario(world, name)`, which whoever
//! includes them supplies.

use std::collections::HashSet;

use crate::Scenario;

pub fn source(scenarios: &[Scenario]) -> String {
    let modules = scenarios.chunk_by(|one, next| one.world() == next.world()).map(|scenarios| {
        let (world, mut taken) = (scenarios[0].world(), HashSet::new());
        let tests = scenarios.iter().map(|scenario| {
            let (name, plain) = (scenario.name(), identifier(scenario.name()));
            let mut function = plain.clone();
            for number in 2.. {
                if taken.insert(function.clone()) {
                    break;
                }
                function = format!("{plain}_{number}");
            }
            format!("    #[test]\n    fn {function}() {{\n        super::run_scenario({world:?}, {name:?});\n    }}\n")
        });
        format!("mod {} {{\n{}}}\n", identifier(world), tests.collect::<String>())
    });
    modules.collect()
}

/// Its words in snake case, after an underscore where they would be no identifier.
fn identifier(name: &str) -> String {
    let plain = deunicode::deunicode(name).replace('\'', "").to_ascii_lowercase();
    let words = plain.split(|character: char| !character.is_ascii_alphanumeric());
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    match joined.as_str() {
        "" => "unnamed".to_owned(),
        // `syn` lets `gen` pass.
        word if word == "gen" || syn::parse_str::<syn::Ident>(word).is_err() => format!("_{word}"),
        _ => joined,
    }
}

#[test]
fn any_name_becomes_an_identifier() {
    let names =
        ["Brace adds to a barge!", "it doesn't", "3 turns", "loop", "gen", "self", "???", "Café"];
    let expected = [
        "brace_adds_to_a_barge",
        "it_doesnt",
        "_3_turns",
        "_loop",
        "_gen",
        "_self",
        "unnamed",
        "cafe",
    ];
    assert_eq!(names.map(identifier), expected);
}
