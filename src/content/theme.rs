//! A world's colours, act by act.

use super::{Palette, PaletteChange, Theme};

impl Theme {
    /// The palette with the changes of `act`, from 1 to 3, laid over it.
    pub fn palette(&self, act: u8) -> Palette {
        let base = self.palette;
        let PaletteChange { intrusion, secondary, door, progress, danger, retreat, tint } =
            self.act_palettes[usize::from(act.clamp(1, 3)) - 1];
        Palette {
            intrusion: intrusion.unwrap_or(base.intrusion),
            secondary: secondary.unwrap_or(base.secondary),
            door: door.unwrap_or(base.door),
            progress: progress.unwrap_or(base.progress),
            danger: danger.unwrap_or(base.danger),
            retreat: retreat.unwrap_or(base.retreat),
            tint: tint.unwrap_or(base.tint),
        }
    }
}
