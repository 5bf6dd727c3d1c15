//! Any part of the tables as a Rust expression. An author's text is escaped by `{:?}`, so it stays text.

use std::fmt::Write;

use doorwalker_engine::content::{Form, Part};

use super::ids::Names;

pub fn inline(part: &dyn Part, names: &Names) -> String {
    let mut source = String::new();
    write(part, names, " ", &mut source);
    source
}

pub fn field_a_line(part: &dyn Part, names: &Names) -> String {
    let mut source = String::new();
    write(part, names, "\n    ", &mut source);
    source
}

/// `gap` comes before each field of the part itself.
fn write(part: &dyn Part, names: &Names, gap: &str, source: &mut String) {
    let mut between = |open: &str, part, close: &str| {
        source.push_str(open);
        write(part, names, " ", source);
        source.push_str(close);
    };
    // Writing to a string cannot fail.
    match part.form() {
        Form::Flag(flag) => _ = write!(source, "{flag}"),
        Form::Number(number) => _ = write!(source, "{number}"),
        Form::Text(text) => _ = write!(source, "{text:?}"),
        Form::Ref(kind, index) => {
            _ = write!(source, "{}Id::{}.to_ref()", <&str>::from(kind), names.variant(kind, index))
        }
        Form::Optional(None) => source.push_str("None"),
        Form::Optional(Some(part)) => between("Some(", part, ")"),
        Form::Borrowed(part) => between("&", part, ""),
        Form::List(parts) => write_all("&[", parts, "]", names, source),
        Form::Tuple(path, parts) if parts.is_empty() => source.push_str(path),
        Form::Tuple(path, parts) => write_all(&format!("{path}("), parts, ")", names, source),
        Form::Named(path, fields) if fields.is_empty() => source.push_str(path),
        Form::Named(path, fields) => {
            for (index, (field, part)) in fields.into_iter().enumerate() {
                let before = if index == 0 { format!("{path} {{") } else { ",".to_owned() };
                between(&format!("{before}{gap}{field}: "), part, "");
            }
            _ = write!(source, "{}}}", &gap[..1]);
        }
    }
}

fn write_all(open: &str, parts: Vec<&dyn Part>, close: &str, names: &Names, source: &mut String) {
    source.push_str(open);
    for (index, part) in parts.into_iter().enumerate() {
        source.push_str(if index == 0 { "" } else { ", " });
        write(part, names, " ", source);
    }
    source.push_str(close);
}
