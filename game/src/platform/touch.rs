//! Makes a pointer of a finger. A tap clicks and a swipe drags. A finger that rests only points, as a mouse does.

use miniquad::TouchPhase;

use crate::ui::draw::Point;
use crate::ui::kit::Input;

/// A finger that stays still for this many seconds is pointing, and will not click.
const HOLD: f64 = 0.35;
/// How far a still finger may slip, in layout units.
const SLIP: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Undecided,
    Dragging,
    Pointing,
}

struct Contact {
    id: u64,
    origin: Point,
    began: f64,
    gesture: Gesture,
}

/// Follows the first finger down, and ignores any other.
#[derive(Default)]
pub struct Finger(Option<Contact>);

#[derive(Clone, Copy)]
pub struct Touch {
    pub phase: TouchPhase,
    pub id: u64,
    /// In window pixels.
    pub at: Point,
    /// In seconds.
    pub time: f64,
}

impl Finger {
    /// `scale` is the pixels in a layout unit. `on_control` is whether the pointer is on something that can be clicked.
    pub fn follow(&mut self, touch: Touch, scale: f32, on_control: bool) -> Vec<Input> {
        use Input::{PointerAt, PointerLeft, Press, Release};
        let Touch { phase, id, at, time } = touch;
        if phase == TouchPhase::Started && self.0.is_none() {
            self.0 = Some(Contact { id, origin: at, began: time, gesture: Gesture::Undecided });
            return vec![PointerAt(at), Input::Touch];
        }
        let Some(contact) = self.0.as_mut().filter(|contact| contact.id == id) else {
            return Vec::new();
        };
        if contact.gesture == Gesture::Undecided && time - contact.began >= HOLD {
            contact.gesture = Gesture::Pointing;
        }
        let inputs = match (phase, contact.gesture) {
            (TouchPhase::Moved, Gesture::Undecided)
                if (at - contact.origin).length() > SLIP * scale =>
            {
                contact.gesture = Gesture::Dragging;
                vec![Press, PointerAt(at)]
            }
            (TouchPhase::Moved, Gesture::Dragging | Gesture::Pointing) => vec![PointerAt(at)],
            // Whatever takes the control's place must not be pointed at.
            (TouchPhase::Ended, Gesture::Undecided) if on_control => {
                vec![Press, Release, PointerLeft]
            }
            (TouchPhase::Ended, Gesture::Undecided) => vec![Press, Release],
            (TouchPhase::Ended, Gesture::Dragging) => vec![PointerAt(at), Release, PointerLeft],
            // The system took the finger away, so what it carried goes back.
            (TouchPhase::Cancelled, Gesture::Dragging) => {
                vec![PointerAt(contact.origin), Release, PointerLeft]
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, _) => vec![Input::Lift],
            _ => Vec::new(),
        };
        self.0.take_if(|_| matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled));
        inputs
    }
}

#[cfg(test)]
mod tests {
    use Input::{PointerLeft, Press, Release};
    use TouchPhase::{Cancelled, Ended, Moved, Started};

    use super::*;

    fn at(x: f32) -> Input {
        Input::PointerAt(Point::new(x, 0.0))
    }

    /// Each touch is a phase, a finger, a place and a time.
    fn check(touches: &[(TouchPhase, u64, f32, f64)], expected: &[Input]) {
        let mut finger = Finger::default();
        let inputs = touches.iter().flat_map(|&(phase, id, x, time)| {
            finger.follow(Touch { phase, id, at: Point::new(x, 0.0), time }, 1.0, true)
        });
        assert_eq!(inputs.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_tap_clicks_where_it_began_even_if_it_slips() {
        check(
            &[(Started, 0, 5.0, 0.0), (Moved, 0, 20.0, 0.1), (Ended, 0, 20.0, 0.2)],
            &[at(5.0), Input::Touch, Press, Release, PointerLeft],
        );
    }

    #[test]
    fn a_resting_finger_points_and_never_clicks() {
        check(
            &[(Started, 0, 5.0, 0.0), (Ended, 0, 5.0, 0.5)],
            &[at(5.0), Input::Touch, Input::Lift],
        );
        check(
            &[(Started, 0, 5.0, 0.0), (Moved, 0, 90.0, 0.5), (Ended, 0, 90.0, 0.6)],
            &[at(5.0), Input::Touch, at(90.0), Input::Lift],
        );
    }

    #[test]
    fn a_swipe_drags_whatever_a_second_finger_does() {
        check(
            &[
                (Started, 0, 5.0, 0.0),
                (Moved, 0, 50.0, 0.1),
                (Started, 1, 300.0, 0.2),
                (Ended, 1, 300.0, 0.3),
                (Ended, 0, 60.0, 2.0),
            ],
            &[at(5.0), Input::Touch, Press, at(50.0), at(60.0), Release, PointerLeft],
        );
    }

    #[test]
    fn a_cancelled_drag_ends_where_it_began() {
        check(
            &[(Started, 0, 5.0, 0.0), (Moved, 0, 50.0, 0.1), (Cancelled, 0, 50.0, 0.2)],
            &[at(5.0), Input::Touch, Press, at(50.0), at(5.0), Release, PointerLeft],
        );
    }
}
