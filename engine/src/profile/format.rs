//! Saves and recordings as versioned JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::Renames;

/// Raise it with any change that an earlier build would misread, keep older files readable, and add a folder to
/// `tests/saves`. A new field that defaults when absent needs no new version.
pub const VERSION: u32 = 2;

/// The body of a file.
pub trait Saved: DeserializeOwned {
    /// Brings every id in it up to date.
    fn rename(&mut self, renames: &Renames);
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "it is in format {0}, from a newer version of the game; this one reads up to format {VERSION}"
    )]
    Newer(u64),
    #[error(transparent)]
    Damaged(#[from] serde_json::Error),
}

pub fn encode(body: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_string_pretty(&Versioned { version: VERSION, body })
        .expect("every map has strings for keys")
        + "\n"
}

pub fn decode<T: Saved>(text: &str, renames: &Renames) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a `version`")]
    struct Header {
        version: std::num::NonZeroU64,
    }
    match serde_json::from_str::<Header>(text)?.version.get() {
        version if version > VERSION.into() => Err(Unreadable::Newer(version)),
        _ => {
            let mut body: T = serde_json::from_str(text)?;
            body.rename(renames);
            Ok(body)
        }
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// For `#[serde(with)]`: a value as its own text. Many JSON tools would round a large number.
pub(super) mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        String::deserialize(deserializer)?.trim().parse().map_err(de::Error::custom)
    }
}
