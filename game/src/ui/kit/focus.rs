//! Moving the focus by key.

use super::regions::Region;
use super::{Id, Key};
use crate::ui::draw::Point;

/// Where a key takes the focus from `from`, among `regions` in the order that they were declared.
pub fn neighbour<'a>(
    regions: impl DoubleEndedIterator<Item = &'a Region> + Clone,
    from: &Region,
    key: Key,
) -> Option<Id> {
    let other = |region: &&Region| region.id != from.id;
    let direction = match key {
        Key::Tab => {
            return regions.cycle().skip_while(other).nth(1).map(|region| region.id);
        }
        Key::BackTab => {
            return regions.rev().cycle().skip_while(other).nth(1).map(|region| region.id);
        }
        Key::Left => Point::new(-1.0, 0.0),
        Key::Right => Point::new(1.0, 0.0),
        Key::Up => Point::new(0.0, -1.0),
        Key::Down => Point::new(0.0, 1.0),
        _ => return None,
    };
    nearest(regions.filter_map(|region| {
        let (offset, shared) =
            (region.rect.centre() - from.rect.centre(), region.rect.intersect(from.rect));
        let ahead = offset.x * direction.x + offset.y * direction.y;
        let (overlap, aside, depth) = if direction.x == 0.0 {
            (shared.w, offset.x, shared.h)
        } else {
            (shared.h, offset.y, shared.w)
        };
        // What is in line comes before what is nearer but off to one side.
        let detour = if overlap > 0.0 { 0.0 } else { 300.0 - 3.0 * overlap };
        (ahead > 1.0 && (overlap > 0.0 || depth <= 0.0))
            .then_some((region, ahead + 0.2 * aside.abs() + detour))
    }))
}

pub fn nearest<'a>(distances: impl Iterator<Item = (&'a Region, f32)>) -> Option<Id> {
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(region, _)| region.id)
}
