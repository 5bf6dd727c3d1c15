//! What the painter's own attributes ask for.

use crate::colour::Rgb;
use crate::point::{Point, point};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Exactly as SVG draws it.
    Plain,
    Wash,
    Cloud,
    Flat,
    Bevel,
    Round,
}

impl Form {
    /// Solids are inked, lit and hatched.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Flat | Self::Bevel | Self::Round)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    Smooth,
    Cloth,
    Stone,
    Wood,
    Metal,
    Fur,
    Water,
}

/// The attributes that an element inherits from the groups around it.
#[derive(Clone, Copy)]
pub struct Style {
    pub form: Form,
    pub surface: Surface,
    /// Direction of folds, wood grain and brush marks, in degrees.
    pub grain: f32,
    pub ink: f32,
    pub hatch: f32,
    pub shade: f32,
    pub rim: f32,
    pub drop: f32,
    pub rough: f32,
    /// A stroke's width at its start, middle and end.
    pub taper: Option<[f32; 3]>,
    pub light: Point,
    pub light_colour: Rgb,
    pub shadow_colour: Rgb,
    pub back_colour: Option<Rgb>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            form: Form::Wash,
            surface: Surface::Smooth,
            grain: 80.0,
            ink: 1.0,
            hatch: 1.0,
            shade: 0.0,
            rim: 1.0,
            drop: 1.0,
            rough: 1.0,
            taper: None,
            light: point(-200.0, -300.0),
            light_colour: Rgb([1.0, 0.88, 0.66]),
            shadow_colour: Rgb([0.1, 0.09, 0.17]),
            back_colour: None,
        }
    }
}

impl Style {
    /// The way to the light, which shortens close to it so that shading has no pinch there.
    pub fn way_to_light(&self, from: Point) -> Point {
        let way = self.light - from;
        way * (1.0 / (way.dot(way) + 1600.0).sqrt())
    }
}

/// The attributes that act on an element as a whole.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub merge: bool,
    pub blur: Option<f32>,
    pub glow: Option<f32>,
    pub haze: Option<(Rgb, f32)>,
    /// Where the shadow of the top falls, in heights from the foot.
    pub cast: Option<Point>,
    /// The vanishing point, and the share of the way there.
    pub extrude: Option<(Point, f32)>,
    /// Where the corners of the square 0..100 go, clockwise from the top left.
    pub quad: Option<[Point; 4]>,
}

/// Rides through the SVG parser as a group whose id is its index.
#[derive(Clone, Copy)]
pub struct Mark {
    pub style: Style,
    pub effects: Effects,
}

pub const MARK_PREFIX: &str = "painter-mark-";
