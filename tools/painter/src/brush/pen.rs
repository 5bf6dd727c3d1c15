//! Pen lines: tapered, with changing pressure.

use super::trace::Line;
use crate::noise::SMOOTH;
use crate::point::{Point, lerp, point, ramp};
use crate::style::Style;

/// The outline of a line whose width is `width(share of the way, place, normal)`.
fn ribbon(points: &[Point], width: impl Fn(f32, Point, Point) -> f32) -> Line {
    let last = points.len().saturating_sub(1);
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for (index, &at) in points.iter().enumerate() {
        let normal =
            (points[(index + 1).min(last)] - points[index.saturating_sub(1)]).unit().across();
        let half = normal * (width(index as f32 / last.max(1) as f32, at, normal).max(0.0) / 2.0);
        left.push(at + half);
        right.push(at - half);
    }
    left.extend(right.into_iter().rev());
    Line::ring(left)
}

/// Splits a line where a hand would lift the pen: at its corners.
pub fn runs(line: &Line) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    let mut heading = Point::default();
    for (from, to) in line.edges().filter(|&(from, to)| (to - from).length() > 0.05) {
        let next = (to - from).unit();
        match runs.last_mut() {
            Some(run) if next.dot(heading) > 0.72 => run.push(to),
            _ => runs.push(vec![from, to]),
        }
        heading = next;
    }
    runs
}

/// A stroke that swells and thins by `taper`, its width at the start, middle and end.
pub fn tapered(line: &Line, width: f32, [start, middle, end]: [f32; 3]) -> Line {
    ribbon(&line.points, |share, _, _| {
        let outer = if share < 0.5 { start } else { end };
        width * lerp(middle, outer, (2.0 * share - 1.0).abs().powf(1.5))
    })
}

/// A thin stroke as a pen draws it.
pub fn penned(line: &Line, width: f32) -> Vec<Line> {
    let stroke = |run: &Vec<Point>| {
        ribbon(run, |share, at, _| {
            let lift = if line.closed {
                1.0
            } else {
                0.45 + 0.55 * ramp(0.0, 0.2, share.min(1.0 - share))
            };
            width * lift * (1.05 + 0.5 * SMOOTH.blots(at, 19.0))
        })
    };
    runs(line).iter().map(stroke).collect()
}

/// A solid's contour: heavy away from the light and broken towards it, overshooting at corners, and
/// restated by a fine searching line. The fill is laid over its inner half.
pub fn contour(line: &Line, weight: f32, style: &Style) -> Vec<Line> {
    let outward = -line.winding();
    let mut marks = Vec::new();
    for mut run in runs(line) {
        let count = run.len();
        if count > 8 {
            let (tip, before) = (run[count - 1], run[count - 3]);
            run.push(
                tip + (tip - before).unit()
                    * (weight * (1.5 + 2.5 * SMOOTH.blots(tip, 3.0)).max(0.1)),
            );
            let stray = |&at: &Point| {
                at + point(SMOOTH.blots(at, 47.0), SMOOTH.blots(at + point(90.0, 500.0), 47.0))
                    * (weight * 1.9)
            };
            let searching: Vec<_> = run.iter().map(stray).collect();
            marks
                .push(ribbon(&searching, |_, at, _| (SMOOTH.blots(at, 29.0) * 1.6 + 0.3).min(0.8)));
        }
        marks.push(ribbon(&run, |share, at, normal| {
            let facing = style.way_to_light(at).dot(normal) * outward;
            let pressure = 1.0 + 0.6 * SMOOTH.blots(at, 23.0) + 0.25 * SMOOTH.blots(at, 5.0);
            let overshoot = if count > 8 && share == 1.0 { 0.1 } else { 1.0 };
            weight * 2.0 * (0.9 - 0.42 * facing) * pressure * overshoot
        }));
    }
    marks
}
