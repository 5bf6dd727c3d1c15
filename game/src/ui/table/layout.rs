//! Where things lie on the table. Only the two rows of cards depend on the run.

use crate::ui::cards::{self, CROWDED_WIDTH};
use crate::ui::draw::{Point, Rect};
use doorwalker_engine::rules::{Meter, Zone};

const SIDE: f32 = 150.0;
const GAP: f32 = 10.0;
/// On a very wide window the table keeps to the middle.
const WIDEST: f32 = 1640.0;
pub const DISCARD_TAB: f32 = 26.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub top_bar: Rect,
    pub hazards: Rect,
    /// Between the rows, for prompts.
    pub band: Rect,
    pub players: Rect,
    pub end_turn: Rect,
    left: Rect,
    right: Rect,
}

impl Layout {
    pub fn new(screen: Rect) -> Self {
        let mut area = screen;
        let top_bar = area.cut_top(38.0);
        let mut area = Rect::around(area.centre(), area.w.min(WIDEST), area.h.min(820.0));
        let (left, right) = (area.cut_left(SIDE), area.cut_right(SIDE));
        let spare = (area.h - 682.0) / 4.0;
        let mut area = area.inset(4.0, 9.0);
        area.cut_top(spare);
        let hazards = area.cut_top(cards::height(232.0));
        area.cut_top(DISCARD_TAB + 5.0);
        area.cut_bottom(spare / 2.0);
        let players = area.cut_bottom(cards::height(200.0));
        let band = Rect::around(area.centre(), area.w, 58.0);
        let end_turn =
            Rect::around(Point::new(right.centre().x - 1.0, band.centre().y - 12.0), 132.0, 54.0);
        Self { top_bar, hazards, band, players, end_turn, left, right }
    }

    /// Where each of `count` cards rests. They grow narrower to fit, and past that they overlap.
    pub fn row(&self, hazards: bool, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let (row, widest) = if hazards { (self.hazards, 232.0) } else { (self.players, 200.0) };
        let gap = match count {
            ..4 if hazards => 2.0 * GAP,
            ..7 => GAP,
            _ => GAP / 2.0,
        };
        let width = (((row.w + gap) / count as f32 - gap) / 4.0).floor() * 4.0;
        let width = width.clamp(CROWDED_WIDTH, widest);
        let step = (width + gap).min((row.w - width) / (count as f32 - 1.0).max(1.0));
        let first = row.centre().x - (width + step * (count as f32 - 1.0)) / 2.0;

        (0..count).map(move |index| {
            Rect::new((first + step * index as f32).round(), row.y.round(), width, row.h)
        })
    }

    pub fn pile(&self, zone: Zone) -> Rect {
        let card = |column: Rect, y: f32, width: f32| {
            Rect::new(column.centre().x - width / 2.0, y, width, cards::height(width))
        };
        match zone {
            Zone::WorldPile => card(self.left, self.left.y + 12.0, 116.0),
            Zone::DrawPile => card(self.left, self.left.bottom() - 172.0, 116.0),
            Zone::DiscardPile => card(self.right, self.right.bottom() - 172.0, 116.0),
            Zone::Played => card(self.right, self.right.bottom() - 272.0, 56.0),
            Zone::Hand | Zone::Kept => self.players,
        }
    }

    /// `rank` counts the lesser counters that stand above this one.
    pub fn counter(&self, meter: Meter, rank: usize) -> Rect {
        let (x, top) = (self.left.centre().x, self.pile(Zone::WorldPile).bottom());
        let bottom = self.pile(Zone::DrawPile).y;
        match meter {
            Meter::Hp => Rect::square(Point::new(x, top + 70.0), 92.0),
            Meter::Energy => Rect::square(Point::new(x, bottom - 60.0), 80.0),
            _ => Rect::around(
                Point::new(x, (top + bottom) / 2.0 - 25.0 + rank as f32 * 25.0),
                122.0,
                23.0,
            ),
        }
    }
}
