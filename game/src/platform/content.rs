//! What is played: the tables, and where the files of their assets are.

use doorwalker_engine::content::Tables;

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
