//! `<glow>` and `<shaft>`: light in the air.

use super::attributes::Attributes;
use crate::noise::{Dice, digest};
use anyhow::{Context, Result};

pub const ID_PREFIX: &str = "painter-light-";

pub fn glow(attributes: &mut Attributes) -> Result<String> {
    let centre = attributes.position()?;
    let radius = attributes.number("r", 100.0)?;
    let height = attributes.number("ry", radius)?;
    let colour = attributes.paint("color", "#ffd9a0")?;
    let id = format!("{ID_PREFIX}glow-{:x}", digest(colour.bytes()));
    let stops = stops(&colour, &[(0.0, 1.0), (0.2, 0.72), (0.45, 0.33), (0.72, 0.1), (1.0, 0.0)]);
    Ok(format!(
        r#"<g form="plain" stroke="none"><radialGradient id="{id}">{stops}</radialGradient>
        <ellipse transform="translate({centre})" rx="{radius}" ry="{height}" fill="url(#{id})"/></g>"#
    ))
}

pub fn shaft(attributes: &mut Attributes) -> Result<String> {
    let from = attributes.point("from")?.context("`from` is missing")?;
    let way = attributes.point("to")?.context("`to` is missing")? - from;
    let [near, far] = attributes.numbers("widths")?.unwrap_or([20.0, 200.0]);
    let colour = attributes.paint("color", "#ffd9a0")?;
    let id = format!("{ID_PREFIX}shaft-{:x}", digest(colour.bytes()));
    let stops = stops(&colour, &[(0.0, 0.3), (0.5, 0.13), (1.0, 0.0)]);
    let mut dice = Dice(digest(way.to_string().bytes()));
    let ray = |index: u8| {
        let (middle, half) = if index == 0 {
            (0.0, 0.5)
        } else {
            (dice.between(-0.42, 0.42), dice.between(0.01, 0.08))
        };
        let (left, right, length) =
            (middle - half, middle + half, way.length() * dice.between(0.75, 1.0));
        format!(
            r#"<path d="M0 {} L{length} {} V{} L0 {}Z"/>"#,
            left * near,
            left * far,
            right * far,
            right * near
        )
    };
    let rays: String = (0..12).map(ray).collect();
    Ok(format!(
        r#"<g form="plain" stroke="none" blur="2" transform="translate({from}) rotate({})" fill="url(#{id})">
        <linearGradient id="{id}">{stops}</linearGradient>{rays}</g>"#,
        way.angle()
    ))
}

fn stops(colour: &str, falloff: &[(f32, f32)]) -> String {
    let stop = |(offset, opacity): &(f32, f32)| {
        format!(r#"<stop offset="{offset}" stop-color="{colour}" stop-opacity="{opacity}"/>"#)
    };
    falloff.iter().map(stop).collect()
}
