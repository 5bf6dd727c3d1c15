//! The foot of the page: the level and the seed, or the day's result, or what is still to be earned.

use super::SettingOut;
use crate::ui::draw::{Rect, Style};
use crate::ui::kit::{Button, Request, Ui, look};
use crate::ui::menus::words;
use crate::ui::menus::worlds::begin_run;
use crate::ui::state::{Game, Go};
use doorwalker_engine::content::{FeatRef, Icon, TravellerRef, WorldRef};
use doorwalker_engine::profile::{Profile, Progress, Recording};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::wording::{self, Text};

pub const MAIN_BUTTON: &str = "Set out";
const BUTTON_WIDTH: f32 = 270.0;

fn lock(ui: &mut Ui, feat: FeatRef, progress: &Progress, mut area: Rect) {
    let seal = area.cut_left(90.0).centre();
    ui.seal(seal, 58.0, look::RED_WAX);
    ui.icon(Icon::Lock, seal, 28.0, look::PAPER);
    let (def, mut area) = (ui.tables.def(feat), area.inset(0.0, 14.0));
    let title = format!("To open this traveller, earn the feat {}", def.name);
    ui.label(title, Style::title(22.0).coloured(look::GOLD), area.cut_top(34.0));
    let standing = words::standing(progress.standing(ui.tables, feat));
    let standing = (!standing.is_empty()).then(|| format!(" ({standing})"));
    ui.label(Text::from(def.description).then(standing), ui.prose(16.0), area);
}

fn level_rule(ui: &Ui, finale: WorldRef, level: u8) -> Text {
    let Some(index) = level.checked_sub(1) else {
        return "Three worlds and a finale, with one deck. Each win opens a harder level.".into();
    };
    let rule = &ui.tables.def(finale).meta.fractures[usize::from(index)];
    Text::from(format!("{}: ", rule.name))
        .then(wording::fracture_rule(ui.tables, rule, finale))
        .then((index > 0).then_some(" The levels below it apply too."))
}

/// The best of the day's daily Walks.
fn best_of_the_day(profile: &mut Profile, today: u32) -> Option<Recording> {
    let runs = (1..=profile.progress().last_run()).rev();
    let runs = runs.map_while(|number| {
        profile.past_run(number).filter(|run| words::day_of(run.played_at) >= today).cloned()
    });
    runs.filter(|run| run.setup.walk.as_ref().is_some_and(|walk| walk.day == Some(today)))
        .max_by_key(|run| run.summary.walk.map(|walk| walk.score))
}

impl SettingOut {
    pub(super) fn start(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        traveller: TravellerRef,
        finale: WorldRef,
        mut area: Rect,
    ) -> Option<Go> {
        let progress = game.profile.progress();
        if let Some(feat) = progress.lock_on_traveller(ui.tables, traveller) {
            lock(ui, feat, progress, area);
            return None;
        }
        let (open, levels) = (progress.open_fracture(ui.tables, finale), area.cut_top(36.0));
        self.levels.picker(ui, finale, open, levels);
        self.levels.tip(ui, finale, open, levels);
        let mut row = area.cut_bottom(50.0);
        area.cut_left(88.0);
        ui.caption(level_rule(ui, finale, self.levels.chosen), ui.prose(14.0).led(1.2), area);
        let button = row.cut_right(BUTTON_WIDTH);
        row.cut_right(20.0);
        let entered = self.seed.show(ui, row.inset(0.0, 7.0));
        let seed = self.seed.value();
        let clicked = Button::new(MAIN_BUTTON, seed.err().unwrap_or(MAIN_BUTTON))
            .primary()
            .enabled(seed.is_ok())
            .clicked(ui, button);
        let seed = seed.ok().filter(|_| clicked || entered)?.unwrap_or_else(|| game.new_seed());
        let setup = game.profile.progress().walk(ui.tables, traveller, seed, self.levels.chosen)?;
        Some(begin_run(game, setup))
    }

    pub(super) fn start_daily(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        daily: Setup,
        today: u32,
        mut area: Rect,
    ) -> Option<Go> {
        let key = ("daily", today, game.profile.progress().last_run());
        let result = ui.memo(key, |ui| {
            best_of_the_day(&mut game.profile, today).map(|run| words::walk_result(ui.tables, &run))
        });
        let mut row = area.cut_bottom(50.0);
        let button = row.cut_right(BUTTON_WIDTH);
        let about = "Today everyone has this traveller and the same Doors, through any world, open \
                     or not. It changes at midnight UTC.";
        ui.label(about, ui.prose(15.0).coloured(look::MUTED), area.cut_top(38.0));
        if let Some(result) = &*result {
            ui.label(result.clone(), ui.prose(15.0).coloured(look::GOLD), area);
            let label = if self.result_copied { "Copied" } else { "Copy result" };
            if Button::new("Copy result", label).clicked(ui, row.cut_left(180.0).inset(0.0, 6.0)) {
                self.result_copied = true;
                ui.request(Request::Copy(result.clone()));
            }
        }
        let label = if result.is_some() { "Set out again" } else { MAIN_BUTTON };
        Button::new(MAIN_BUTTON, label)
            .primary()
            .clicked(ui, button)
            .then(|| begin_run(game, daily))
    }
}
