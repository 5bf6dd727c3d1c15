//! Whatever the engine and the game need by name. The compiler refuses content that cannot fill it.

use super::{AssetRef, DeckRef, Form, HazardRef, KeywordRef, Part, PlayerCardRef, Tables};

/// Calls a macro with each field of [`BuiltIns`] that names one thing, its id, and for a picture its role.
#[macro_export]
macro_rules! each_built_in {
    ($callback:ident) => {
        $callback! {
            walker: HazardRef = "The Walker",
            door: HazardRef = "Door",
            summon_door: PlayerCardRef = "Summon Door",
            concealed: KeywordRef = "Concealed",
            starter_deck: DeckRef = "starter",
            cardfront: AssetRef = "shared-cardfront" as Cardfront,
            cardback: AssetRef = "shared-cardback" as Cardback,
            walker_picture: AssetRef = "shared-walker" as Layer,
            door_picture: AssetRef = "shared-door" as Layer,
            title: AssetRef = "shared-title" as Title,
            window_icon: AssetRef = "shared-window-icon" as WindowIcon,
        }
    };
}

macro_rules! built_ins {
    ($($field:ident: $type:ident = $id:literal $(as $role:ident)?,)+) => {
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub struct BuiltIns {
            $(#[doc = concat!("`", $id, "`" $(, ", a picture with the role ", stringify!($role))?, ".")] pub $field: $type,)+
            /// One for each [`Icon`], in order.
            pub icons: &'static [AssetRef],
        }

        impl Part for BuiltIns {
            fn form(&self) -> Form<'_> {
                Form::Named("BuiltIns", vec![$((stringify!($field), &self.$field),)+ ("icons", &self.icons)])
            }
        }
    };
}

each_built_in!(built_ins);

/// The icons of the game's own terms. Each is the shared asset `icon-` and its name in kebab case.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, strum::VariantArray, strum::IntoStaticStr)]
#[strum(prefix = "icon-", serialize_all = "kebab-case")]
pub enum Icon {
    Hp,
    Energy,
    Light,
    Heat,
    Brace,
    Snatch,
    Progress,
    Draw,
    Discard,
    Exile,
    Destroy,
    Exhaust,
    Pin,
    Return,
    Gain,
    Frozen,
    Hazard,
    PlayerCard,
    Door,
    Fragment,
    Lock,
    OnDraw,
    OnPartialClear,
    OnCleared,
    OnDiscarded,
    OnEndOfTurn,
}

/// An icon of the game's, or one that an author gave to something.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Emblem {
    BuiltIn(Icon),
    Authored(AssetRef),
}

impl From<Icon> for Emblem {
    fn from(icon: Icon) -> Self {
        Self::BuiltIn(icon)
    }
}

impl From<AssetRef> for Emblem {
    fn from(asset: AssetRef) -> Self {
        Self::Authored(asset)
    }
}

impl Tables {
    pub fn picture(&self, emblem: impl Into<Emblem>) -> AssetRef {
        match emblem.into() {
            Emblem::BuiltIn(icon) => self.built_in.icons[icon as usize],
            Emblem::Authored(asset) => asset,
        }
    }
}
