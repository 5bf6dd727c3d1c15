//! The counters that every run has.

use super::{Resource, Stat};

/// A counter of the run (S2).
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Debug,
    strum::EnumCount,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase")]
pub enum Meter {
    Hp,
    Energy,
    Light,
    Heat,
    Brace,
    /// Snatches that bite as the next turn starts.
    Snatches,
}

impl Meter {
    /// Its name in expressions, saves and JSON.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

impl From<Stat> for Meter {
    fn from(stat: Stat) -> Self {
        match stat {
            Stat::Hp => Self::Hp,
            Stat::Energy => Self::Energy,
            Stat::Light => Self::Light,
            Stat::Heat => Self::Heat,
            Stat::Brace => Self::Brace,
        }
    }
}

impl From<Resource> for Meter {
    fn from(resource: Resource) -> Self {
        match resource {
            Resource::Hp => Self::Hp,
            Resource::Light => Self::Light,
            Resource::Heat => Self::Heat,
            Resource::Brace => Self::Brace,
        }
    }
}
