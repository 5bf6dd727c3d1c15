//! The studio's state, and what each piece of news and each command does to it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use doorwalker_engine::content::{GivenCounter, Named, Renames, Tables, Template, WorldRef};
use doorwalker_engine::profile::{Nowhere, Profile};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::wording::Lesson;
use doorwalker_game::ui::Tool;
use doorwalker_game::ui::kit::{Change, Layer, Ui};
use doorwalker_game::ui::state::{Game, Go};
use strum::VariantArray;

use crate::edits::Edit;
use crate::news::{Inbox, News, Outbox, Problem};
use crate::odds::Odds;
use crate::panels::{self, Dialog, Problems, Sidebar};
use crate::scenario;
use crate::seat::{Seat, opening};

/// What the author asks for.
pub enum Command {
    Open(Dialog),
    Close,
    Deal(Template),
    SetCounters(Vec<GivenCounter>),
    Enter(WorldRef),
    /// From 1.
    JumpToAct(u8),
    NewRun,
    SaveScenario(String),
    SwitchBot,
    ToggleProblems,
    Refuse(&'static str),
}

/// The card in the sidebar, and why it is there.
#[derive(Clone)]
pub struct Exhibit {
    pub card: Template,
    pub caption: String,
}

/// The last thing that the studio has to say.
pub struct Notice {
    pub words: String,
    pub is_refusal: bool,
}

pub struct Studio {
    root: PathBuf,
    /// The id of the world to begin in, until there is content.
    first_world: Option<String>,
    inbox: Inbox,
    seat: Seat,
    odds: Odds,
    exhibit: Option<Exhibit>,
    notice: Option<Notice>,
    /// The compiler's; none until it has run.
    diagnostics: Option<Vec<Problem>>,
    /// By theme.
    paint_faults: BTreeMap<String, Vec<Problem>>,
    is_painting: bool,
    problems: Problems,
    dialog: Option<Dialog>,
    changed_assets: Vec<String>,
}

impl Studio {
    pub fn new(root: PathBuf, first_world: Option<String>, inbox: Inbox, outbox: Outbox) -> Self {
        Self {
            root,
            first_world,
            inbox,
            seat: Seat::default(),
            odds: Odds::new(outbox),
            exhibit: None,
            notice: None,
            diagnostics: None,
            paint_faults: BTreeMap::new(),
            is_painting: false,
            problems: Problems::default(),
            dialog: None,
            changed_assets: Vec::new(),
        }
    }

    fn tell(&mut self, words: impl Into<String>, is_refusal: bool) {
        self.notice = Some(Notice { words: words.into(), is_refusal });
    }

    /// Moves the game, its run and the sidebar onto new tables.
    fn take_up(&mut self, edit: Edit, game: &mut Game) -> Go {
        let tables = edit.tables;
        let fresh = practice_game(tables, game);
        let old = std::mem::replace(game, fresh);
        self.odds.revise(tables);
        self.changed_assets.extend(edit.assets);
        self.dialog = self.dialog.take().and_then(|dialog| dialog.carried(tables));
        self.exhibit = self.exhibit.take().and_then(|exhibit| {
            let mut id = exhibit.card.id(old.tables).to_owned();
            Renames::of(tables).ids(Named::Card, [&mut id]);
            Some(Exhibit { card: tables.find_template(&id)?, ..exhibit })
        });
        let shown = self.exhibit.as_ref().map(|exhibit| exhibit.card);
        let edited = shown.filter(|card| edit.cards.contains(card)).or(edit.cards.first().copied());
        if let Some(card) = edited {
            let caption = match edit.cards.len() - 1 {
                0 => "Just edited".to_owned(),
                others => format!("Just edited, with {others} more"),
            };
            self.exhibit = Some(Exhibit { card, caption });
        }
        if let Some((go, note)) = old.run().and_then(|run| self.seat.carry(run, game, edit.world)) {
            note.into_iter().for_each(|note| self.tell(note, false));
            return go;
        }
        let wanted = self.first_world.take();
        let found = wanted.as_ref().and_then(|id| tables.find(id));
        if old.run().is_some() {
            self.tell("The run's world has gone, so this is a new run.", false);
        } else if let (Some(id), None) = (wanted, found) {
            self.tell(format!("There is no world “{id:.40}”. O lists them."), true);
        }
        let world = found.or(edit.world).unwrap_or_else(|| panels::worlds(tables)[0]);
        self.begin(game, world)
    }

    fn begin(&mut self, game: &mut Game, world: WorldRef) -> Go {
        let setup = opening(game.tables, world, game.new_seed());
        self.seat.begin(game, setup)
    }

    fn obey(&mut self, command: Command, game: &mut Game) -> Result<Go, &'static str> {
        match (command, game.run()) {
            (Command::ToggleProblems, _) => self.problems.is_open ^= true,
            (Command::Open(dialog), _) => self.dialog = Some(dialog),
            (Command::Close, _) | (_, None) => {}
            (Command::Refuse(why), _) => return Err(why),
            (Command::SwitchBot, _) => self.odds.switch_bot(),
            (Command::SetCounters(values), _) => return self.seat.set(game, values),
            (Command::Deal(card), _) => {
                if self.exhibit.as_ref().is_none_or(|exhibit| exhibit.card != card) {
                    self.exhibit = Some(Exhibit { card, caption: "Picked".to_owned() });
                }
                return self.seat.deal(game, card);
            }
            (Command::Enter(world), _) => {
                let is_foreign = |card: Template| {
                    game.tables[world].walk.is_none()
                        && card.world(game.tables).is_some_and(|own| own != world)
                };
                self.exhibit.take_if(|exhibit| is_foreign(exhibit.card));
                return Ok(self.begin(game, world));
            }
            (Command::NewRun, Some(run)) => {
                let world = run.setup().world;
                return Ok(self.begin(game, world));
            }
            (Command::JumpToAct(act), Some(run)) => {
                let view = run.view();
                if view.is_between_worlds() || game.tables[view.world()].walk.is_some() {
                    return Err("In a Walk, only a world before the finale has acts to choose.");
                }
                let seed = run.setup().seed;
                let setup = Setup { act, seed, hand: Vec::new(), ..view.setup().clone() };
                return Ok(self.seat.begin(game, setup));
            }
            (Command::SaveScenario(name), Some(run)) => {
                match scenario::save(&self.root, run, name.trim()) {
                    Ok(file) => self.tell(format!("Saved in {file}"), false),
                    Err(error) => self.dialog = Some(Dialog::naming(name, format!("{error:#}"))),
                }
            }
        }
        Ok(Go::Stay)
    }
}

/// A game that is saved nowhere and teaches nothing, with the settings of the one before.
fn practice_game(tables: &'static Tables, before: &mut Game) -> Game {
    let mut game = Game::new(Profile::open(tables, Nowhere), before.new_seed());
    game.profile.progress_mut().notice_dismissed = true;
    (game.settings, game.lessons_learnt) = (before.settings, Lesson::VARIANTS.to_vec());
    game
}

impl Tool for Studio {
    fn width(&self) -> f32 {
        Sidebar::WIDTH
    }

    fn is_modal(&self) -> bool {
        self.dialog.is_some()
    }

    fn catch_up(&mut self, game: &mut Game, is_at_title: bool) -> Go {
        let world = game.run().map(|run| run.setup().world).filter(|_| is_at_title);
        let mut go = world.map_or(Go::Stay, |world| self.begin(game, world));
        for news in self.inbox.take() {
            match news {
                News::Compiled(problems, edit) => {
                    self.diagnostics = Some(problems);
                    let is_paint_faulty = self.paint_faults.values().flatten().next().is_some();
                    self.problems = Problems::open_if(edit.is_none() || is_paint_faulty);
                    // Saving a scenario is followed like any save, which must not hide where it went.
                    self.notice
                        .take_if(|_| edit.as_ref().is_some_and(|edit| !edit.cards.is_empty()));
                    go = edit.map_or(go, |edit| self.take_up(edit, game));
                }
                News::Painting => self.is_painting = true,
                News::Painted(theme, faults) => {
                    self.is_painting = false;
                    self.problems.is_open |= !faults.is_empty();
                    self.paint_faults.insert(theme, faults);
                }
                News::Played(trial, wins) => self.odds.record(trial, wins),
            }
        }
        game.run().into_iter().for_each(|run| self.odds.study(game.tables.id(run.setup().world)));
        go
    }

    fn take_changed_assets(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed_assets)
    }

    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        self.seat.follow(game);
        let faults = self.paint_faults.values().flatten();
        let problems: Vec<_> = faults.chain(self.diagnostics.iter().flatten()).collect();
        let preview = self.dialog.as_ref().and_then(Dialog::preview);
        let sidebar = Sidebar {
            run: game.run(),
            exhibit: preview.as_ref().or(self.exhibit.as_ref()),
            odds: &self.odds,
            notice: self.notice.as_ref(),
            problems: &problems,
            work: match (&self.diagnostics, self.is_painting) {
                (None, _) => Some("Compiling…"),
                (_, true) => Some("Painting…"),
                _ => None,
            },
        };
        let layer = if self.dialog.is_some() { Layer::Inert } else { Layer::Faded(1.0) };
        let command = ui.layer(layer, |ui| {
            let hide = self.problems.show(ui, &problems, game.run().is_some());
            sidebar.show(ui).or(hide)
        });
        let answer = self.dialog.as_mut().and_then(|dialog| dialog.show(ui));
        let Some(command) = command.or(answer) else { return Go::Stay };
        if self.dialog.take().is_some() || matches!(command, Command::Open(_)) {
            ui.changed(Change::Detail);
            ui.set_focus(None);
        }
        self.notice = None;
        self.obey(command, game).unwrap_or_else(|why| {
            self.tell(why, true);
            Go::Stay
        })
    }
}
