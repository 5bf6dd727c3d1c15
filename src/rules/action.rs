//! What the player may do, and why not (A1 to A3).

use serde::{Deserialize, Serialize};

use super::needs::HandContext;
use super::state::{Mark, Places};
use super::{Meter, Need, Run};
use crate::content::Template;

/// Cards are named by their place in the hand, from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Play(u8),
    Discard(u8),
    EndTurn,
    /// Answers the open question; its `Ask` says what the number counts.
    Choose(u8),
    /// Stops picking cards.
    Done,
}

/// Why an action is illegal. A refused action changes nothing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Refusal {
    RunOver,
    QuestionOpen,
    NoQuestion,
    NotAnAnswer,
    NoSuchCard,
    NotAPlayerCard,
    NotAHazard,
    NotDiscardable,
    Frozen { turns: u8 },
    Energy { cost: u8, have: u8 },
    Needs(Need),
}

/// The legal actions, in the order of the hand or of the answers, with End Turn or Done last.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Actions {
    places: Places,
    hazards: Places,
    /// How many there are before the last; with no `places`, they are numbered from 0.
    listed: u8,
    answering: bool,
    has_last: bool,
}

impl Actions {
    #[inline]
    pub(super) fn answers(places: Places, done: bool) -> Self {
        Self { places, listed: places.size(), answering: true, has_last: done, ..Self::default() }
    }

    #[inline]
    pub(super) fn any_of(count: u8, done: bool) -> Self {
        Self { listed: count, answering: true, has_last: done, ..Self::default() }
    }

    #[inline]
    pub fn len(self) -> usize {
        usize::from(self.listed) + usize::from(self.has_last)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<Action> {
        if index >= self.listed.into() {
            return (index < self.len()).then_some(if self.answering {
                Action::Done
            } else {
                Action::EndTurn
            });
        }
        let place =
            if self.places.is_empty() { index as u8 } else { self.places.ranked(index as u8) };
        Some(match (self.answering, self.hazards.has(place)) {
            (true, _) => Action::Choose(place),
            (false, true) => Action::Discard(place),
            (false, false) => Action::Play(place),
        })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Action> {
        (0..).map_while(move |index| self.get(index))
    }

    #[inline]
    pub fn contains(self, action: Action) -> bool {
        match action {
            Action::Play(place) => !self.answering && (self.places - self.hazards).has(place),
            Action::Discard(place) => (self.places & self.hazards).has(place),
            Action::EndTurn => !self.answering && self.has_last,
            Action::Choose(index) if self.places.is_empty() => index < self.listed,
            Action::Choose(place) => self.answering && self.places.has(place),
            Action::Done => self.answering && self.has_last,
        }
    }
}

impl Run {
    /// The legal actions when no question is open.
    #[inline]
    pub(super) fn open_actions(&self) -> Actions {
        let with = |mark| self.hand.with(mark);
        let hazards = with(Mark::Hazard);
        let blocked = with(Mark::Frozen)
            | with(Mark::CostsEnergy).when(self.meters[Meter::Energy] == 0)
            | with(Mark::NeedsHazard).when(hazards.is_empty())
            | with(Mark::NeedsTarget).when((hazards - self.concealed()).is_empty())
            | with(Mark::NeedsOtherPlayerCard).when(!with(Mark::Player).several());
        let blocked = blocked
            | with(Mark::NeedsCloserLook).such_that(|place| self.check_play(place).is_err());
        let places = (with(Mark::Player) - blocked) | with(Mark::Discardable);
        Actions { places, hazards, listed: places.size(), answering: false, has_last: true }
    }

    /// Works out from the rules alone whether an action is legal.
    pub(super) fn check(&self, action: Action) -> Result<(), Refusal> {
        let unless = |legal: bool, refusal| if legal { Ok(()) } else { Err(refusal) };
        unless(self.outcome.is_none(), Refusal::RunOver)?;
        match action {
            Action::Choose(_) | Action::Done => {
                unless(self.question.is_some(), Refusal::NoQuestion)?;
                unless(self.legal.contains(action), Refusal::NotAnAnswer)
            }
            _ if self.question.is_some() => Err(Refusal::QuestionOpen),
            Action::EndTurn => Ok(()),
            Action::Play(place) | Action::Discard(place) if place >= self.hand.len() => {
                Err(Refusal::NoSuchCard)
            }
            Action::Play(place) => self.check_play(place),
            Action::Discard(place) => match self.held(place).template {
                Template::Hazard(hazard) => {
                    unless(hazard.def().discardable, Refusal::NotDiscardable)
                }
                Template::Player(_) => Err(Refusal::NotAHazard),
            },
        }
    }

    fn check_play(&self, place: u8) -> Result<(), Refusal> {
        let card = self.held(place);
        let Template::Player(template) = card.template else { return Err(Refusal::NotAPlayerCard) };
        let have = self.meters[Meter::Energy];
        if card.frozen > 0 {
            return Err(Refusal::Frozen { turns: card.frozen });
        }
        if card.cost > have {
            return Err(Refusal::Energy { cost: card.cost, have });
        }
        let context = HandContext { without: Places::only(place), forced: false };
        self.unmet_need(&template.def().effect, context)
            .map_or(Ok(()), |need| Err(Refusal::Needs(need)))
    }
}
