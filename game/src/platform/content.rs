//! What is played: the tables, and where the files of their assets are.

use doorwalker_engine::content::Tables;

#[cfg(not(target_arch = "wasm32"))]
use crate::ui::{App, draw::Image};

#[derive(Clone, Copy)]
pub struct Content {
    pub tables: &'static Tables,
    pub files: Files,
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Copy)]
pub enum Files {
    Embedded(fn(doorwalker_engine::content::AssetRef) -> &'static [u8]),
    /// A project's `assets` folder.
    Folder(&'static std::path::Path),
}

#[cfg(target_arch = "wasm32")]
#[derive(Clone, Copy)]
pub enum Files {
    /// By the page, from beside itself.
    Fetched,
}

#[cfg(not(target_arch = "wasm32"))]
impl Content {
    /// Takes up the tables that an app now shows, if they are new. Returns a test for the assets of the old ones that
    /// no longer stand for the same bytes.
    pub(super) fn follow(&mut self, app: &mut App) -> Option<impl Fn(Image) -> bool + use<>> {
        let tables = app.ui.tables;
        let before = std::mem::replace(&mut self.tables, tables);
        (!std::ptr::eq(before, tables)).then(|| {
            let changed = app.take_changed_assets();
            move |old: Image| {
                tables.assets.entries.get(old.asset.index()).is_none_or(|new| new.def != *old.def)
                    || changed.iter().any(|path| path == old.def.path)
            }
        })
    }

    /// None if the file has gone since it was checked.
    pub fn bytes(
        self,
        asset: doorwalker_engine::content::AssetRef,
    ) -> Option<std::borrow::Cow<'static, [u8]>> {
        match self.files {
            Files::Embedded(bytes) => Some(bytes(asset).into()),
            Files::Folder(folder) => {
                std::fs::read(folder.join(self.tables[asset].path)).ok().map(Into::into)
            }
        }
    }
}
