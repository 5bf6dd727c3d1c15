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

/// For `#[serde(flatten, with)]`: an outcome, or the lack of one, as the fields `ending` and `by`.
pub(super) mod as_ending {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use strum::VariantArray;

    use crate::rules::{Loss, Outcome};

    const UNFINISHED: &str = "unfinished";
    const WON: &str = "won";

    #[derive(Serialize, Deserialize)]
    struct Fields {
        ending: String,
        by: Option<String>,
    }

    pub fn serialize<S: Serializer>(
        outcome: &Option<Outcome<String>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let (ending, by) = match outcome.clone() {
            None => (UNFINISHED, None),
            Some(Outcome::Won { by }) => (WON, by),
            Some(Outcome::Lost { loss, by }) => (loss.id(), by),
        };
        Fields { ending: ending.to_owned(), by }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Outcome<String>>, D::Error> {
        let Fields { ending, by } = Fields::deserialize(deserializer)?;
        match (&*ending, Loss::VARIANTS.iter().find(|loss| loss.id() == ending)) {
            (UNFINISHED, _) => Ok(None),
            (WON, _) => Ok(Some(Outcome::Won { by })),
            (_, Some(&loss)) => Ok(Some(Outcome::Lost { loss, by })),
            _ => Err(de::Error::custom(format!("unknown ending `{ending}`"))),
        }
    }
}
