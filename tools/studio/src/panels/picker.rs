//! A list of every card or every world, narrowed by typing.

use doorwalker_engine::content::{AssetRef, Tables, Template, WorldRef};
use doorwalker_engine::wording;
use doorwalker_game::ui::draw::{Rect, Rgba, Shape, Style};
use doorwalker_game::ui::kit::{Id, Input, Key, Ui, look};

use super::{Field, counted};
use crate::studio::Command;

const ROWS_SHOWN: usize = 12;
const ROW: f32 = 38.0;

#[derive(Clone, Copy)]
enum Choice {
    Card(Template),
    World(WorldRef),
}

#[derive(Clone, Copy)]
enum Subject {
    /// Those of the world with this id come first.
    Cards(&'static str),
    Worlds,
}

pub struct Picker {
    tables: &'static Tables,
    subject: Subject,
    query: Field,
    matches: Vec<Choice>,
    /// Indices of `matches`.
    marked: usize,
    top: usize,
}

/// In the order of World Select.
pub fn worlds(tables: &Tables) -> Vec<WorldRef> {
    let mut worlds: Vec<WorldRef> = tables.all().collect();
    worlds.sort_by_key(|&world| (tables[world].meta.order, tables.id(world)));
    worlds
}

impl Choice {
    /// Its name, its id, and the name of its world.
    fn words(self, tables: &Tables) -> [&'static str; 3] {
        match self {
            Self::Card(card) => {
                let home = card.world(tables).map_or("Shared", |world| tables[world].meta.name);
                [card.name(tables), card.id(tables), home]
            }
            Self::World(world) => [tables[world].meta.name, tables.id(world), ""],
        }
    }

    fn picture(self, tables: &Tables) -> Option<AssetRef> {
        match self {
            Self::Card(card) => card.inset(tables),
            Self::World(world) => tables[tables[world].threat].inset,
        }
    }

    fn draw(self, ui: &mut Ui, mut row: Rect) {
        let [name, id, home] = self.words(ui.tables);
        let picture = row.cut_left(row.h + 10.0);
        if let Some(asset) = self.picture(ui.tables) {
            ui.cover(asset, Rect { w: row.h, ..picture }, Rgba::WHITE);
        }
        let (name, colour, detail) = match self {
            Self::Card(card) => (
                // An upgrade, or a twin, may have the same name.
                if name == id { name.to_owned() } else { format!("{name} ({id})") },
                look::name_colour(card.is_hazard()),
                format!("{}  ·  {home}", wording::card_kind(ui.tables, card)),
            ),
            Self::World(_) => (name.to_owned(), look::PAPER, id.to_owned()),
        };
        ui.label(detail, Style::body(13.0).coloured(look::MUTED).right(), row.cut_right(330.0));
        ui.label(name, Style::title(19.0).coloured(colour), row);
    }
}

impl Picker {
    pub fn of_cards(tables: &'static Tables, world: WorldRef) -> Self {
        Self::new(tables, Subject::Cards(tables.id(world)), Field::default())
    }

    pub fn of_worlds(tables: &'static Tables) -> Self {
        Self::new(tables, Subject::Worlds, Field::default())
    }

    pub fn carried(self, tables: &'static Tables) -> Self {
        Self::new(tables, self.subject, self.query)
    }

    fn new(tables: &'static Tables, subject: Subject, query: Field) -> Self {
        let mut matches: Vec<_> = match subject {
            Subject::Worlds => worlds(tables).into_iter().map(Choice::World).collect(),
            Subject::Cards(world) => {
                let (here, mut cards) = (tables.find(world), Vec::from_iter(tables.templates()));
                cards.sort_by_cached_key(|card| {
                    let home = card.world(tables);
                    (home != here, home, card.name(tables))
                });
                cards.into_iter().map(Choice::Card).collect()
            }
        };
        let wanted = query.text.trim().to_lowercase();
        matches.retain(|choice| {
            let words = choice.words(tables).join(" ").to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        });
        matches.sort_by_cached_key(|choice| {
            let name = choice.words(tables)[0].to_lowercase();
            (name != wanted, !name.starts_with(&wanted), !name.contains(&wanted))
        });
        Self { tables, subject, query, matches, marked: 0, top: 0 }
    }

    pub fn card(&self) -> Option<Template> {
        match *self.matches.get(self.marked)? {
            Choice::Card(card) => Some(card),
            Choice::World(_) => None,
        }
    }

    fn follow_keys(&mut self, ui: &mut Ui) {
        let page = ROWS_SHOWN as isize;
        let step = ui.take(|input| match input {
            Input::Key(Key::Down | Key::Tab) => Some(1),
            Input::Key(Key::Up | Key::BackTab) => Some(-1),
            Input::Key(Key::PageDown) => Some(page),
            Input::Key(Key::PageUp) => Some(-page),
            Input::Wheel(notches) => Some((-notches * 3.0).round() as isize),
            _ => None,
        });
        let last = self.matches.len().saturating_sub(1);
        self.marked = self.marked.saturating_add_signed(step.unwrap_or(0)).min(last);
        self.top = self.top.clamp((self.marked + 1).saturating_sub(ROWS_SHOWN), self.marked);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        if self.query.listen(ui) {
            *self = Self::new(self.tables, self.subject, std::mem::take(&mut self.query));
        }
        self.follow_keys(ui);
        let has_moved = ui.take(|input| matches!(input, Input::PointerAt(_)).then_some(()));
        let mut is_chosen = ui.key(Key::Enter);
        let (title, noun) = match self.subject {
            Subject::Cards(_) => ("Deal a card", "card"),
            Subject::Worlds => ("Go to a world", "world"),
        };
        let is_cancelled = ui.pointer_region("outside", ui.screen).clicked;
        let mut area = ui.dialog(title, 820.0, 194.0 + ROW * ROWS_SHOWN as f32);
        ui.pointer_region("inside", area.grown(32.0));
        self.query.show(ui, area.cut_top(40.0), "Type part of a name");
        area.cut_top(10.0);
        let keys = "Up and Down move  ·  Enter picks  ·  Esc closes";
        ui.label(
            format!("{}  ·  {keys}", counted(self.matches.len(), noun)),
            Style::body(13.0).coloured(look::MUTED).centred(),
            area.cut_bottom(20.0),
        );
        for (index, choice) in self.matches.iter().enumerate().skip(self.top).take(ROWS_SHOWN) {
            let row = area.cut_top(ROW);
            let response = ui.region(Id("match", index), row);
            if response.clicked || (response.pointed && has_moved.is_some()) {
                self.marked = index;
            }
            is_chosen |= response.clicked;
            if index == self.marked {
                ui.shape(Shape::Plate, row, look::RAISED);
                ui.shape(Shape::Outline, row, look::GOLD.faded(0.8));
            }
            choice.draw(ui, row.inset(8.0, 4.0));
        }
        let chosen =
            self.matches.get(self.marked).filter(|_| is_chosen).map(|&choice| match choice {
                Choice::Card(card) => Command::Deal(card),
                Choice::World(world) => Command::Enter(world),
            });
        chosen.or(is_cancelled.then_some(Command::Close))
    }
}
