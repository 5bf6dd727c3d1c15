//! Path text for the parts of generated bodies.

use crate::point::Point;

/// A joint and the radius of the flesh or cloth around it.
pub type Ball = (Point, f32);

pub fn polygon(points: &[Point]) -> String {
    let corners: Vec<_> = points.iter().map(Point::to_string).collect();
    format!(r#"<path d="M{}Z"/>"#, corners.join(" "))
}

/// The tightest outline around all of `balls`.
pub fn hull(balls: &[Ball]) -> String {
    let farthest = |step: u8| {
        let way = Point::at_angle(f32::from(step) * 10.0);
        let rim = balls.iter().map(|&(centre, radius)| centre + way * radius);
        rim.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    };
    polygon(&(0..36).filter_map(farthest).collect::<Vec<_>>())
}

/// A limb through `balls`, for a merged group.
pub fn chain(balls: &[Ball]) -> String {
    balls.windows(2).map(hull).collect()
}

/// One pen mark, bowed by `bow` of its length.
pub fn crease(from: Point, to: Point, bow: f32, width: f32) -> String {
    let bend = from.towards(to, 0.5) + (to - from).across() * bow;
    format!(
        r##"<path d="M{from}Q{bend} {to}" fill="none" stroke="#100b0c" stroke-opacity=".7" stroke-width="{width}" taper=".3 1 0" form="wash"/>"##
    )
}
