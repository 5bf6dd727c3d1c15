//! `<hand>`: a jointed hand, posed in three dimensions. It is 100 long and points up from its wrist.

use super::attributes::Attributes;
use super::outline::{Ball, chain, crease, hull, polygon};
use crate::point::{Point, lerp, point};
use anyhow::Result;

/// The curl of the thumb and each finger, and their spread.
pub const POSES: [(&str, ([f32; 5], f32)); 8] = [
    ("relaxed", ([0.2, 0.16, 0.24, 0.32, 0.4], 0.6)),
    ("open", ([0.0, 0.03, 0.03, 0.06, 0.08], 1.3)),
    ("flat", ([0.3, 0.0, 0.0, 0.0, 0.0], 0.1)),
    ("claw", ([0.25, 0.36, 0.38, 0.4, 0.42], 1.6)),
    ("grip", ([0.6, 0.6, 0.64, 0.68, 0.72], 0.3)),
    ("fist", ([1.0, 1.0, 1.0, 1.0, 1.0], 0.0)),
    ("point", ([0.8, 0.0, 0.92, 1.0, 1.0], 0.3)),
    ("pinch", ([0.55, 0.5, 0.34, 0.24, 0.16], 0.6)),
];

/// Each finger's knuckle, length, radius and splay in degrees.
const FINGERS: [(Point, f32, f32, f32); 4] = [
    (point(-15.5, -50.0), 45.0, 5.6, -9.0),
    (point(-4.5, -52.5), 49.0, 5.7, -1.0),
    (point(6.0, -50.5), 45.0, 5.4, 7.0),
    (point(15.5, -46.0), 36.0, 4.8, 18.0),
];

/// A place in the plane of the hand, its height off the palm, and its radius.
type Joint = (Point, f32, f32);

pub fn draw(attributes: &mut Attributes) -> Result<String> {
    let position = attributes.position()?;
    let size = attributes.number("size", 200.0)? / 100.0;
    let angle = attributes.number("angle", 0.0)?;
    let across = if attributes.flag("flip")? { -size } else { size };
    let (curl, spread) = attributes.choice("pose", &POSES, POSES[0].1)?;
    let (curl, spread) =
        (attributes.numbers("curl")?.unwrap_or(curl), attributes.number("spread", spread)?);
    let turn = Point::at_angle(attributes.number("turn", 20.0)?);
    let skin = attributes.paint("skin", "#c49a78")?;
    let sleeve = attributes.paint("sleeve", "#55493f")?;
    let arm = attributes.number("arm", 160.0)?;

    let seen = |&(at, lift, radius): &Joint| (point(at.x * turn.x - lift * turn.y, at.y), radius);
    let nearness = |&(at, lift, _): &Joint| -at.x * turn.y - lift * turn.x;
    let mut digits: Vec<_> =
        FINGERS.iter().zip(&curl[1..]).map(|(&own, &curl)| finger(own, curl, spread)).collect();
    digits.push(thumb(curl[0], spread));
    digits.sort_by(|a, b| nearness(&a[2]).total_cmp(&nearness(&b[2])));

    let wrist = [-6.0, 6.0].map(|x| seen(&(point(x, -2.0), 0.0, 9.0)));
    let mut palm =
        vec![seen(&(point(11.0, -20.0), 2.0, 9.5)), seen(&(point(-11.0, -20.0), 2.0, 10.0))];
    palm.extend(
        wrist.into_iter().chain(FINGERS.map(|(at, _, radius, _)| seen(&(at, 0.0, radius + 0.9)))),
    );
    let forearm = [wrist[0], wrist[1], (point(0.0, 22.0), 14.0)];
    let mut flesh = hull(&palm) + &hull(&forearm);
    let (mut behind, mut before, mut lines) = (String::new(), String::new(), String::new());
    // Digits in the plane of the palm grow out of it; the others are forms of their own.
    for digit in &digits {
        let balls: Vec<_> = digit.iter().map(seen).collect();
        let depth = nearness(&digit[3]) - nearness(&digit[0]);
        let own_form = format!(r#"<g merge="yes">{}</g>"#, chain(&balls));
        let is_folded =
            digit[3].0.y > digit[1].0.y || digit[3].0.x > digit[1].0.x + 8.0 && digit[3].1 > 24.0;
        if depth < -26.0 || is_folded && depth < 0.0 {
            behind += &own_form;
            flesh += &chain(&balls[..2]);
        } else if depth > 13.0 || is_folded {
            before += &(own_form + &wrinkles(&balls));
        } else {
            flesh += &chain(&balls);
            lines += &wrinkles(&balls);
        }
    }
    let marks: &[_] = if turn.x > 0.0 { &TENDONS } else { &PALM_LINES };
    for &(from, to, bow) in marks {
        lines += &crease(seen(&(from, 0.0, 0.0)).0, seen(&(to, 0.0, 0.0)).0, bow * turn.x, 0.55);
    }
    let cuff = if arm > 0.0 { cuffed(arm, &sleeve) } else { String::new() };
    Ok(format!(
        r#"<g transform="translate({position}) rotate({angle}) scale({across} {size})" form="round" surface="smooth" stroke="none" fill="{skin}">
        {behind}<g merge="yes">{flesh}</g>{lines}{before}{cuff}</g>"#
    ))
}

const TENDONS: [(Point, Point, f32); 3] = [
    (point(-10.0, -52.0), point(-6.0, -20.0), 0.03),
    (point(1.0, -53.0), point(0.0, -22.0), 0.0),
    (point(11.0, -49.0), point(6.0, -22.0), -0.03),
];
const PALM_LINES: [(Point, Point, f32); 3] = [
    (point(-18.0, -36.0), point(-2.0, -6.0), 0.3),
    (point(-18.0, -39.0), point(14.0, -26.0), 0.08),
    (point(19.0, -37.0), point(-8.0, -45.0), 0.12),
];

fn finger(
    (knuckle, length, radius, splay): (Point, f32, f32, f32),
    curl: f32,
    spread: f32,
) -> Vec<Joint> {
    let way = Point::at_angle(splay * spread - 90.0);
    let mut joints = vec![(knuckle, 0.0, radius * 1.08)];
    for (share, bent, girth) in [(0.46, 80.0, 1.0), (0.29, 180.0, 0.86), (0.21, 240.0, 0.72)] {
        let (at, lift, _) = joints[joints.len() - 1];
        let bone = Point::at_angle(bent * curl) * (length * share);
        joints.push((at + way * bone.x, lift + bone.y, radius * girth));
    }
    joints
}

fn thumb(curl: f32, spread: f32) -> Vec<Joint> {
    let out = 0.8 + 0.2 * spread;
    let joint = |open: Point, closed: Point, lift: f32, radius| {
        (
            point(open.x * out, open.y).towards(closed, curl),
            lerp(3.0, lift, curl.max(0.0).sqrt()),
            radius,
        )
    };
    vec![
        (point(-8.0, -11.0), 3.0, 10.0),
        joint(point(-26.0, -24.0), point(-22.0, -27.0), 13.0, 7.4),
        joint(point(-36.0, -38.0), point(-17.0, -42.0), 24.0, 6.2),
        joint(point(-46.0, -47.0), point(-3.0, -45.0), 29.0, 4.8),
    ]
}

fn wrinkles(balls: &[Ball]) -> String {
    let wrinkle = |pair: &[Ball]| {
        let [(joint, radius), (next, _)] = [pair[0], pair[1]];
        let half = (next - joint).unit().across() * (radius * 0.65);
        crease(joint - half, joint + half, 0.2, 0.55)
    };
    balls[1..].windows(2).map(wrinkle).collect()
}

fn cuffed(length: f32, colour: &str) -> String {
    let edge = [
        (19.0, 16.0),
        (23.0, 34.0),
        (21.5, 42.0),
        (26.0, 56.0),
        (24.5, 70.0),
        (31.0, length.max(80.0)),
    ];
    let right = edge.iter().map(|&(x, y)| point(x, y));
    let outline: Vec<_> =
        right.chain(edge.iter().rev().map(|&(x, y)| point(-x, y + 5.0))).collect();
    let folds = crease(point(22.0, 42.0), point(-14.0, 58.0), 0.12, 1.2)
        + &crease(point(-24.0, 75.0), point(16.0, 84.0), 0.1, 1.2);
    format!(
        r#"<g fill="{colour}" surface="cloth" grain="70">{}<path d="M-19 12Q0 6 19 10L21 26Q0 23 -21 29Z"/></g>{folds}"#,
        polygon(&outline)
    )
}
