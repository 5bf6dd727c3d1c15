//! The colours of the interface. Each colour for text can be read on [`GROUND`], and [`INK`] on each of them.

use super::Rgba;
use doorwalker_engine::content::Icon;
use doorwalker_engine::content::{Emblem, Rarity};

pub const INK: Rgba = Rgba::hex(0x14100e);
/// Panels.
pub const WASH: Rgba = Rgba::hex(0x211b18);
/// Buttons and wells on a panel.
pub const RAISED: Rgba = Rgba::hex(0x3a302a);
/// The lightest that the ground behind text ever is.
pub const GROUND: Rgba = Rgba::hex(0x41372f);
/// Pen lines.
pub const LINE: Rgba = Rgba::hex(0x9c8560);

pub const PAPER: Rgba = Rgba::hex(0xf2e8d3);
pub const MUTED: Rgba = Rgba::hex(0xbfb29a);
pub const GOLD: Rgba = Rgba::hex(0xf3c56b);
pub const DANGER: Rgba = Rgba::hex(0xff8f88);
pub const GOOD: Rgba = Rgba::hex(0xa6dc96);
pub const ENERGY: Rgba = Rgba::hex(0x86d8e6);
pub const ICE: Rgba = Rgba::hex(0xbfe3ff);
pub const EMBER: Rgba = Rgba::hex(0xffa868);
pub const VIOLET: Rgba = Rgba::hex(0xcdadff);
pub const KEYWORD: Rgba = Rgba::hex(0xf0d79a);

/// A number that is worked out from the run as it stands.
pub const LIVE: Rgba = GOOD;

/// For seals, under white text.
pub const RED_WAX: Rgba = Rgba::hex(0xc2343a);
pub const TEAL_WAX: Rgba = Rgba::hex(0x2491a6);
pub const VIOLET_WAX: Rgba = Rgba::hex(0x6a3fb5);
pub const OCHRE_WAX: Rgba = Rgba::hex(0x7d4214);

/// The smallest em that any text is set in.
pub const SMALLEST_TEXT: f32 = 12.0;

pub fn name_colour(is_hazard: bool) -> Rgba {
    if is_hazard { Rgba::hex(0xf7c4b4) } else { Rgba::hex(0xbfe0e6) }
}

pub fn rarity_colour(rarity: Rarity) -> Rgba {
    match rarity {
        Rarity::Common => MUTED,
        Rarity::Uncommon => ENERGY,
        Rarity::Rare => GOLD,
        Rarity::Legendary => EMBER,
        Rarity::Signature => VIOLET,
    }
}

pub fn icon_colour(icon: impl Into<Emblem>) -> Rgba {
    let Emblem::BuiltIn(icon) = icon.into() else { return KEYWORD };
    match icon {
        Icon::Hp | Icon::Snatch | Icon::Destroy | Icon::OnEndOfTurn => DANGER,
        Icon::Energy | Icon::PlayerCard => ENERGY,
        Icon::Progress | Icon::OnPartialClear => GOLD,
        Icon::Heat | Icon::Hazard | Icon::Exhaust => EMBER,
        Icon::Frozen | Icon::Brace | Icon::OnDiscarded => ICE,
        Icon::Gain | Icon::OnCleared => GOOD,
        Icon::Door | Icon::Exile | Icon::Fragment | Icon::OnDraw => VIOLET,
        Icon::Pin | Icon::Draw | Icon::Discard | Icon::Return => PAPER,
        _ => KEYWORD,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_colour_has_enough_contrast() {
        let named = [PAPER, MUTED, GOLD, DANGER, GOOD, ENERGY, ICE, EMBER, VIOLET, KEYWORD];
        for colour in named.into_iter().chain([true, false].map(name_colour)) {
            assert!(colour.contrast(GROUND) >= 4.5, "{colour:?}");
        }
        assert!(Rgba::hex(0x200040).legible_on(GROUND).contrast(GROUND) >= 4.5);
    }
}
