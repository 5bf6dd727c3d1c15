//! The thread that paints an SVG once it is saved. The picture that it writes is then a save like any other.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

use doorwalker_painter::{refresh, theme_ids};

use crate::edits::folder_under;
use crate::news::{News, Outbox, Problem};

/// Whether only the painter reads a file.
pub fn is_painters_own(path: &str) -> bool {
    path.ends_with(".svg") || path.ends_with("/paint.lock")
}

/// It is sent the folder of a theme or, for the kit that they all share, none.
pub struct Painter(Sender<Option<String>>);

impl Painter {
    pub fn spawn(root: PathBuf, outbox: Outbox) -> Self {
        let (sender, wanted) = channel::<Option<String>>();
        std::thread::spawn(move || {
            while let Ok(first) = wanted.recv() {
                let wanted: BTreeSet<_> = wanted.try_iter().chain([first]).collect();
                let themes = theme_ids(&root, None).unwrap_or_default().into_iter();
                let is_wanted =
                    |id: &String| wanted.contains(&None) || wanted.contains(&Some(id.clone()));
                for theme in themes.filter(is_wanted) {
                    outbox.post(News::Painting);
                    let problems = refresh(&root, &theme).into_iter().map(|error| Problem {
                        is_error: true,
                        message: format!("{error:#}"),
                        place: format!("assets/themes/{theme}  ·  the painter"),
                        help: String::new(),
                    });
                    let problems = problems.collect();
                    outbox.post(News::Painted(theme, problems));
                }
            }
        });
        Self(sender)
    }

    pub fn follow(&self, saved: &[String]) {
        // A manifest may list a new picture, whose SVG was saved first.
        let is_source = |path: &&String| path.ends_with(".svg") || path.ends_with("/manifest.json");
        for path in saved.iter().filter(|path| path.starts_with("assets/")).filter(is_source) {
            _ = self.0.send(folder_under("assets/themes/", path).map(str::to_owned));
        }
    }
}
