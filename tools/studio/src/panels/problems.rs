//! Errors and warnings, laid over the last good content.

use doorwalker_engine::wording::Text;
use doorwalker_game::ui::draw::{Block, Rect, Shape, Style};
use doorwalker_game::ui::kit::{Button, Scroll, Ui, look};

use super::counted;
use crate::news::Problem;
use crate::studio::Command;

/// The terminal has them all.
const MOST_SHOWN: usize = 20;
const WIDTH: f32 = 800.0;
const GAP: f32 = 14.0;

#[derive(Default)]
pub struct Problems {
    pub is_open: bool,
    scroll: Scroll,
}

/// Such as "2 errors", and whether they are errors. Warnings count only where there is no error.
pub fn summary(problems: &[&Problem]) -> (String, bool) {
    match problems.iter().filter(|problem| problem.is_error).count() {
        0 => (counted(problems.len(), "warning"), false),
        errors => (counted(errors, "error"), true),
    }
}

/// With quotation marks in place of backticks.
fn marked(message: &str) -> Text {
    let parts = message.split('`').enumerate();
    let parts = parts
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { format!("“{part}”") });
    parts.collect::<String>().into()
}

impl Problem {
    fn blocks(&self, width: f32) -> Vec<Block> {
        let lines = [
            (marked(&self.message), Style::strong(17.0).coloured(look::PAPER)),
            (self.place.clone().into(), Style::body(14.0).coloured(look::MUTED)),
            (marked(&self.help), Style::body(15.0).coloured(look::GOOD)),
        ];
        lines.iter().map(|(text, style)| Block::new(text, style.led(1.45), width)).collect()
    }
}

impl Problems {
    pub fn open_if(is_open: bool) -> Self {
        Self { is_open, scroll: Scroll::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, problems: &[&Problem], has_run: bool) -> Option<Command> {
        self.is_open &= !problems.is_empty();
        if !self.is_open {
            return None;
        }
        let shown = problems.iter().take(MOST_SHOWN);
        let entries: Vec<_> = shown.map(|one| (one.is_error, one.blocks(WIDTH - 84.0))).collect();
        let height = |blocks: &[Block]| blocks.iter().map(|block| block.height).sum::<f32>();
        let unshown = problems.len() - entries.len();
        let needed: f32 = entries.iter().map(|(_, blocks)| height(blocks) + GAP).sum();
        let tallest = ui.screen.h * if has_run { 0.56 } else { 0.85 };
        let panel =
            Rect::new((ui.screen.w - WIDTH) / 2.0, 52.0, WIDTH, (needed + 78.0).min(tallest));
        let colour = |is_error| if is_error { look::DANGER } else { look::GOLD };
        let (title, has_errors) = summary(problems);
        ui.pointer_region("problems", panel);
        ui.edged_panel(panel, colour(has_errors));

        let mut area = panel.inset(24.0, 14.0);
        let mut head = area.cut_top(34.0);
        let hide =
            Button::named("Hide").shortcut('p').clicked(ui, head.cut_right(96.0).inset(0.0, 2.0));
        let style = Style::title(26.0).coloured(colour(has_errors));
        let width = Block::natural_width(&title.clone().into(), style) + 18.0;
        ui.label(title, style, head.cut_left(width));
        let aside = match (has_errors, has_run) {
            (true, true) => "The table shows the last content that worked.",
            (true, false) => "The table opens as soon as a save mends the content.",
            (false, _) => "",
        };
        ui.label(aside, Style::body(14.0).coloured(look::MUTED), head.moved(0.0, 2.0));
        area.cut_top(12.0);
        self.scroll.show(ui, area, |ui, area| {
            for (is_error, blocks) in &entries {
                let mut entry = area.cut_top(height(blocks) + GAP);
                let margin = entry.cut_left(16.0);
                ui.shape(
                    Shape::Solid,
                    Rect { w: 3.0, h: height(blocks), ..margin },
                    colour(*is_error),
                );
                for block in blocks {
                    ui.block(block, entry.cut_top(block.height).at(0.0, 0.0));
                }
            }
            if unshown > 0 {
                let more = format!("The terminal lists {unshown} more.");
                ui.paragraph(more, Style::body(14.0).coloured(look::MUTED), area);
            }
        });
        hide.then_some(Command::ToggleProblems)
    }
}
