//! What the screens do when another copy of the game has saved.

use super::App;
use crate::ui::kit::{Change, Input};
use crate::ui::state::{Go, Stakes};
use doorwalker_engine::profile::Message;

impl App {
    /// Takes up the other copy's saves, and returns whether there were any. If they change what the player is acting
    /// on, the scene is new, so a press that was meant for the old one does nothing.
    pub(super) fn catch_up(&mut self, input: Input) -> bool {
        let is_deliberate = !matches!(input, Input::PointerAt(_) | Input::PointerLeft);
        let Some(news) = self.game.catch_up(is_deliberate) else { return false };
        self.stale = true;
        let at_table = self.stack.iter().any(|(screen, _)| screen.name() == "Table");
        let is_playing = self.game.run().is_some_and(|run| run.view().outcome().is_none());
        let go = match (at_table, self.game.stakes()) {
            (true, Stakes::Real) if news.run && is_playing => match self.game.resume() {
                Go::Stay => self.with_news(Message::EndedElsewhere, Go::home()),
                table => self.with_news(Message::PlayedOn, table),
            },
            // The end screen begins a new run without asking, which would now give up one that is unseen.
            (true, Stakes::Real) if news.run => Go::home(),
            (true, _) => return true,
            (false, _) if news.run || news.progress => self.without_dialog(),
            (false, _) => return true,
        };
        self.go(go);
        self.ui.changed(Change::Scene);
        true
    }

    fn with_news(&mut self, message: Message, go: Go) -> Go {
        self.game.profile.tell(message);
        go
    }

    /// An open question may be about a run or a purse that is no more.
    fn without_dialog(&self) -> Go {
        Go::back_if(matches!(self.screen(), "Confirm" | "SupportNotice"))
    }
}
