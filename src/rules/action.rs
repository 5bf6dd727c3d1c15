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
    playable: Places,
    discardable: Places,
    choosable: Places,
    /// Answers that are numbered from 0, since there may be more than a hand holds.
    numbered: u8,
    /// How many there are, the last included.
    len: u8,
    answering: bool,
    has_last: bool,
}

impl Actions {
    #[inline]
    pub(super) fn answers(choosable: Places, done: bool) -> Self {
        Self {
            choosable,
            len: choosable.size() + u8::from(done),
            answering: true,
            has_last: done,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn any_of(numbered: u8, done: bool) -> Self {
        Self {
            numbered,
            len: numbered + u8::from(done),
            answering: true,
            has_last: done,
            ..Self::default()
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Action> {
        let index = u8::try_from(index).ok().filter(|&index| index < self.len)?;
        let is_last = index + 1 == self.len;
        Some(if !self.answering {
            if is_last {
                return Some(Action::EndTurn);
            }
            let place = (self.playable | self.discardable).ranked(index);
            if self.playable.has(place) { Action::Play(place) } else { Action::Discard(place) }
        } else if is_last & self.has_last {
            Action::Done
        } else {
            Action::Choose(if self.numbered > 0 { index } else { self.choosable.ranked(index) })
        })
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Action> {
        (0..).map_while(|index| self.get(index))
    }

    #[inline(always)]
    pub fn contains(&self, action: Action) -> bool {
        match action {
            Action::Play(place) => self.playable.has(place),
            Action::Discard(place) => self.discardable.has(place),
            Action::EndTurn => !self.answering & self.has_last,
            Action::Choose(index) => self.choosable.has(index) | (index < self.numbered),
            Action::Done => self.answering & self.has_last,
        }
    }
}

impl Run {
    /// The legal actions when no question is open.
    #[inline(always)]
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
        let (playable, discardable) = (with(Mark::Player) - blocked, with(Mark::Discardable));
        Actions {
            playable,
            discardable,
            len: (playable | discardable).size() + 1,
            has_last: true,
            ..Actions::default()
        }
    }

    /// Works out from the rules alone whether an action is legal.
    #[inline(never)]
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

    #[inline(never)]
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
