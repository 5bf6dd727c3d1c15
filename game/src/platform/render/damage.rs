//! Cuts a frame down to what must be drawn again: the tiles that have changed, and in each only what is not hidden.
//!
//! Software GL pays for every pixel of every layer, and most of a frame is as it was in the last.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use arrayvec::ArrayVec;

use super::{Batcher, Mesh, Quad, Vertex};
use crate::ui::draw::{Rect, Rgba, lerp};

/// Tiles down the window.
const ROWS: f32 = 24.0;
const UNCHANGED: usize = usize::MAX;

#[derive(Default)]
pub struct Damage {
    pub mesh: Mesh,
    /// The window and the atlas that the last frame was drawn with.
    drawn_with: ((u32, u32), u64),
    side: f32,
    columns: usize,
    /// For each tile, a digest of all that was drawn in it.
    digests: Vec<u64>,
    /// For each tile, the first quad that shows in it.
    first: Vec<usize>,
}

fn fold(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn bounds(quad: &Quad) -> Rect {
    let [a, b, c, d] = quad.map(|vertex| vertex.at);
    let low = |axis: usize| a[axis].min(b[axis]).min(c[axis].min(d[axis]));
    let high = |axis: usize| a[axis].max(b[axis]).max(c[axis].max(d[axis]));
    Rect::new(low(0), low(1), high(0) - low(0), high(1) - low(1))
}

impl Damage {
    /// Fills [`Self::mesh`] with what turns the last frame into this one.
    pub fn assess(&mut self, batcher: &Batcher, size: (u32, u32)) {
        let window = Rect::new(0.0, 0.0, size.0 as f32, size.1 as f32);
        self.side = (window.h / ROWS).ceil().max(16.0);
        self.columns = (window.w / self.side).ceil() as usize;
        let tiles = self.columns * (window.h / self.side).ceil() as usize;
        let drawn_with = (size, batcher.atlas_generation);
        if std::mem::replace(&mut self.drawn_with, drawn_with) != drawn_with {
            self.digests.clear();
        }

        self.first.clear();
        self.first.resize(tiles, 0);
        for &(quad, opaque) in &batcher.occluders {
            for tile in self.tiles(opaque, window) {
                if opaque.encloses(self.rect(tile..tile + 1).intersect(window)) {
                    self.first[tile] = quad;
                }
            }
        }
        let digests = self.digest(&batcher.mesh, window);
        let pairs = self.first.iter_mut().zip(digests.iter().zip(&self.digests));
        pairs.filter(|(_, (now, before))| now == before).for_each(|(first, _)| *first = UNCHANGED);
        self.digests = digests;
        self.cut(&batcher.mesh, window);
    }

    /// The runs of tiles that a rectangle touches, one for each row.
    fn rows(&self, rect: Rect, window: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let (rect, side, columns) = (rect.intersect(window), self.side, self.columns);
        let span = |from: f32, to: f32| (from / side) as usize..((to - 0.01) / side) as usize + 1;
        let across = span(rect.x, rect.right());
        let down = if rect.is_empty() { 0..0 } else { span(rect.y, rect.bottom()) };
        down.map(move |row| row * columns + across.start..row * columns + across.end)
    }

    fn tiles(&self, rect: Rect, window: Rect) -> impl Iterator<Item = usize> + use<> {
        self.rows(rect, window).flatten()
    }

    fn rect(&self, run: Range<usize>) -> Rect {
        let (column, row) = ((run.start % self.columns) as f32, (run.start / self.columns) as f32);
        Rect::new(column * self.side, row * self.side, run.len() as f32 * self.side, self.side)
    }

    fn digest(&self, mesh: &Mesh, window: Rect) -> Vec<u64> {
        let mut digests = vec![0; self.first.len()];
        let pair = |[a, b]: [f32; 2]| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        for (sheet, quads) in &mesh.batches {
            let sheet = BuildHasherDefault::<DefaultHasher>::new().hash_one(sheet);
            for (index, quad) in quads.clone().zip(&mesh.quads[quads.clone()]) {
                let digest = quad.iter().fold(sheet, |digest, vertex| {
                    fold(
                        fold(fold(digest, pair(vertex.at)), pair(vertex.uv)),
                        u32::from_le_bytes(vertex.colour).into(),
                    )
                });
                for tile in
                    self.tiles(bounds(quad), window).filter(|&tile| index >= self.first[tile])
                {
                    digests[tile] = fold(digests[tile], digest);
                }
            }
        }
        digests
    }

    fn cut(&mut self, mesh: &Mesh, window: Rect) {
        let mut cut = std::mem::take(&mut self.mesh);
        cut.clear();
        for (sheet, quads) in &mesh.batches {
            for (index, quad) in quads.clone().zip(&mesh.quads[quads.clone()]) {
                let (bounds, shows) = (bounds(quad), |first: usize| index >= first);
                if bounds.intersect(window).is_empty() {
                    continue;
                }
                if self.tiles(bounds, window).all(|tile| shows(self.first[tile])) {
                    cut.push(*sheet, *quad);
                    continue;
                }
                for row in self.rows(bounds, window) {
                    let mut start = row.start;
                    for run in self.first[row].chunk_by(|&a, &b| shows(a) == shows(b)) {
                        if shows(run[0]) {
                            clip(quad, self.rect(start..start + run.len()), |piece| {
                                cut.push(*sheet, piece)
                            });
                        }
                        start += run.len();
                    }
                }
            }
        }
        self.mesh = cut;
    }
}

/// Emits the part of a quad that lies in a rectangle, as a fan of quads.
fn clip(quad: &Quad, to: Rect, mut emit: impl FnMut(Quad)) {
    let mut polygon: ArrayVec<Vertex, 16> = quad.iter().copied().collect();
    for (axis, edge, inwards) in
        [(0, to.x, 1.0), (0, to.right(), -1.0), (1, to.y, 1.0), (1, to.bottom(), -1.0)]
    {
        let before = polygon.take();
        let depth = |vertex: &Vertex| (vertex.at[axis] - edge) * inwards;
        for (from, to) in before.iter().zip(before.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                polygon.push(*from);
            }
            if depth(from) * depth(to) < 0.0 {
                let share = depth(from) / (depth(from) - depth(to));
                let between = |from: [f32; 2], to: [f32; 2]| {
                    [0, 1].map(|axis| lerp(from[axis], to[axis], share))
                };
                let mut at = between(from.at, to.at);
                at[axis] = edge;
                polygon.push(Vertex {
                    at,
                    uv: between(from.uv, to.uv),
                    colour: Rgba(from.colour).mix(Rgba(to.colour), share).0,
                });
            }
        }
    }
    for second in (1..polygon.len().saturating_sub(1)).step_by(2) {
        emit(
            [0, second, second + 1, (second + 2).min(polygon.len() - 1)]
                .map(|corner| polygon[corner]),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::Sheet;
    use super::*;

    /// The pixels drawn for a window-sized ground with a 90-pixel opaque square on it.
    fn area_drawn(damage: &mut Damage, square_x: f32) -> f32 {
        let mut batcher = Batcher::default();
        for rect in [Rect::new(0.0, 0.0, 1280.0, 720.0), Rect::new(square_x, 60.0, 90.0, 90.0)] {
            batcher.occluders.push((batcher.mesh.quads.len(), rect));
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(across, down)| rect.at(across, down));
            batcher.mesh.push(
                Sheet::Atlas(0),
                corners.map(|at| Vertex { at: [at.x, at.y], uv: [0.0; 2], colour: [255; 4] }),
            );
        }
        damage.assess(&batcher, (1280, 720));
        damage.mesh.quads.iter().map(|quad| bounds(quad).w * bounds(quad).h).sum()
    }

    #[test]
    fn only_what_changed_and_is_not_hidden_is_drawn() {
        let mut damage = Damage::default();
        assert_eq!(area_drawn(&mut damage, 60.0), 1280.0 * 720.0);
        assert_eq!(area_drawn(&mut damage, 60.0), 0.0);
        assert_eq!(area_drawn(&mut damage, 600.0), 2.0 * 90.0 * 90.0);
    }

    #[test]
    fn what_lies_outside_the_window_is_never_drawn() {
        let mut damage = Damage::default();
        assert_eq!(area_drawn(&mut damage, 1280.0), 1280.0 * 720.0);
        area_drawn(&mut damage, 1280.0);
        assert!(damage.mesh.quads.is_empty());
    }
}
