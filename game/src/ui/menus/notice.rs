use crate::ui::draw::Block;
use crate::ui::kit::{Button, Ui};
use crate::ui::state::{Game, Go, Screen, Stakes};
use doorwalker_engine::rules::Setup;
use doorwalker_engine::wording::{SUPPORT_NOTICE, SUPPORT_NOTICE_TITLE, Text};

const WIDTH: f32 = 640.0;
/// It is shown once, so it cannot be passed in less time than it takes to begin reading.
const LEAST_SECONDS: f32 = 0.8;

/// Stands before the first run of any world that declares it (M5).
pub struct SupportNotice {
    setup: Setup,
    stakes: Stakes,
}

impl SupportNotice {
    pub fn before(setup: Setup, stakes: Stakes) -> Self {
        Self { setup, stakes }
    }
}

impl Screen for SupportNotice {
    fn show(&mut self, ui: &mut Ui, game: &mut Game) -> Go {
        let style = ui.prose(17.0).led(1.45);
        let block = Block::new(&Text::from(SUPPORT_NOTICE.join("\n\n")), style, WIDTH - 64.0);
        let mut area = ui.dialog(SUPPORT_NOTICE_TITLE, WIDTH, block.height + 190.0);
        ui.block(&block, area.at(0.0, 0.0));
        let seen = ui.linger("notice".into(), LEAST_SECONDS);
        ui.prefer_focus("Continue");
        match ui.button_row(
            area.cut_bottom(46.0),
            [Button::named("Go back"), Button::named("Continue").primary().enabled(seen)],
        ) {
            Some(1) => {
                game.profile.progress_mut().notice_dismissed = true;
                game.begin(self.setup.clone(), self.stakes)
            }
            clicked => Go::back_if(clicked.is_some() || ui.cancelled()),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
