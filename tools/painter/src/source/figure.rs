//! `<figure>`: a clothed person of fixed proportions. Heads, hats and boots come from the kit.

use super::attributes::Attributes;
use super::outline::{chain, crease, hull, polygon};
use super::pose::{Pose, limb};
use crate::point::{Point, lerp, point, ramp};
use anyhow::Result;

const VIEWS: [(&str, &str); 3] = [("side", "side"), ("front", "front"), ("back", "back")];
/// How far the hem hangs below the hip.
const HEMS: [(&str, f32); 4] = [("shirt", 0.0), ("jacket", 9.0), ("coat", 31.0), ("robe", 47.0)];

struct Figure {
    pose: Pose,
    view: &'static str,
    girth: f32,
    hem: f32,
    wind: f32,
    coat: String,
    trousers: String,
    skin: String,
    hair: String,
    hat: Option<String>,
    hat_colour: String,
    grip: String,
}

pub fn draw(attributes: &mut Attributes) -> Result<String> {
    let position = attributes.position()?;
    let size = attributes.number("height", 300.0)? / 100.0;
    let facing = attributes.choice("facing", &[("right", 1.0), ("left", -1.0)], 1.0)?;
    let view = attributes.choice("view", &VIEWS, "side")?;
    let coat = attributes.paint("coat", "#6b5a48")?;
    let figure = Figure {
        pose: Pose::read(attributes, view == "side")?,
        view,
        girth: attributes.number("girth", 1.0)?,
        hem: attributes.choice("wear", &HEMS, 9.0)?,
        wind: attributes.number("wind", 0.0)?,
        trousers: attributes.paint("trousers", "#38343a")?,
        skin: attributes.paint("skin", "#c49a78")?,
        hair: attributes.paint("hair", "#2c211c")?,
        hat: attributes.text("hat").filter(|hat| hat != "none"),
        hat_colour: attributes.paint("hat-color", &coat)?,
        grip: attributes
            .choice("grip", &super::hand::POSES.map(|(name, _)| (name, name)), "relaxed")?
            .to_owned(),
        coat,
    };
    let (far_arm, near_arm) = (figure.arm(1), figure.arm(0));
    let (behind, before) = match view {
        "side" => (far_arm, near_arm),
        "front" => (String::new(), far_arm + &near_arm),
        _ => (far_arm + &near_arm, String::new()),
    };
    let parts =
        [behind, figure.leg(1), figure.leg(0), figure.body(), figure.head(), before].concat();
    let across = size * facing;
    Ok(format!(
        r#"<g transform="translate({position}) scale({across} {size})" form="round" stroke="none">{parts}</g>"#
    ))
}

impl Figure {
    fn is_side(&self) -> bool {
        self.view == "side"
    }

    /// A point on the trunk, `up` from the hip and `forward` of the spine.
    fn trunk(&self, up: f32, forward: f32) -> Point {
        let spine = Point::at_angle(self.pose.lean - 90.0);
        self.pose.hip + spine * up + spine.across() * (forward * self.girth)
    }

    /// Which side of the spine limb 0 or 1 hangs from.
    fn side(&self, which: usize) -> f32 {
        [-1.0, 1.0][which] * if self.is_side() { 0.2 } else { 1.0 }
    }

    fn cloth(&self, colour: &str, along: Point, in_shade: bool, shapes: &str) -> String {
        let shade = if in_shade && self.is_side() { r#" shade=".2""# } else { "" };
        format!(
            r#"<g merge="yes" surface="cloth" grain="{}" fill="{colour}"{shade}>{shapes}</g>"#,
            along.angle()
        )
    }

    /// A sleeve or a trouser leg: cut square at the cuff, and creased at the joint.
    fn tube(
        &self,
        [root, joint, end]: [Point; 3],
        radii: [f32; 3],
        colour: &str,
        which: usize,
    ) -> String {
        let [top, middle, cuff] = radii.map(|radius| radius * self.girth);
        let (upper, lower) = ((joint - root).unit(), (end - joint).unit());
        let edge = lower.across() * cuff;
        let shapes = chain(&[(root, top * 0.9), (root.towards(joint, 0.35), top), (joint, middle)])
            + &hull(&[
                (joint, middle * 0.9),
                (joint.towards(end, 0.3), middle),
                (end + edge, 0.2),
                (end - edge, 0.2),
            ]);
        let inward = upper.across() * (middle * upper.across().dot(lower).signum());
        let creases = [
            crease(joint + inward, joint - inward * 0.4 - upper * 2.5, 0.15, 0.45),
            crease(joint + inward, joint - inward * 0.3 + lower * 2.5, -0.15, 0.4),
            crease(end - lower * 2.0 + edge, end - lower * 2.6 - edge, 0.12, 0.4),
            crease(
                root.towards(joint, 0.3) + inward * 0.7,
                root.towards(joint, 0.75) - inward * 0.3,
                0.1,
                0.35,
            ),
        ];
        self.cloth(colour, end - root, which == 1, &shapes) + &creases.concat()
    }

    fn arm(&self, which: usize) -> String {
        let bend = if self.is_side() { 1.0 } else { -0.55 * self.side(which) };
        let shoulder = self.trunk(26.0, self.side(which) * 8.0);
        let raised_to_head =
            (self.pose.hands[which] - self.trunk(38.0, 0.0)).length() < 12.0 && !self.is_side();
        let joints =
            limb(shoulder, self.pose.hands[which], 15.5, if raised_to_head { -bend } else { bend });
        let ([_, elbow, wrist], skin, grip) = (joints, &self.skin, &self.grip);
        let (Point { x, y }, angle) = (wrist, (wrist - elbow).angle() + 90.0);
        let hand = format!(
            r#"<hand x="{x}" y="{y}" size="10.5" angle="{angle}" pose="{grip}" turn="40" skin="{skin}" arm="0" merge="yes"/>"#
        );
        // A dab of cloth hides the seam, or the arm would look pinned on.
        let dab = hull(&[
            (shoulder, 2.0),
            (self.trunk(27.0, self.side(which) * 4.5) - (elbow - shoulder).unit() * 1.5, 2.6),
        ]);
        let seam =
            format!(r#"<g fill="{}" form="cloud" rim="0" haze="black .2">{dab}</g>"#, self.coat);
        hand + &self.tube(joints, [3.7, 3.0, 2.4], &self.coat, which)
            + if which == 0 || !self.is_side() { &seam } else { "" }
    }

    fn leg_joints(&self, which: usize) -> [Point; 3] {
        let bend = if self.is_side() { -1.0 } else { -0.25 * self.side(which) };
        limb(self.trunk(0.0, self.side(which) * 4.0), self.pose.feet[which], 24.2, bend)
    }

    fn leg(&self, which: usize) -> String {
        let joints @ [_, knee, ankle] = self.leg_joints(which);
        let shin = (ankle - knee).angle() - 90.0;
        let planted = ankle.y > -4.6;
        let (boot, tilt, mirror) = match self.is_side() {
            true => ("side", if planted { 0.0 } else { shin * 0.9 }, 1.0),
            false => ("front", 0.0, self.side(which)),
        };
        format!(
            r##"<use href="#boot-{boot}" transform="translate({ankle}) rotate({tilt}) scale({mirror} 1)"/>"##
        ) + &self.tube(joints, [5.0, 3.6, 2.6], &self.trousers, which)
    }

    fn body(&self) -> String {
        let (shoulder, waist) = if self.is_side() { (2.0, 1.0) } else { (6.6, 2.8) };
        let ball = |up, forward, radius: f32| (self.trunk(up, forward), radius * self.girth);
        let band = |up, half: f32, radius| [ball(up, -half, radius), ball(up, half, radius)];
        let chest =
            [band(26.0, shoulder, 4.8), band(11.0, waist, 5.0), band(30.5, 0.5, 2.8)].concat();
        let pelvis = [band(11.0, waist, 5.0), band(2.0, waist + 0.6, 5.3)].concat();
        let (skirt, folds) = self.skirt(waist + 5.2);
        let shapes = hull(&chest) + &hull(&pelvis) + &skirt;
        let belt = crease(self.trunk(9.0, -waist - 5.0), self.trunk(9.0, waist + 5.0), 0.07, 1.0);
        let seam = if self.is_side() { 4.5 } else { 0.0 };
        let mut lines = crease(self.trunk(22.0, seam), self.trunk(0.0, seam), 0.02, 0.5);
        if self.view != "back" {
            for lapel in [-4.0, if self.is_side() { 0.0 } else { 4.0 }] {
                lines += &crease(
                    self.trunk(31.0, seam * 0.6 + lapel),
                    self.trunk(19.0, seam),
                    lapel * -0.03,
                    0.6,
                );
            }
        }
        self.cloth(&self.coat, self.trunk(1.0, 0.0) - self.pose.hip, false, &shapes)
            + &folds
            + &belt
            + &lines
    }

    /// The cloth below the waist, which drapes over both legs and trails in the wind, and its folds.
    fn skirt(&self, half_waist: f32) -> (String, String) {
        if self.hem == 0.0 {
            return Default::default();
        }
        let mut legs = [0, 1].map(|which| {
            let [hip, knee, ankle] = self.leg_joints(which);
            // Cloth falls away from a raised thigh.
            let upright = ramp(0.3, 0.85, (knee - hip).unit().y);
            let hem = lerp(self.hem.min(9.0), self.hem, upright);
            let knee_or_hem = hip.towards(knee, (hem / 24.0).min(1.0));
            let edge = knee_or_hem.towards(ankle, ((hem - 24.0) / 24.0).max(0.0));
            (
                knee_or_hem,
                point(edge.x, edge.y.max(lerp(hip.y + self.hem * 0.55, edge.y, upright)).min(-3.0)),
            )
        });
        legs.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let flare = point((5.6 + self.hem * 0.05) * self.girth, 0.0);
        let gust = point(-self.wind, -self.wind.abs() * 0.45) * (self.hem / 31.0);
        let (back, front) = (legs[0].1 - flare * 1.15 + gust, legs[1].1 + flare + gust * 0.25);
        let (back_waist, front_waist) = (self.trunk(9.0, -half_waist), self.trunk(9.0, half_waist));
        let hem = |step: u8| {
            let share = f32::from(step) / 8.0;
            back.towards(front, share)
                + point(0.0, share * (1.0 - share) * 8.0 + f32::from(step * 5 % 3) * 0.8)
        };
        let mut outline =
            vec![back_waist, self.trunk(0.0, -half_waist - 1.2), legs[0].0 - flare + gust * 0.55];
        outline.extend((0..=8).map(hem));
        outline.extend([
            legs[1].0 + flare * 0.9 - point(0.0, 1.5),
            self.trunk(2.0, half_waist + 0.8),
            front_waist,
        ]);
        let fold = |step: u8| {
            crease(hem(step), back_waist.towards(front_waist, f32::from(step) / 8.0), 0.04, 0.6)
        };
        (polygon(&outline), [1, 3, 4, 6].map(fold).concat())
    }

    fn head(&self) -> String {
        let Self { view, skin, hair, hat_colour, coat, .. } = self;
        let neck = self.trunk(32.0, if self.is_side() { 0.8 } else { 0.0 });
        let (lean, tilt) = (self.pose.lean, self.pose.lean + self.pose.nod);
        let hat = self
            .hat
            .as_ref()
            .map(|hat| format!(r##"<use href="#{hat}-{view}" fill="{hat_colour}"/>"##));
        format!(
            r##"<g transform="translate({neck}) rotate({tilt}) scale(.1)" color="{hair}"><use href="#head-{view}" fill="{skin}" shade=".06"/>{}</g>
            <use href="#collar-{view}" fill="{coat}" transform="translate({neck}) rotate({lean}) scale(.1)"/>"##,
            hat.unwrap_or_default()
        )
    }
}
