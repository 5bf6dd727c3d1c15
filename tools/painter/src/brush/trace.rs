//! Paths as runs of points, and the map from a drawing's coordinates to pixels.

use crate::noise::SMOOTH;
use crate::point::{Point, point};
use resvg::tiny_skia::{Path, PathBuilder, PathSegment, Transform};

#[derive(Clone, Default)]
pub struct Line {
    pub points: Vec<Point>,
    pub closed: bool,
}

impl Line {
    pub fn ring(points: Vec<Point>) -> Self {
        Self { points, closed: true }
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.closed));
        self.points.iter().copied().zip(ends.copied())
    }

    pub fn length(&self) -> f32 {
        self.edges().map(|(from, to)| (to - from).length()).sum()
    }

    /// 1 when the points run clockwise, -1 when not.
    pub fn winding(&self) -> f32 {
        self.edges().map(|(from, to)| from.across().dot(to)).sum::<f32>().signum()
    }

    /// The place and heading `share` of the way along.
    pub fn part_way(&self, share: f32) -> (Point, Point) {
        let mut left = self.length() * share;
        let mut found = Default::default();
        for (from, to) in self.edges() {
            found = (from + (to - from).unit() * left, (to - from).unit());
            left -= (to - from).length();
            if left <= 0.0 {
                break;
            }
        }
        found
    }

    /// As a hand would draw it. The tremor depends on place alone, so shapes that meet still do.
    pub fn trembling(&self, amount: f32) -> Self {
        let shake = |at: Point| {
            let wave = |at| SMOOTH.blots(at, 34.0) * 1.1 + SMOOTH.blots(at, 7.0) * 0.45;
            at + point(wave(at), wave(at + point(311.0, 97.0))) * amount
        };
        let mut points = Vec::new();
        for (from, to) in self.edges().filter(|(from, to)| from != to) {
            let steps = ((to - from).length() / 3.5).ceil().min(2000.0);
            points.extend(
                (0..steps as usize).map(|step| shake(from.towards(to, step as f32 / steps))),
            );
        }
        points.extend(self.points.last().filter(|_| !self.closed).map(|&last| shake(last)));
        Self { points, closed: self.closed }
    }
}

pub fn to_path(lines: &[Line]) -> Option<Path> {
    // The rasteriser panics on coordinates that are very far out.
    let tame = |value: f32| value.clamp(-100_000.0, 100_000.0);
    let mut builder = PathBuilder::new();
    for (first, rest) in lines.iter().filter_map(|line| line.points.split_first()) {
        builder.move_to(tame(first.x), tame(first.y));
        rest.iter().for_each(|next| builder.line_to(tame(next.x), tame(next.y)));
        builder.close();
    }
    builder.finish()
}

pub fn flatten(path: &Path, map: &Map) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut pen = Point::default();
    let own = |at: resvg::tiny_skia::Point| point(at.x, at.y);
    for segment in path.segments() {
        let controls = match segment {
            PathSegment::MoveTo(to) => {
                pen = own(to);
                lines.push(Line { points: vec![map.apply(pen)], closed: false });
                continue;
            }
            PathSegment::Close => vec![],
            PathSegment::LineTo(to) => vec![pen, own(to)],
            PathSegment::QuadTo(a, to) => vec![pen, own(a), own(to)],
            PathSegment::CubicTo(a, b, to) => vec![pen, own(a), own(b), own(to)],
        };
        let Some(line) = lines.last_mut() else { continue };
        line.closed = controls.is_empty();
        let span: f32 = controls
            .windows(2)
            .map(|pair| (map.apply(pair[1]) - map.apply(pair[0])).length())
            .sum();
        let steps = if controls.len() > 2 {
            (span / 4.0).clamp(4.0, 120.0) as usize
        } else {
            controls.len() / 2
        };
        line.points.extend(
            (1..=steps).map(|step| map.apply(bezier(&controls, step as f32 / steps as f32))),
        );
        pen = controls.last().copied().unwrap_or(pen);
    }
    lines
}

/// The first run of SVG path data.
pub fn flatten_data(data: &str) -> Option<Line> {
    use svgtypes::SimplePathSegment::*;
    let mut builder = PathBuilder::new();
    for segment in svgtypes::SimplifyingPathParser::from(data) {
        match segment.ok()? {
            MoveTo { x, y } => builder.move_to(x as f32, y as f32),
            LineTo { x, y } => builder.line_to(x as f32, y as f32),
            Quadratic { x1, y1, x, y } => builder.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            CurveTo { x1, y1, x2, y2, x, y } => {
                builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            ClosePath => builder.close(),
        }
    }
    flatten(&builder.finish()?, &Map::from(Transform::identity())).into_iter().next()
}

fn bezier(controls: &[Point], share: f32) -> Point {
    match controls {
        [only] => *only,
        _ => bezier(&controls[..controls.len() - 1], share)
            .towards(bezier(&controls[1..], share), share),
    }
}

/// A projective map: an SVG transform that can also foreshorten.
#[derive(Clone, Copy)]
pub struct Map([[f32; 3]; 3]);

impl From<Transform> for Map {
    fn from(t: Transform) -> Self {
        Self([[t.sx, t.kx, t.tx], [t.ky, t.sy, t.ty], [0.0, 0.0, 1.0]])
    }
}

impl Map {
    /// Takes the square 0..100 to these corners.
    pub fn onto([a, b, c, d]: [Point; 4]) -> Self {
        let (right, down, skew) = (b - c, d - c, a - b + c - d);
        let area = right.across().dot(down);
        let (g, h) = (skew.across().dot(down) / area, right.across().dot(skew) / area);
        let (u, v) = ((b - a + b * g) * 0.01, (d - a + d * h) * 0.01);
        Self([[u.x, v.x, a.x], [u.y, v.y, a.y], [g * 0.01, h * 0.01, 1.0]])
    }

    pub fn after(&self, inner: Self) -> Self {
        Self(
            self.0.map(|row| {
                [0, 1, 2].map(|column| (0..3).map(|k| row[k] * inner.0[k][column]).sum())
            }),
        )
    }

    pub fn apply(&self, at: Point) -> Point {
        let [x, y, w] = self.0.map(|row| row[0] * at.x + row[1] * at.y + row[2]);
        point(x, y) * (1.0 / w.max(1e-3))
    }

    /// The plain transform that agrees with this map around `at`.
    pub fn near(&self, at: Point) -> Transform {
        let centre = self.apply(at);
        let (u, v) =
            (self.apply(at + point(1.0, 0.0)) - centre, self.apply(at + point(0.0, 1.0)) - centre);
        Transform::from_row(u.x, u.y, v.x, v.y, centre.x, centre.y).pre_translate(-at.x, -at.y)
    }
}
