//! An author at the studio, with no window: they save files, press keys and read the screen.

use std::time::{Duration, Instant};

use doorwalker_engine::content::Template;
use doorwalker_engine::rules::View;
use doorwalker_game::platform::{Camera, Content, Files};
use doorwalker_game::ui::App;
use doorwalker_game::ui::draw::{Block, Mark, Piece, Style};
use doorwalker_game::ui::kit::{Id, Input, Key, look};

use crate::support::Project;

pub struct Author {
    pub app: App,
    pub project: Project,
    camera: Camera,
}

impl Author {
    pub fn opening(project: Project) -> Self {
        let world = Some("harbour".to_owned());
        let app = doorwalker_studio::app(&project.root, None, world, std::sync::Arc::new(|| {}));
        let files = Files::Folder(Box::leak(project.root.join("assets").into()));
        Self { camera: Camera::new(Content { tables: app.ui.tables, files }), app, project }
    }

    /// At the table of the fixture's harbour.
    pub fn seated(name: &str) -> Self {
        let mut author = Self::opening(Project::new(&format!("studio-{name}")));
        author.wait_until("a run", |author| author.app.game.run().is_some());
        author
    }

    fn settle(&mut self) {
        let is_still = |_| {
            self.app.frame(0.4);
            self.camera.follow(&mut self.app);
            !self.app.ui.is_moving()
        };
        assert!((0..2000).any(is_still), "it never stops drawing");
        assert_eq!(self.app.ui.flaws(), [] as [String; 0]);
    }

    /// The limit only keeps a failure from hanging.
    pub fn wait_until(&mut self, what: &str, has_come: impl Fn(&mut Self) -> bool) {
        let limit = Instant::now() + Duration::from_secs(120);
        loop {
            self.settle();
            if has_come(self) {
                return;
            }
            assert!(Instant::now() < limit, "{what} never came");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(words, |author| author.reads(words));
    }

    /// Makes an edit that compiles, and waits for it.
    pub fn save(&mut self, edits: &str) {
        let before = self.app.game.tables;
        self.project.edit(edits);
        self.wait_until(edits, |author| !std::ptr::eq(before, author.app.game.tables));
    }

    pub fn key(&mut self, key: Key) {
        self.app.input(Input::Key(key));
        self.settle();
    }

    /// A line break is Enter.
    pub fn types(&mut self, text: &str) {
        text.chars()
            .for_each(|key| self.key(if key == '\n' { Key::Enter } else { Key::Char(key) }));
    }

    pub fn click(&mut self, id: Id) {
        let (_, at) = self.app.ui.reachable().into_iter().find(|(other, _)| *other == id).unwrap();
        for input in [Input::PointerAt(at), Input::Press, Input::Release] {
            self.app.input(input);
        }
        self.settle();
    }

    pub fn view(&self) -> View<'_> {
        self.app.game.run().expect("a run is open").view()
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        let is_it = |card: Template| card.id(self.app.game.tables) == id;
        self.view().hand().position(|card| card.template().is_some_and(is_it))
    }

    /// Whether these words are on the screen, in any font.
    pub fn reads(&self, words: &str) -> bool {
        let drawn = self.app.ui.list().items.iter().filter_map(|item| match item.mark {
            Mark::Glyph(glyph) => Some(glyph.id),
            _ => None,
        });
        let drawn: Vec<_> = drawn.collect();
        [Style::body(16.0), Style::title(16.0)].into_iter().any(|style| {
            let block = Block::new(&words.to_owned().into(), style, f32::MAX);
            let wanted = block.pieces.iter().filter_map(|placed| match placed.piece {
                Piece::Letter { id, .. } => Some(id),
                _ => None,
            });
            let wanted: Vec<_> = wanted.collect();
            drawn.windows(wanted.len()).any(|letters| letters == wanted)
        })
    }

    /// A pixel of the picture on the card in the sidebar.
    pub fn picture_shown(&mut self) -> [u8; 4] {
        self.camera.shoot(self.app.ui.list(), look::INK).get_pixel(1300, 230).0
    }
}
