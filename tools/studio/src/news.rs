//! What the threads tell the window.

use std::sync::{Arc, Mutex, Weak};

use doorwalker_codegen::{Report, Severity};
use doorwalker_game::platform::Alarm;

use crate::edits::Edit;
use crate::odds::Trial;

pub enum News {
    /// There is no edit while the content has errors.
    Compiled(Vec<Problem>, Option<Edit>),
    Painting,
    /// A folder of `assets/themes`, and what is wrong in it.
    Painted(String, Vec<Problem>),
    /// The runs that were won.
    Played(Trial, u64),
}

pub struct Problem {
    pub is_error: bool,
    pub message: String,
    pub place: String,
    pub help: String,
}

impl Problem {
    /// Errors first.
    pub fn all(report: &Report) -> Vec<Self> {
        let problems = report.diagnostics.iter().map(|diagnostic| {
            let (file, line, column) = report.place(diagnostic);
            Self {
                is_error: diagnostic.code.severity() == Severity::Error,
                message: diagnostic.message.clone(),
                place: format!("{file}:{line}:{column}  ·  {}", diagnostic.code.id()),
                help: diagnostic.help.clone(),
            }
        });
        let mut problems: Vec<_> = problems.collect();
        problems.sort_by_key(|problem| !problem.is_error);
        problems
    }
}

pub struct Inbox(Arc<Mutex<Vec<News>>>);

#[derive(Clone)]
pub struct Outbox(Weak<Mutex<Vec<News>>>, Alarm);

impl Inbox {
    pub fn new(alarm: Alarm) -> (Self, Outbox) {
        let news = Arc::default();
        let outbox = Outbox(Arc::downgrade(&news), alarm);
        (Self(news), outbox)
    }

    pub fn take(&self) -> Vec<News> {
        std::mem::take(&mut self.0.lock().expect("nothing panics while it holds the news"))
    }
}

impl Outbox {
    /// False once the studio has closed.
    pub fn is_open(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn post(&self, news: News) {
        if let Some(inbox) = self.0.upgrade() {
            inbox.lock().expect("nothing panics while it holds the news").push(news);
            (self.1)();
        }
    }
}
