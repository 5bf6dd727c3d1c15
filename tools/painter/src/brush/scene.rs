//! Reads parsed SVG into shapes in pixel coordinates.

use super::layer::Layer;
use super::pen;
use super::trace::{Line, Map, flatten};
use crate::point::{Point, point};
use crate::style::{Effects, Form, MARK_PREFIX, Mark, Style};
use resvg::tiny_skia::{self, BlendMode, FillRule, IntRect, Shader, Transform};
use resvg::usvg::{self, Node};

/// Strokes up to this many pixels wide are pen lines; wider ones are shapes.
const WIDEST_PEN: f32 = 5.0;

pub struct Patch {
    pub lines: Vec<Line>,
    pub shader: Shader<'static>,
    pub rule: FillRule,
}

/// Patches that are painted as one form.
pub struct Shape {
    pub patches: Vec<Patch>,
    pub style: Style,
    pub extrude: Option<(Point, f32)>,
}

pub struct Group {
    pub items: Vec<Item>,
    pub effects: Effects,
    pub opacity: f32,
    pub blend: BlendMode,
    pub clip: Option<(Vec<Vec<Line>>, FillRule)>,
}

pub enum Item {
    Shape(Shape),
    Group(Group),
    /// What resvg draws for us: filters, masks and patterns.
    Pixels(Layer),
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub marks: &'a [Mark],
    pub canvas: IntRect,
    /// From the view box to pixels.
    pub view: Map,
    pub map: Map,
    pub style: Style,
    /// Icons are drawn exactly, whatever they ask for.
    pub exact: bool,
    pub extrude: Option<(Point, f32)>,
    pub opacity: f32,
}

impl Reader<'_> {
    pub fn children(&self, group: &usvg::Group) -> Vec<Item> {
        group.children().iter().flat_map(|node| self.node(node)).collect()
    }

    fn node(&self, node: &Node) -> Vec<Item> {
        let patterned =
            |paint: Option<&usvg::Paint>| matches!(paint, Some(usvg::Paint::Pattern(_)));
        match node {
            Node::Group(group) if group.filters().is_empty() && group.mask().is_none() => {
                self.group(group)
            }
            Node::Path(path) if !path.is_visible() => Vec::new(),
            Node::Path(path) if !patterned(path.fill().map(usvg::Fill::paint)) => self.path(path),
            _ => self.by_resvg(node).into_iter().collect(),
        }
    }

    fn by_resvg(&self, node: &Node) -> Option<Item> {
        let mut layer = Layer::new(self.canvas);
        // `render_node` moves the node's corner to the origin, which this undoes.
        let corner = node.abs_layer_bounding_box()?;
        let transform =
            self.map.near(centre(node.bounding_box()?)).pre_translate(corner.x(), corner.y());
        resvg::render_node(node, transform, &mut layer.pixmap.as_mut())?;
        Some(Item::Pixels(layer))
    }

    fn group(&self, group: &usvg::Group) -> Vec<Item> {
        let mark = group
            .id()
            .strip_prefix(MARK_PREFIX)
            .and_then(|index| self.marks.get(index.parse::<usize>().ok()?));
        let effects = mark.map(|mark| mark.effects).unwrap_or_default();
        let map = self.map.after(group.transform().into());
        let blend = match group.blend_mode() {
            usvg::BlendMode::Multiply => BlendMode::Multiply,
            usvg::BlendMode::Screen => BlendMode::Screen,
            usvg::BlendMode::Overlay => BlendMode::Overlay,
            _ => BlendMode::SourceOver,
        };
        // A lone translucent shape is a glaze, and needs no layer of its own.
        let (glaze, opacity) = match group.children() {
            [Node::Path(_)] => (group.opacity().get(), 1.0),
            _ => (1.0, group.opacity().get()),
        };
        let inner = Reader {
            map: effects.quad.map_or(map, |corners| map.after(Map::onto(corners))),
            style: mark.map_or(self.style, |mark| mark.style),
            extrude: effects.extrude.map(|(to, depth)| (map.apply(to), depth)).or(self.extrude),
            opacity: glaze,
            ..*self
        };
        let mut items = inner.children(group);
        if effects.merge {
            items = merged(items);
        }
        let clip = group.clip_path().map(|clip| {
            let reader = Reader { map: map.after(clip.transform().into()), exact: true, ..inner };
            let patches = reader.children(clip.root()).into_iter().filter_map(|item| match item {
                Item::Shape(shape) => shape.patches.into_iter().next(),
                _ => None,
            });
            let (outlines, rules): (Vec<_>, Vec<_>) =
                patches.map(|patch| (patch.lines, patch.rule)).unzip();
            (outlines, rules.first().copied().unwrap_or_default())
        });
        let Effects { blur, glow, haze, cast, .. } = effects;
        let layered = blur.or(glow).is_some() || haze.is_some() || cast.is_some() || clip.is_some();
        if layered || opacity < 1.0 || blend != BlendMode::SourceOver {
            vec![Item::Group(Group { items, effects, opacity, blend, clip })]
        } else {
            items
        }
    }

    fn path(&self, path: &usvg::Path) -> Vec<Item> {
        let bounds = path.data().bounds();
        let local = self.map.near(centre(bounds));
        let scale = (local.sx * local.sy - local.kx * local.ky).abs().sqrt();
        let grain = Point::at_angle(self.style.grain);
        let style = Style {
            form: if self.exact { Form::Plain } else { self.style.form },
            grain: (point(local.sx, local.ky) * grain.x + point(local.kx, local.sy) * grain.y)
                .angle(),
            light: self.view.apply(self.style.light),
            ..self.style
        };
        let extent = bounds.width().max(bounds.height()) * scale;
        let tremor = if style.form == Form::Plain {
            0.0
        } else {
            style.rough * (extent / 60.0).clamp(0.25, 1.0)
        };
        let trace = |data: &tiny_skia::Path, close: bool| -> Vec<Line> {
            let drawn =
                |line: Line| Line { closed: line.closed || close, ..line }.trembling(tremor);
            flatten(data, &self.map).into_iter().map(drawn).collect()
        };
        let shape = |lines, paint, opacity: usvg::Opacity, rule, form: Form| {
            let opacity = opacity.get() * self.opacity;
            let patch = Patch { lines, shader: shader(paint, opacity, local)?, rule };
            let form = if form.is_solid() && opacity < 1.0 { Form::Wash } else { form };
            let extrude = self.extrude.filter(|_| form.is_solid());
            Some(Item::Shape(Shape {
                patches: vec![patch],
                style: Style { form, ..style },
                extrude,
            }))
        };

        let fill = path.fill().and_then(|fill| {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd {
                FillRule::EvenOdd
            } else {
                FillRule::Winding
            };
            let lines: Vec<_> = trace(path.data(), true);
            let has_area = flatten(path.data(), &self.map).iter().any(|line| line.points.len() > 2);
            shape(lines, fill.paint(), fill.opacity(), rule, style.form).filter(|_| has_area)
        });
        let stroke = path.stroke().and_then(|stroke| {
            let settings = stroke.to_tiny_skia();
            let dashed = settings.dash.as_ref().and_then(|dash| path.data().dash(dash, scale));
            let data = dashed.as_ref().unwrap_or(path.data());
            let width = settings.width * scale;
            let is_pen = width <= WIDEST_PEN;
            let lines = match style.taper {
                Some(taper) => {
                    trace(data, false).iter().map(|line| pen::tapered(line, width, taper)).collect()
                }
                None if is_pen && style.form != Form::Plain && extent > 3.0 => {
                    trace(data, false).iter().flat_map(|line| pen::penned(line, width)).collect()
                }
                None => trace(&data.stroke(&settings, scale)?, true),
            };
            let form = if is_pen { Form::Plain } else { style.form };
            shape(lines, stroke.paint(), stroke.opacity(), FillRule::Winding, form)
        });
        fill.into_iter().chain(stroke).collect()
    }
}

fn centre(bounds: usvg::Rect) -> Point {
    point(bounds.x() + bounds.width() / 2.0, bounds.y() + bounds.height() / 2.0)
}

/// Joins the shapes that have the first one's form. Anything else is painted over them.
fn merged(items: Vec<Item>) -> Vec<Item> {
    let mut kept: Vec<Item> = Vec::new();
    for item in items {
        match (kept.first_mut(), item) {
            (Some(Item::Shape(first)), Item::Shape(next))
                if first.style.form == next.style.form =>
            {
                first.patches.extend(next.patches);
            }
            (_, item) => kept.push(item),
        }
    }
    kept
}

fn shader(paint: &usvg::Paint, opacity: f32, transform: Transform) -> Option<Shader<'static>> {
    let colour = |own: usvg::Color, alpha: f32| {
        tiny_skia::Color::from_rgba8(
            own.red,
            own.green,
            own.blue,
            (alpha * opacity * 255.0).round() as u8,
        )
    };
    let parts = |gradient: &usvg::BaseGradient| {
        let stop = |stop: &usvg::Stop| {
            tiny_skia::GradientStop::new(
                stop.offset().get(),
                colour(stop.color(), stop.opacity().get()),
            )
        };
        let spread = match gradient.spread_method() {
            usvg::SpreadMethod::Pad => tiny_skia::SpreadMode::Pad,
            usvg::SpreadMethod::Reflect => tiny_skia::SpreadMode::Reflect,
            usvg::SpreadMethod::Repeat => tiny_skia::SpreadMode::Repeat,
        };
        (
            gradient.stops().iter().map(stop).collect(),
            spread,
            transform.pre_concat(gradient.transform()),
        )
    };
    match paint {
        usvg::Paint::Color(own) => Some(Shader::SolidColor(colour(*own, 1.0))),
        usvg::Paint::LinearGradient(linear) => {
            let (stops, spread, transform) = parts(linear);
            let (from, to) = ((linear.x1(), linear.y1()).into(), (linear.x2(), linear.y2()).into());
            tiny_skia::LinearGradient::new(from, to, stops, spread, transform)
        }
        usvg::Paint::RadialGradient(radial) => {
            let (stops, spread, transform) = parts(radial);
            let (focus, centre) =
                ((radial.fx(), radial.fy()).into(), (radial.cx(), radial.cy()).into());
            tiny_skia::RadialGradient::new(
                focus,
                0.0,
                centre,
                radial.r().get(),
                stops,
                spread,
                transform,
            )
        }
        usvg::Paint::Pattern(_) => None,
    }
}
