//! The two faces that the game sets text in.

/// The width of each of the two lines that a card has for its name, in ems of [`Face::Title`].
pub const NAME_LINE_EMS: f32 = 8.2;

#[derive(Clone, Copy)]
pub enum Face {
    /// For names and headings.
    Title,
    /// For rules and prose.
    Body,
}

impl Face {
    /// Never inlined, so that the program holds one copy.
    #[inline(never)]
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Title => include_bytes!(concat!(env!("OUT_DIR"), "/title.otf")),
            Self::Body => include_bytes!(concat!(env!("OUT_DIR"), "/body.ttf")),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Libertinus Serif Bold",
            Self::Body => "Noto Sans",
        }
    }
}

#[test]
fn the_title_face_is_the_bold_libertinus() {
    let name = b"LibertinusSerif-Bold";
    let mut names =
        Face::Title.bytes().windows(name.len() + 1).filter(|window| window.starts_with(name));
    assert!(
        names.next().is_some_and(|window| !window.ends_with(b"I")),
        "neither another weight nor BoldItalic"
    );
}
