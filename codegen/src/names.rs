//! From authored ids to Rust names.

/// `The Weight Doesn't Lift` becomes `TheWeightDoesntLift`, `Café` `Cafe`, `7th Platform` `_7thPlatform`.
pub fn variant_name(id: &str) -> String {
    if let Some(base) = id.strip_suffix('+').filter(|base| !base.is_empty() && !base.ends_with('+'))
    {
        return variant_name(base) + "Plus";
    }
    let plain = deunicode::deunicode(id).replace('\'', "");
    let mut name = String::new();
    for word in plain
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
    {
        let (first, rest) = word.split_at(1);
        name += &first.to_ascii_uppercase();
        name += &if rest.contains(char::is_lowercase) {
            rest.to_owned()
        } else {
            rest.to_ascii_lowercase()
        };
    }
    match name.as_str() {
        "" => id.bytes().fold("U".to_owned(), |name, byte| format!("{name}{byte:02x}")),
        // A keyword, and the constant that every id type has.
        "Self" | "COUNT" => name + "_",
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        _ => name,
    }
}

/// The words of a name in UpperCamelCase, in lower case. Different names stay different.
pub fn words_joined(name: &str, separator: char) -> String {
    let mut joined = String::new();
    for character in name.chars() {
        if character.is_ascii_uppercase() && !joined.is_empty() {
            joined.push(separator);
        }
        joined.push(character.to_ascii_lowercase());
    }
    joined
}

/// Whether an id can be the name of a file on every system, and an argument in every shell.
pub fn is_file_id(id: &str) -> bool {
    id.split('-').all(|word| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    })
}

#[test]
fn awkward_ids_become_identifiers() {
    let cases = [
        ("The Weight Doesn't Lift", "TheWeightDoesntLift"),
        ("It Won’t Go", "ItWontGo"),
        ("icon-on-draw", "IconOnDraw"),
        ("7th Platform", "_7thPlatform"),
        ("Café", "Cafe"),
        ("Metronome+", "MetronomePlus"),
        ("Self", "Self_"),
        ("NO EXIT", "NoExit"),
        ("???", "U3f3f3f"),
    ];
    for (id, name) in cases {
        assert_eq!(variant_name(id), name);
    }
}
