//! Help for the world being played, the rules, their terms and the controls.

use crate::ui::draw::{Block, Rect, Style};
use crate::ui::kit::{Button, Key, Scroll, Tone, Ui, look};
use crate::ui::state::{Game, Go, Screen};
use doorwalker_engine::content::HelpNote;
use doorwalker_engine::content::Tables;
use doorwalker_engine::rules::View;
use doorwalker_engine::wording::{self, RULES_HELP, SUPPORT_HELP, Term, Text, WALK_HELP};

const CONTROLS: [(&str, &str); 9] = [
    (
        "Play a card",
        "Click it and then its target, or drag it there. Keys 1 to 9 play a card or answer a question; once you press a key, each shows its digit.",
    ),
    (
        "Look closely",
        "Point at a card, a counter or a button, or move the focus to it. Click a pile to open it.",
    ),
    (
        "Cancel",
        "Esc or a right click takes back a card that you are aiming, at no cost. Choose a picked card again to put it back.",
    ),
    (
        "Touch",
        "Tap to click. To look closely, or to see what a move would do, rest a finger on it and slide; lifting it does nothing.",
    ),
    ("Keyboard", "The arrows and Tab move the focus. Enter or Space chooses."),
    (
        "Discard and end",
        "D goes to a hazard's Discard button, which shows what it would set off; D again discards. E ends the turn.",
    ),
    (
        "Undo and hint",
        "Z undoes, as far back as the last time that something hidden came to light. H suggests a move.",
    ),
    (
        "Piles and log",
        "W opens the world pile, A your draw pile, S your discard pile and K your kept cards. L opens the log, and C the deck of a Walk.",
    ),
    ("Menu", "Esc opens the menu, F1 this help, and F11 fills the screen."),
];

const WALK_PAGE: &str = "The Walk";

/// A heading, which may be empty, and a paragraph.
type Passage = (Text, Text);

pub struct Help {
    pages: Vec<(&'static str, Vec<Passage>)>,
    page: usize,
    scroll: Scroll,
}

impl Help {
    /// With a run, it opens on that run's world.
    pub fn new(tables: &'static Tables, run: Option<View>) -> Self {
        let keywords = tables
            .all()
            .map(|keyword| wording::keyword_entry(tables, keyword, Text::keyword(tables, keyword)));
        let terms = Term::ALL
            .iter()
            .map(|term| term.entry())
            .chain(keywords)
            .map(|entry| (Text::default(), entry));
        let general = [
            ("Rules", passages(RULES_HELP).collect()),
            ("Terms", terms.collect()),
            ("Controls", CONTROLS.map(|(title, detail)| (title.into(), detail.into())).to_vec()),
            ("Support", passages(SUPPORT_HELP).collect()),
        ];
        let in_a_world = run.filter(|view| !view.is_between_worlds());
        let this_world = in_a_world.map(|view| ("This world", world_page(view)));
        let mut pages: Vec<_> = this_world.into_iter().chain(general).collect();
        if tables.walk().is_some() {
            let place = usize::from(in_a_world.is_some()) + 1;
            pages.insert(place, (WALK_PAGE, passages(WALK_HELP).collect()));
        }
        let help = Self { pages, page: 0, scroll: Scroll::default() };
        if run.is_some_and(View::is_between_worlds) { help.on_the_walk() } else { help }
    }

    pub fn on_the_walk(self) -> Self {
        let page = self.pages.iter().position(|&(name, _)| name == WALK_PAGE).unwrap_or(0);
        Self { page, ..self }
    }
}

fn passages(notes: &'static [HelpNote]) -> impl Iterator<Item = Passage> {
    notes.iter().map(|note| (note.title.into(), note.detail.into()))
}

fn world_page(view: View) -> Vec<Passage> {
    let meta = &view.tables()[view.world()].meta;
    let standing = wording::standing_rules(view).into_iter().map(|rule| (rule.title, rule.rules));
    let story = (meta.name.into(), meta.story.into());
    [story].into_iter().chain(passages(meta.help)).chain(standing).collect()
}

/// Sets passages in two columns, each into whichever is shorter.
fn two_columns(ui: &mut Ui, passages: &[Passage], area: &mut Rect) {
    let body = ui.prose(15.0);
    let mut columns = [0, 1].map(|index| area.column(index, 2, 36.0));
    for (heading, text) in passages {
        let column = &mut columns[usize::from(columns[1].y < columns[0].y - 1.0)];
        ui.paragraph(
            heading.clone(),
            Style::title(body.size + 6.0).led(1.3).coloured(look::GOLD),
            column,
        );
        let block = Block::new(text, body, column.w);
        ui.block(&block, column.cut_top(block.height + 14.0).at(0.0, 0.0));
    }
    area.cut_top(columns[0].y.max(columns[1].y) - area.y);
}

impl Screen for Help {
    fn show(&mut self, ui: &mut Ui, _: &mut Game) -> Go {
        let mut area = ui.dialog("Help", 1020.0, 670.0);
        let footer = area.cut_bottom(42.0);
        area.cut_bottom(10.0);
        let tabs = self.pages.iter().enumerate().map(|(index, (name, _))| {
            Button::named(name).tone(if index == self.page { Tone::Primary } else { Tone::Plain })
        });
        if let Some(page) = ui.button_row(area.cut_top(34.0), tabs) {
            (self.page, self.scroll) = (page, Scroll::default());
        }
        area.cut_top(16.0);
        self.scroll.show(ui, area, |ui, area| two_columns(ui, &self.pages[self.page].1, area));
        Go::back_if(
            ui.button_row(footer, [Button::named("Close")]).is_some()
                || ui.cancelled()
                || ui.key(Key::F1),
        )
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
