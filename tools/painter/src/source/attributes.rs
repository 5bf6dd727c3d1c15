//! An element's attributes, with `{…}` values worked out and the painter's own read by type.

use crate::colour::Rgb;
use crate::noise::Dice;
use crate::point::{Point, lerp, point};
use crate::style::{Effects, Form, Mark, Style, Surface};
use anyhow::{Context, Result, anyhow, bail, ensure};

/// Attributes that are read are taken out; the rest pass on to SVG.
pub struct Attributes(Vec<(String, String)>);

const FORMS: [(&str, Form); 6] = [
    ("plain", Form::Plain),
    ("wash", Form::Wash),
    ("cloud", Form::Cloud),
    ("flat", Form::Flat),
    ("bevel", Form::Bevel),
    ("round", Form::Round),
];
const SURFACES: [(&str, Surface); 7] = [
    ("smooth", Surface::Smooth),
    ("cloth", Surface::Cloth),
    ("stone", Surface::Stone),
    ("wood", Surface::Wood),
    ("metal", Surface::Metal),
    ("fur", Surface::Fur),
    ("water", Surface::Water),
];

/// The SVG attributes that a drawing has use for. Any other is taken for a slip.
const SVG_ATTRIBUTES: &str = "id class style transform transform-origin x y x1 y1 x2 y2 cx cy r rx ry fx fy fr d points \
    width height viewBox version preserveAspectRatio href color opacity fill fill-opacity fill-rule stroke stroke-width \
    stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset clip-path clip-rule \
    clipPathUnits mask maskUnits maskContentUnits filter offset stop-color stop-opacity gradientUnits gradientTransform \
    spreadMethod patternUnits patternContentUnits patternTransform display visibility overflow";

impl Attributes {
    /// `progress` runs from 0 to 1 over the copies of the nearest `<repeat>`.
    pub fn of(node: roxmltree::Node, progress: f32, dice: &mut Dice) -> Result<Self> {
        let own =
            node.attributes().filter(|found| found.namespace().is_none() || found.name() == "href");
        own.map(|found| Ok((found.name().to_owned(), substitute(found.value(), progress, dice)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.remove(index).1)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, value)| value.as_str())
    }

    pub fn numbers<const N: usize>(&mut self, name: &str) -> Result<Option<[f32; N]>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let list: Result<Vec<f32>> =
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(number).collect();
        let found = list.ok().and_then(|list| list.try_into().ok());
        found.map(Some).with_context(|| format!("`{name}` takes {N} number(s), not \"{text}\""))
    }

    pub fn number(&mut self, name: &str, default: f32) -> Result<f32> {
        Ok(self.numbers(name)?.map_or(default, |[value]| value))
    }

    pub fn point(&mut self, name: &str) -> Result<Option<Point>> {
        Ok(self.numbers(name)?.map(Point::from))
    }

    /// The `x` and `y` attributes.
    pub fn position(&mut self) -> Result<Point> {
        Ok(point(self.number("x", 0.0)?, self.number("y", 0.0)?))
    }

    pub fn choice<T: Copy>(&mut self, name: &str, options: &[(&str, T)], default: T) -> Result<T> {
        let Some(text) = self.text(name) else { return Ok(default) };
        options.iter().find(|(word, _)| *word == text).map(|&(_, value)| value).with_context(|| {
            let words: Vec<_> = options.iter().map(|&(word, _)| word).collect();
            format!("`{name}` is one of {}, not \"{text}\"", words.join(", "))
        })
    }

    pub fn flag(&mut self, name: &str) -> Result<bool> {
        self.choice(name, &[("yes", true), ("no", false)], false)
    }

    /// A colour, as text for SVG.
    pub fn paint(&mut self, name: &str, default: &str) -> Result<String> {
        let text = self.text(name).unwrap_or_else(|| default.to_owned());
        check_value("fill", &text).with_context(|| format!("`{name}` takes a colour"))?;
        Ok(text)
    }

    fn colour(&mut self, name: &str) -> Result<Option<Rgb>> {
        self.text(name).map(|text| colour(&text)).transpose()
    }

    /// Takes the painter's attributes, if there are any.
    pub fn mark(&mut self, outer: Style) -> Result<Option<Mark>> {
        let before = self.0.len();
        let style = Style {
            form: self.choice("form", &FORMS, outer.form)?,
            surface: self.choice("surface", &SURFACES, outer.surface)?,
            grain: self.number("grain", outer.grain)?,
            ink: self.number("ink", outer.ink)?,
            hatch: self.number("hatch", outer.hatch)?,
            shade: self.number("shade", outer.shade)?,
            rim: self.number("rim", outer.rim)?,
            drop: self.number("drop", outer.drop)?,
            rough: self.number("rough", outer.rough)?,
            taper: self.numbers("taper")?.or(outer.taper),
            light: self.point("light")?.unwrap_or(outer.light),
            light_colour: self.colour("light-color")?.unwrap_or(outer.light_colour),
            shadow_colour: self.colour("shadow-color")?.unwrap_or(outer.shadow_colour),
            back_colour: self.colour("back-color")?.or(outer.back_colour),
        };
        let effects = Effects {
            merge: self.flag("merge")?,
            blur: self.numbers("blur")?.map(|[radius]| radius),
            glow: self.numbers("glow")?.map(|[radius]| radius),
            haze: self.text("haze").map(|text| haze(&text)).transpose()?,
            cast: self.point("cast")?,
            extrude: self.numbers("extrude")?.map(|[x, y, depth]| (point(x, y), depth)),
            quad: self
                .numbers::<8>("quad")?
                .map(|all| [0, 2, 4, 6].map(|at| point(all[at], all[at + 1]))),
        };
        Ok((self.0.len() < before).then_some(Mark { style, effects }))
    }

    /// Refuses what SVG would skip in silence.
    pub fn check(&self) -> Result<()> {
        for (name, value) in &self.0 {
            ensure!(
                SVG_ATTRIBUTES.split_whitespace().any(|known| known == name),
                "unknown attribute `{name}`"
            );
            check_value(name, value).with_context(|| format!("bad `{name}`"))?;
        }
        Ok(())
    }

    pub fn to_svg(&self) -> String {
        self.0.iter().map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect()
    }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn check_value(name: &str, value: &str) -> Result<()> {
    match name {
        "d" => svgtypes::PathParser::from(value).try_for_each(|segment| segment.map(drop))?,
        "transform" => drop(value.parse::<svgtypes::Transform>()?),
        "fill" | "stroke" | "stop-color" | "color" => drop(svgtypes::Paint::from_str(value)?),
        "x" | "y" | "cx" | "cy" | "r" | "rx" | "ry" | "width" | "height" | "stroke-width"
        | "opacity" => {
            value.parse::<svgtypes::Length>()?;
        }
        _ => {}
    }
    Ok(())
}

fn number(text: &str) -> Result<f32> {
    text.trim()
        .parse()
        .ok()
        .filter(|value: &f32| value.is_finite())
        .with_context(|| format!("\"{text}\" is not a number"))
}

fn colour(text: &str) -> Result<Rgb> {
    let found: svgtypes::Color = text.parse().map_err(|_| anyhow!("\"{text}\" is not a colour"))?;
    Ok(Rgb::from_bytes(found.red, found.green, found.blue))
}

fn haze(text: &str) -> Result<(Rgb, f32)> {
    let (tint, share) =
        text.rsplit_once(' ').context("`haze` takes a colour and a share, as in \"#889 0.4\"")?;
    Ok((colour(tint)?, number(share)?))
}

/// Works out `{a|b}` (one of them), `{a~b}` (any number between) and `{a..b}` (first copy to last).
fn substitute(mut text: &str, progress: f32, dice: &mut Dice) -> Result<String> {
    let mut out = String::new();
    while let Some((before, rest)) = text.split_once('{') {
        let (inside, after) = rest.split_once('}').context("a `{` has no `}`")?;
        out += before;
        if inside.contains('|') {
            let options: Vec<_> = inside.split('|').collect();
            out += options[(dice.roll() * options.len() as f32) as usize];
        } else if let Some((low, high)) = inside.split_once('~') {
            out += &format!("{:.3}", dice.between(number(low)?, number(high)?));
        } else if let Some((first, last)) = inside.split_once("..") {
            out += &format!("{:.3}", lerp(number(first)?, number(last)?, progress));
        } else {
            bail!("`{{{inside}}}` is none of {{a|b}}, {{a~b}} and {{a..b}}");
        }
        text = after;
    }
    Ok(out + text)
}
