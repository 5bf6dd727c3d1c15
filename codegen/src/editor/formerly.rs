//! Adds an id to a definition's `formerly`, laid out like what is around it.

use jsonc_parser::ast::{Array, Object, Value};
use jsonc_parser::common::Ranged;

use super::{Definition, Edit, escaped};
use crate::read::parse_again;

/// The edit of `text` by which a definition that is about to be called `new` remembers its id.
pub(super) fn remember(definition: &Definition, new: &str, text: &str) -> Option<Edit> {
    let file = parse_again(text)?;
    let object = object_ending(&file, definition.end.min(file.end()))?;
    let old = format!("\"{}\"", escaped(&definition.id));
    match object.get_array("formerly") {
        Some(list) => Some(add_entry(list, old, new)),
        None => add_field(object, &format!("\"formerly\": [{old}]"), text),
    }
}

fn object_ending<'a>(value: &'a Value<'a>, end: usize) -> Option<&'a Object<'a>> {
    let holds = |inner: &&Value| inner.start() < end && end <= inner.end();
    let inner = match value {
        Value::Object(object) if object.end() == end => return Some(object),
        Value::Object(object) => object.properties.iter().map(|field| &field.value).find(holds),
        Value::Array(list) => list.elements.iter().find(holds),
        _ => None,
    };
    object_ending(inner?, end)
}

fn insert(at: usize, text: String) -> Edit {
    Edit { range: at..at, text }
}

fn add_entry(list: &Array, old: String, new: &str) -> Edit {
    let is_new = |entry: &&Value| entry.as_string_lit().is_some_and(|id| id.value == new);
    match (list.elements.iter().find(is_new), list.elements.last()) {
        // It goes back to an earlier id, which is then no former one.
        (Some(entry), _) => Edit { range: entry.start()..entry.end(), text: old },
        (None, Some(last)) => insert(last.end(), format!(", {old}")),
        (None, None) => insert(list.start() + 1, old),
    }
}

/// After the id or the name: on a line of its own, if that has one.
fn add_field(object: &Object, field: &str, text: &str) -> Option<Edit> {
    let named = ["worldId", "id", "name"].into_iter().find_map(|key| object.get(key));
    let anchor = named.or(object.properties.first())?;
    let indent = text[..anchor.start()].rsplit('\n').next()?;
    let rest = text[anchor.end()..].split('\n').next()?;
    let ends_line = |rest: &str| rest.is_empty() || rest.starts_with("//");
    Some(match rest.trim().strip_prefix(',').map(str::trim_start) {
        Some(after) if indent.trim().is_empty() && ends_line(after) => {
            insert(anchor.end() + rest.len(), format!("\n{indent}{field},"))
        }
        _ => insert(anchor.end(), format!(", {field}")),
    })
}
