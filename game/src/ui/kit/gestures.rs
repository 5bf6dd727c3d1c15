//! One gesture, one action: a press that began before the player could have seen a change does not act on it.
//!
//! Time is counted in frames, from the first that shows the change. Input that had to wait behind a slow frame
//! therefore counts as early, which it was.

use super::{Input, Key, Ui};
use crate::ui::draw::Point;

/// Nobody answers a new sight in fewer seconds than this.
const REACTION: f32 = 0.15;
/// The longest double click, by the default of most systems.
const DOUBLE_CLICK: f32 = 0.5;
const DOUBLE_KEY: f32 = 0.35;
/// Shorter, since a card and its target often have the same digit.
const DOUBLE_DIGIT: f32 = 0.25;
/// How far apart the halves of a double click or tap may land, in layout units.
const WOBBLE: f32 = 24.0;

/// How much of what the player sees is new, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Change {
    /// All that is left does what it did. Only a second press like the first is ignored. Every click is one of these.
    Detail,
    /// What was in sight is to be pointed at, and the keys now do that.
    Aim,
    /// A screen, a question or a hand.
    Scene,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    At(Point),
    Right,
    Key(Key),
}

impl Press {
    /// For how many seconds another press would be its second half.
    fn doubling_time(self) -> f32 {
        match self {
            Self::At(_) | Self::Right => DOUBLE_CLICK,
            Self::Key(Key::Char('0'..='9')) => DOUBLE_DIGIT,
            Self::Key(_) => DOUBLE_KEY,
        }
    }

    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::At(one), Self::At(other)) => (one - other).length() <= WOBBLE,
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy)]
struct Novelty {
    change: Change,
    /// The press that brought it about.
    cause: Option<Press>,
    /// Seconds since it was first drawn.
    age: Option<f32>,
}

#[derive(Default)]
pub(super) struct Gestures {
    latest: Option<Press>,
    /// Until no press could be too early for it.
    novelty: Option<Novelty>,
    /// Whether the finger that is down may press.
    finger: Option<bool>,
}

impl Gestures {
    pub fn note(&mut self, change: Change) {
        let unseen = self.novelty.filter(|novelty| novelty.age.is_none());
        let change = unseen.map_or(change, |novelty| novelty.change.max(change));
        self.novelty = Some(Novelty { change, cause: self.latest, age: None });
        if change > Change::Detail {
            self.finger = self.finger.map(|_| false);
        }
    }

    pub fn begin_frame(&mut self, elapsed: f32) {
        self.novelty.take_if(|novelty| {
            let age = novelty.age.map_or(0.0, |age| age + elapsed);
            novelty.age = Some(age);
            age >= novelty.cause.map_or(REACTION, Press::doubling_time)
        });
    }

    fn admits(&mut self, press: Press) -> bool {
        let early = self.novelty.is_some_and(|Novelty { change, cause, age }| {
            let is_new = match press {
                Press::At(_) => change == Change::Scene,
                Press::Right | Press::Key(_) => change > Change::Detail,
            };
            cause.is_some_and(|cause| cause.is_like(press))
                || (is_new && age.is_none_or(|age| age < REACTION))
        });
        if !early {
            self.latest = Some(press);
        }
        !early
    }
}

impl Ui {
    /// Says that this pass has changed what the player will see.
    pub fn changed(&mut self, change: Change) {
        self.gestures.note(change);
        self.regions.lose_aim(change);
    }

    /// Says that the press of this pass may come again at once, as on a stepper.
    pub fn allow_repeat(&mut self) {
        self.gestures.latest = None;
        self.gestures.novelty.iter_mut().for_each(|novelty| novelty.cause = None);
    }

    /// Whether some press would now be ignored.
    pub fn is_wary(&self) -> bool {
        self.gestures.novelty.is_some()
    }

    /// Counts time that a slow frame took, beyond what was animated.
    pub fn stalled(&mut self, seconds: f32) {
        let ages = self.gestures.novelty.iter_mut().filter_map(|novelty| novelty.age.as_mut());
        ages.for_each(|age| *age += seconds);
    }

    /// Whether an input may reach the screen. Text for a field always may, as may whatever only moves about.
    pub(in crate::ui) fn admits(&mut self, input: Input, takes_text: bool) -> bool {
        let pointer = Press::At(self.regions.pointer().unwrap_or_default());
        let gestures = &mut self.gestures;
        match input {
            Input::Touch => {
                gestures.finger = Some(gestures.admits(pointer));
                true
            }
            Input::Press => gestures.finger.take().unwrap_or_else(|| gestures.admits(pointer)),
            Input::Lift => {
                gestures.finger = None;
                true
            }
            Input::RightClick => gestures.admits(Press::Right),
            Input::Key(Key::Char(typed)) if takes_text && typed != ' ' => true,
            Input::Key(key) if key.acts() => gestures.admits(Press::Key(key)),
            Input::Key(_)
            | Input::PointerAt(_)
            | Input::PointerLeft
            | Input::Release
            | Input::Wheel(_) => true,
        }
    }
}
