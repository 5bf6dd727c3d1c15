//! Asking questions and carrying out their answers (A4).

use super::{Flow, Halt, Resolver, Source};
use crate::content::{Destination, Modified, Quantity};
use crate::rules::needs::needs_of_effect;
use crate::rules::state::Mark;
use crate::rules::{Action, Ask, Cause, Event, Facts, Meter, Move, Need, Pick, Question, Sink};

impl<S: Sink> Resolver<'_, S> {
    /// Puts a question to the player, unless it has one answer or none.
    #[inline(always)]
    pub(super) fn ask(&mut self, ask: Ask, source: &Source) -> Flow {
        match ask {
            Ask::Branch { branches } if S::WATCHES => {
                let needs = branches.iter().flat_map(needs_of_effect).map(Need::reads);
                self.read(needs.fold(Facts::KEYWORDS | Facts::REMOVABLE, |all, facts| all | facts))
            }
            Ask::Target(_) => self.read(Facts::KEYWORDS),
            Ask::Cards { .. } => self.read(Facts::REMOVABLE),
            Ask::Branch { .. } | Ask::Boon { .. } | Ask::Among(_) | Ask::Crossing(_) => {}
        }
        self.read_modifiers(Modified::Usable);
        let answers = self.run.answers(&ask, source);
        let answer = if answers.len() > 1 { self.sink.answer(answers) } else { answers.get(0) };
        if answers.len() > 1 && answer.is_none() {
            self.run.legal = answers;
            let triggers_due = self.run.tasks.len() - self.floor;
            debug_assert!(self.run.question.is_none());
            // To assign would make it elsewhere, and then copy it.
            self.run.question.get_or_insert_with(|| Question {
                ask,
                source: *source,
                triggers_due,
            });
            return Err(Halt);
        }
        match answer {
            Some(Action::Choose(index)) => self.carry_out(ask, index, source),
            _ => self.stop_picking(ask, source),
        }
    }

    #[inline(never)]
    fn ask_anew(&mut self, ask: Ask, source: &Source) -> Flow {
        self.ask(ask, source)
    }

    #[inline(always)]
    fn stop_picking(&mut self, ask: Ask, source: &Source) -> Flow {
        match ask {
            Ask::Among(choice) => self.carry_out_choice(&choice, source),
            Ask::Crossing(crossing) => self.answer_crossing(*crossing, None),
            Ask::Branch { .. } | Ask::Target(_) | Ask::Cards { .. } | Ask::Boon { .. } => Ok(()),
        }
    }

    #[inline(never)]
    pub(super) fn pick(
        &mut self,
        pick: Pick,
        min: &Quantity,
        max: &Quantity,
        source: &Source,
    ) -> Flow {
        let (min, max) = (self.count(*min, source), self.count(*max, source));
        self.keep_picking(pick, min, max, 0, source)
    }

    #[inline(always)]
    fn keep_picking(&mut self, pick: Pick, min: u8, max: u8, picked: u8, source: &Source) -> Flow {
        if picked >= max {
            return Ok(());
        }
        self.ask(Ask::Cards { pick, min, max, picked }, source)
    }

    /// Answers the open question with a choice, or with "done".
    #[inline]
    pub(super) fn answer(&mut self, choice: Option<u8>) -> Flow {
        let Some(Question { ask, source, triggers_due }) = self.run.question.take() else {
            return Ok(());
        };
        (self.floor, self.interrupted) = (self.run.tasks.len() - triggers_due, triggers_due > 0);
        match choice {
            Some(index) => self.carry_out(ask, index, &source),
            None => self.stop_picking(ask, &source),
        }
    }

    /// Inlined, so that where the kind of question is known, only its arm is kept.
    #[inline(always)]
    fn carry_out(&mut self, ask: Ask, index: u8, source: &Source) -> Flow {
        let cause = source.cause;
        match ask {
            Ask::Branch { branches } => self.resolve(&branches[usize::from(index)], source),
            Ask::Target(strike) => self.strike(index, strike, source),
            Ask::Cards { pick, min, max, picked } => {
                self.pick_card(index, pick, [min, max, picked], source)
            }
            Ask::Boon { set_name, mut offer, left, to_discard } => {
                let to_hand = !to_discard && self.run.hand.room() > 0;
                let to = if to_hand { Destination::Hand } else { Destination::Discards };
                let template = offer.remove(index.into());
                self.tell(Cause::Player, |_| Event::Taken { template });
                self.mint(template.into(), to, None, false, cause);
                if left <= 1 {
                    return Ok(());
                }
                self.ask_anew(Ask::Boon { set_name, offer, left: left - 1, to_discard }, source)
            }
            Ask::Among(choice) => self.pick_among(choice, index, source),
            Ask::Crossing(crossing) => self.answer_crossing(*crossing, Some(index)),
        }
    }

    #[inline(never)]
    fn pick_card(
        &mut self,
        index: u8,
        pick: Pick,
        [min, max, picked]: [u8; 3],
        source: &Source,
    ) -> Flow {
        self.treat_picked(pick, index, source.cause);
        self.keep_picking(pick, min, max, picked + 1, source)
    }

    #[inline]
    fn treat_picked(&mut self, pick: Pick, index: u8, cause: Cause) {
        match pick {
            Pick::Return => {
                let card = self.run.release(index);
                if self.run.is_concealed(card) {
                    self.run.marked_unseen |= self.run.cards[card].marks.has(Mark::HasApplied);
                }
                self.tell_held(cause, card, Move::Returned, false);
                self.run.world_pile.shuffle_in(card);
            }
            Pick::Destroy => self.remove(index, Move::Destroyed, false, cause),
            Pick::Discard => self.discard_player_card(index, false, cause),
            Pick::Thaw { heat_cost } => {
                self.lower(Meter::Heat, heat_cost, cause);
                self.set_frozen(index, 0, false, cause);
            }
            Pick::Recall => self.recall(index, false, cause),
        }
    }
}
