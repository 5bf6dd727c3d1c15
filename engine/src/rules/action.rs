//! What the player may do, and why not (A1 to A3).

use serde::{Deserialize, Serialize};

use super::needs::{COMMON_NEEDS, HandContext};
use super::owners::Concerns;
use super::reader::Scope;
use super::state::{Count, Mark, Places};
use super::{HAND_LIMIT, MOVE_LIMIT, Meter, Need, Run, seldom};
use crate::content::Modified;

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
    Frozen {
        turns: u8,
    },
    Energy {
        cost: u8,
        have: u8,
    },
    Needs(Need),
    /// The turn has had as many plays and discards as one may (G3).
    TurnTooLong,
    /// An effect has ended the turn.
    TurnOver,
}

/// The legal actions, in the order of the hand or of the answers, with End Turn or Done last.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[repr(align(8))]
pub struct Actions {
    /// The cards that can be played, discarded or chosen.
    places: Places,
    playable: Places,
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
            places: choosable,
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
        self.with(index, |action| action)
    }

    /// As [`Self::get`], handing the action on where its kind is known. Code that is inlined there need not ask again.
    #[inline(always)]
    pub fn with<T>(self, index: usize, then: impl FnOnce(Action) -> T) -> Option<T> {
        let index = u8::try_from(index).ok().filter(|&index| index < self.len)?;
        let is_last = index + 1 == self.len;
        // Before any branch, so that it is ready when one was mispredicted.
        let place = self.places.ranked(index);
        Some(match self.answering {
            false if is_last => then(Action::EndTurn),
            false if self.playable.has(place) => then(Action::Play(place)),
            false => then(Action::Discard(place)),
            true if is_last & self.has_last => then(Action::Done),
            true => then(Action::Choose(if self.numbered > 0 { index } else { place })),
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
            Action::Discard(place) => !self.answering & (self.places - self.playable).has(place),
            Action::EndTurn => !self.answering & self.has_last,
            Action::Choose(index) => {
                self.answering & self.places.has(index) | (index < self.numbered)
            }
            Action::Done => self.answering & self.has_last,
        }
    }
}

impl Run {
    /// The legal actions when no question is open.
    #[inline(always)]
    pub(super) fn open_actions(&self) -> Actions {
        let with = |mark| self.hand.with(mark);
        // For these needs, one player card is as good as another.
        let context = HandContext {
            without: with(Mark::Player).first(),
            forced: false,
            scope: Scope::default(),
        };
        // Written out, since in a loop each need would be told apart while the game runs.
        let [energy, two, three, four] = COMMON_NEEDS;
        let unmet =
            self.lacking(two, context) | self.lacking(three, context) | self.lacking(four, context);
        let ready = with(Mark::Player) - with(Mark::Frozen) - unmet;
        let mut playable = ready - self.lacking(energy, context);
        let mut discardable = self.hand.discardable();
        if seldom(
            !with(Mark::NeedsCloserLook).is_empty()
                || self.concerns.has(Concerns::PLAYS)
                || self.has_no_moves_left(),
        ) {
            [playable, discardable] = self.looking_closer(ready, playable);
        }
        Actions {
            places: playable | discardable,
            playable,
            len: (playable | discardable).size() + 1,
            has_last: true,
            ..Actions::default()
        }
    }

    /// The playable cards and the discardable ones. By their marks, those that are `ready` lack at most energy, and
    /// those that are `playable` nothing.
    #[inline(never)]
    fn looking_closer(&self, ready: Places, playable: Places) -> [Places; 2] {
        if self.has_no_moves_left() {
            return [Places::NONE; 2];
        }
        let (needy, is_modified) =
            (self.hand.with(Mark::NeedsCloserLook), self.is_concerned_now(Concerns::PLAYS));
        // Where modifiers bear on plays, no mark tells what a card costs.
        let doubtful = if is_modified { ready } else { ready & needy };
        let mut costs = [0; HAND_LIMIT];
        for place in doubtful {
            costs[usize::from(place)] = self.own_energy_cost(self.hand.card(place));
        }
        if is_modified {
            costs = self.modified_costs(doubtful, costs);
        }
        let cost = |place: u8| costs[usize::from(place)];
        let affordable = doubtful.such_that(|place| cost(place) <= self.meters[Meter::Energy]);
        let suspect = if self.concerns.has(Modified::Usable) { doubtful } else { needy };
        let lacking =
            (affordable & suspect).such_that(|place| self.first_lack(place, cost(place)).is_some());
        [(playable - doubtful) | (affordable - lacking), self.hand.discardable()]
    }

    /// The places with a mark, if the need that it stands for is not met.
    #[inline(always)]
    fn lacking(&self, (mark, need): (Mark, Need), context: HandContext) -> Places {
        self.hand.with(mark).when(!self.meets(need, context))
    }

    /// Says why an action is not among the legal ones.
    #[inline(never)]
    pub(super) fn check(&self, action: Action) -> Result<(), Refusal> {
        if self.legal.contains(action) {
            return Ok(());
        }
        Err(match action {
            _ if self.outcome.is_some() => Refusal::RunOver,
            Action::Choose(_) | Action::Done if self.question.is_some() => Refusal::NotAnAnswer,
            Action::Choose(_) | Action::Done => Refusal::NoQuestion,
            Action::EndTurn => Refusal::QuestionOpen,
            _ if self.question.is_some() => Refusal::QuestionOpen,
            Action::Play(place) | Action::Discard(place) if place >= self.hand.len() => {
                Refusal::NoSuchCard
            }
            _ if self.turn_is_over => Refusal::TurnOver,
            _ if self.has_no_moves_left() => Refusal::TurnTooLong,
            Action::Discard(place) if self.held(place).template.is_hazard() => {
                Refusal::NotDiscardable
            }
            Action::Discard(_) => Refusal::NotAHazard,
            Action::Play(place) if self.held(place).template.is_hazard() => Refusal::NotAPlayerCard,
            Action::Play(place) => {
                let cost = self.energy_cost(self.hand.card(place));
                match (self.held(place).frozen, self.first_lack(place, cost)) {
                    (0, Some(Need::Energy(cost))) => {
                        Refusal::Energy { cost, have: self.meters[Meter::Energy] }
                    }
                    (0, Some(need)) => {
                        Refusal::Needs(self.as_refused(need, self.context_of(place)))
                    }
                    (turns, _) => Refusal::Frozen { turns },
                }
            }
        })
    }

    /// The first need that the player card at a place has and the run does not meet.
    #[inline(never)]
    fn first_lack(&self, place: u8, cost: u8) -> Option<Need> {
        let context = self.context_at_cost(place, cost);
        let lack = |need: Need| (!self.meets(need, context)).then_some(need);
        let mut needs = self.standing.printed(self.held(place).template).needs.iter().copied();
        lack(Need::Usable).or_else(|| lack(Need::Energy(cost))).or_else(|| needs.find_map(lack))
    }

    #[inline(always)]
    fn has_no_moves_left(&self) -> bool {
        let moves = [Count::Played, Count::Discarded]
            .map(|count| u32::from(self.this_turn[count as usize]));
        self.turn_is_over || moves[0] + moves[1] >= MOVE_LIMIT.into()
    }
}
