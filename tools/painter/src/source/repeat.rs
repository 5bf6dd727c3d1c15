//! `<repeat>`: where each copy goes.

use super::attributes::Attributes;
use crate::brush::trace::{Line, flatten_data};
use crate::noise::Dice;
use crate::point::{Point, lerp, point};
use anyhow::{Context, Result, ensure};

const MAX_COUNT: f32 = 5000.0;

/// An SVG transform for each copy, in painting order.
pub fn placements(attributes: &mut Attributes, mut dice: Dice) -> Result<Vec<String>> {
    let count = attributes.number("count", 0.0)?.round();
    ensure!((1.0..=MAX_COUNT).contains(&count), "`count` is from 1 to {MAX_COUNT}");
    let shares =
        (0..count as usize).map(|index| (index as f32, index as f32 / (count - 1.0).max(1.0)));
    let [first_size, last_size] = attributes.numbers("sizes")?.unwrap_or([1.0, 1.0]);
    let put = |at: Point, share: f32| {
        format!("translate({at}) scale({})", lerp(first_size, last_size, share))
    };

    if let Some(vanishing) = attributes.point("toward")? {
        let farthest = attributes.number("far", 0.2)?;
        ensure!(farthest > 0.0, "`far` is the size of the last copy, above 0");
        // Even steps in depth, and the farthest is painted first.
        let size = |share: f32| 1.0 / lerp(1.0 / farthest, 1.0, share);
        let recede = |size| format!("translate({}) scale({size})", vanishing * (1.0 - size));
        Ok(shares.map(|(_, share)| recede(size(share))).collect())
    } else if let Some(centre) = attributes.point("around")? {
        let turn = attributes.number("turn", 360.0 / count)?;
        Ok(shares
            .map(|(index, share)| {
                format!("rotate({} {centre}) {}", turn * index, put(centre, share))
            })
            .collect())
    } else if let Some(data) = attributes.text("along") {
        let line: Line = flatten_data(&data).context("`along` takes path data")?;
        let follow = f32::from(attributes.flag("follow")?);
        let place = |(_, share)| {
            let (at, heading) = line.part_way(share);
            format!("{} rotate({})", put(at, share), heading.angle() * follow)
        };
        Ok(shares.map(place).collect())
    } else if let Some([x, y, width, height]) = attributes.numbers("area")? {
        let scatter = |(index, _)| {
            let down = (index + dice.roll()) / count;
            put(point(x + width * dice.roll(), y + height * down), down)
        };
        Ok(shares.map(scatter).collect())
    } else {
        let step = attributes.point("step")?.unwrap_or_default();
        Ok(shares.map(|(index, share)| put(step * index, share)).collect())
    }
}
