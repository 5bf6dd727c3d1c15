//! Paints a drawing shape by shape, in ink and wash.

pub mod field;
pub mod layer;
mod pen;
mod scene;
pub mod shading;
pub mod trace;

use super::colour::INK;
use super::point::{Point, point};
use super::source::Drawing;
use super::style::{Form, Style};
use anyhow::{Context, Result, ensure};
use layer::{Layer, solid};
use resvg::tiny_skia::{BlendMode, FillRule, IntRect, Rect, Transform};
use resvg::usvg;
use scene::{Group, Item, Patch, Reader, Shape};
use trace::{Line, Map};

/// Forms are modelled this far past the picture's edge, so that the edge does not round them off.
const BLEED: i32 = 60;

/// `exact` leaves out all that makes a drawing look hand-made.
pub fn paint(drawing: &Drawing, (width, height): (u32, u32), exact: bool) -> Result<Layer> {
    let tree =
        usvg::Tree::from_str(&drawing.svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
    let (across, down) = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
    ensure!(
        (across / down - 1.0).abs() < 0.01,
        "the viewBox must have the shape of {width}×{height}"
    );
    let canvas = IntRect::from_xywh(0, 0, width, height).context("a picture cannot be empty")?;
    let view = Map::from(Transform::from_scale(across, down));
    let style = Style::default();
    let reader = Reader {
        marks: &drawing.marks,
        canvas,
        view,
        map: view,
        style,
        exact,
        extrude: None,
        opacity: 1.0,
    };
    let mut layer = Layer::new(canvas);
    paint_items(&reader.children(tree.root()), &mut layer);
    Ok(layer)
}

fn paint_items(items: &[Item], canvas: &mut Layer) {
    for item in items {
        match item {
            Item::Shape(shape) => {
                paint_sides(shape, canvas);
                paint_shape(shape, canvas)
            }
            Item::Group(group) => paint_group(group, canvas),
            Item::Pixels(layer) => {
                canvas.lay(layer, 1.0, BlendMode::SourceOver);
                Some(())
            }
        };
    }
}

fn enclosing(points: impl Iterator<Item = Point>) -> Option<Rect> {
    Rect::from_points(&points.map(|at| (at.x, at.y).into()).collect::<Vec<_>>())
}

fn corners(bounds: Rect, margin: f32) -> [Point; 2] {
    [
        point(bounds.left() - margin, bounds.top() - margin),
        point(bounds.right() + margin, bounds.bottom() + margin),
    ]
}

fn outlines(shape: &Shape) -> impl Iterator<Item = &Line> {
    shape.patches.iter().flat_map(|patch| &patch.lines)
}

fn shape_bounds(shape: &Shape) -> Option<Rect> {
    enclosing(outlines(shape).flat_map(|line| line.points.iter().copied()))
}

/// All that `items` may touch, bar their ink and shadows.
fn bounds(items: &[Item]) -> Option<Rect> {
    let reach = |item: &Item| match item {
        Item::Shape(shape) => {
            let own = shape_bounds(shape)?;
            let soft = shading::cloud_softness(own.width().min(own.height())) * 2.0;
            let [a, b] = corners(own, if shape.style.form == Form::Cloud { soft } else { 0.0 });
            let (to, depth) = shape.extrude.unwrap_or_default();
            enclosing([a, b, a.towards(to, depth), b.towards(to, depth)].into_iter())
        }
        Item::Group(group) => {
            let own = bounds(&group.items)?;
            let [a, b] = corners(own, spread(group));
            let fall = group.effects.cast.unwrap_or_default() * own.height();
            enclosing([a, b, point(a.x, b.y) + fall, b + fall].into_iter())
        }
        Item::Pixels(layer) => Some(layer.area.to_rect()),
    };
    enclosing(items.iter().filter_map(reach).flat_map(|own| corners(own, 0.0)))
}

fn spread(group: &Group) -> f32 {
    2.0 * (group.effects.blur.unwrap_or(0.0) + group.effects.glow.unwrap_or(0.0))
}

/// A clear layer for what lies in `bounds`, unless none of it shows.
fn layer_for(bounds: Rect, margin: f32, canvas: &Layer) -> Option<Layer> {
    let area = bounds.outset(margin, margin)?.round_out()?;
    area.intersect(&canvas.area)?;
    Some(Layer::new(area.intersect(&canvas.area.make_outset(BLEED, BLEED)?)?))
}

fn paint_shape(shape: &Shape, canvas: &mut Layer) -> Option<()> {
    let style = &shape.style;
    let fill = |layer: &mut Layer| {
        shape.patches.iter().for_each(|own| layer.fill(&own.lines, &own.shader, own.rule))
    };
    let bounds = shape_bounds(shape)?;
    let size = bounds.width().min(bounds.height());
    if style.form == Form::Plain {
        fill(canvas);
        return Some(());
    }
    let drop = (size * 0.06).clamp(1.0, 7.0);
    let margin = if style.form == Form::Cloud { shading::cloud_softness(size) } else { drop };
    let mut layer = layer_for(bounds, 2.0 * margin + 2.0, canvas)?;
    fill(&mut layer);
    match style.form {
        Form::Wash => shading::wash(&mut layer, style),
        Form::Cloud => shading::cloud(&mut layer, style, size),
        _ => {
            let mask = layer.channel(3);
            shading::solid(&mut layer, &mask, style, size);
            if style.drop > 0.0 {
                let away = style
                    .way_to_light(corners(bounds, 0.0)[0].towards(corners(bounds, 0.0)[1], 0.5))
                    * (-1.3 * drop);
                canvas.darken(&mask.blurred(drop * 0.8), layer.origin() + away, 0.45 * style.drop);
            }
            let weight = (0.5 + size.sqrt() * 0.19).min(2.9) * style.ink;
            for line in outlines(shape).filter(|_| weight > 0.0) {
                canvas.fill(
                    &pen::contour(line, weight, style),
                    &solid(INK, 0.94),
                    FillRule::Winding,
                );
            }
        }
    }
    canvas.lay(&layer, 1.0, BlendMode::SourceOver);
    Some(())
}

/// The faces that `extrude` adds behind a shape, each lit by the way that it faces.
fn paint_sides(shape: &Shape, canvas: &mut Layer) {
    let Some((vanishing, depth)) = shape.extrude else { return };
    let mut faces = Vec::new();
    for patch in &shape.patches {
        for (index, line) in patch.lines.iter().enumerate() {
            let is_hole = index > 0 && patch.rule == FillRule::EvenOdd;
            let outward = if is_hole { line.winding() } else { -line.winding() };
            let normal = |from: Point, to: Point| (to - from).unit().across() * outward;
            for run in pen::runs(line) {
                let edges: Vec<_> = run.windows(2).collect();
                let shows = |edge: &[Point]| {
                    normal(edge[0], edge[1]).dot((vanishing - edge[0]).unit()) > 0.0
                };
                for face in
                    edges.chunk_by(|a, b| shows(a) == shows(b)).filter(|face| shows(face[0]))
                {
                    let near: Vec<_> =
                        face.iter().map(|edge| edge[0]).chain([face[face.len() - 1][1]]).collect();
                    let (middle, way) =
                        (near[near.len() / 2], normal(near[0], near[near.len() - 1]));
                    faces.push((patch, near, middle, way));
                }
            }
        }
    }
    faces.sort_by(|a, b| (b.2 - vanishing).length().total_cmp(&(a.2 - vanishing).length()));
    for (patch, near, middle, way) in faces {
        let far = near.iter().rev().map(|at| at.towards(vanishing, depth));
        let lines = vec![Line::ring(near.iter().copied().chain(far).collect()).trembling(0.3)];
        let shade = shape.style.shade + 0.1 - 0.32 * way.dot(shape.style.way_to_light(middle));
        let grain = (vanishing - middle).angle();
        let style = Style {
            form: Form::Flat,
            shade,
            grain,
            drop: 0.0,
            rim: shape.style.rim * 0.4,
            ..shape.style
        };
        let patches = vec![Patch { lines, shader: patch.shader.clone(), rule: FillRule::Winding }];
        paint_shape(&Shape { patches, style, extrude: None }, canvas);
    }
}

fn paint_group(group: &Group, canvas: &mut Layer) -> Option<()> {
    let bounds = bounds(&group.items)?;
    let mut layer = layer_for(bounds, spread(group) + 10.0, canvas)?;
    paint_items(&group.items, &mut layer);
    if let Some((outlines, rule)) = &group.clip {
        layer.clip(outlines, *rule);
    }
    if let Some((tint, share)) = group.effects.haze {
        layer.repaint(|_, _, colour, alpha| (colour.mix(tint, share), alpha));
    }
    if let Some(radius) = group.effects.blur {
        layer = layer.blurred(radius);
    }
    if let Some(fall) = group.effects.cast {
        cast_shadow(&layer, bounds, fall, canvas);
    }
    if let Some(radius) = group.effects.glow {
        for reach in [1.0, 0.35] {
            canvas.lay(&layer.clone().blurred(radius * reach), group.opacity, BlendMode::Screen);
        }
    }
    canvas.lay(&layer, group.opacity, group.blend);
    Some(())
}

/// Lays a silhouette down on the ground from its foot, fading with distance.
fn cast_shadow(caster: &Layer, bounds: Rect, fall: Point, canvas: &mut Layer) -> Option<()> {
    let fall = point(fall.x, fall.y.abs().max(0.03).copysign(fall.y));
    let foot = [bounds.left(), bounds.right()].map(|x| point(x, bounds.bottom() - 3.0));
    let reach = enclosing(foot.into_iter().chain(foot.map(|at| at + fall * bounds.height())))?;
    let mut shadow = layer_for(reach, 6.0, canvas)?;
    let (mask, origin) = (caster.channel(3), shadow.origin());
    shadow.pixmap.fill(resvg::tiny_skia::Color::BLACK);
    shadow.repaint(|x, y, _, _| {
        let at = origin + point(x as f32, y as f32);
        let height = (at.y - foot[0].y) / fall.y;
        let source = point(at.x - fall.x * height, foot[0].y - height) - caster.origin();
        (INK, mask.between(source.x, source.y) * (0.8 - 0.4 * height / bounds.height()))
    });
    canvas.lay(&shadow.blurred(1.0), 1.0, BlendMode::SourceOver);
    Some(())
}
