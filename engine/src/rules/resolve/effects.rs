//! The rule of each effect (E1 to E31), and playing a card (A2).

use super::{Batch, Flow, Resolver, STEP_LIMIT, Source, Task};
use crate::content::{Counter, Effect, KeywordZone, Template};
use crate::rules::state::Mark;
use crate::rules::{Ask, Cause, Loss, Meter, Move, Outcome, Pick, Sink, Strike};

impl<S: Sink> Resolver<'_, S> {
    #[inline(always)]
    pub(super) fn play(&mut self, place: u8) -> Flow {
        let Template::Player(template) = self.run.held(place).template else { return Ok(()) };
        let card = self.run.release(place);
        let definition = self.run.tables.def(template);
        self.run.played.push(card);
        self.tell_moved(Cause::Player, card, Move::Played, false);
        self.lower(Meter::Energy, definition.energy_cost, Cause::Player);
        let flow =
            self.resolve(&definition.effect, &Source::of(Cause::Card(self.run.face_up(card))));
        if !definition.exhaust {
            return flow;
        }
        self.or_later(flow, Task::Exhaust)?;
        self.exhaust();
        Ok(())
    }

    /// The card last played leaves the run.
    pub(super) fn exhaust(&mut self) {
        let card = self.run.played.remove(self.run.played.len() - 1);
        self.tell_moved(Cause::Rules, card, Move::Exhausted, false);
        self.run.cards.forget(card);
    }

    pub(super) fn resolve(&mut self, effect: &'static Effect, source: &Source) -> Flow {
        if self.run.steps >= STEP_LIMIT {
            return Ok(());
        }
        self.run.steps += 1;
        let cause = source.cause;
        match *effect {
            Effect::None => {}
            Effect::Sequence { steps } => self.sequence(steps, source)?,
            Effect::Modal { branches } => self.ask(Ask::Branch { branches }, source)?,
            Effect::DealProgress { base, bonus } => {
                self.ask(Ask::Target(Strike { base, bonus }), source)?
            }
            Effect::DealProgressScaled { base, per, amount } => {
                let base = self.scaled(base, per, amount);
                self.ask(Ask::Target(Strike { base, bonus: None }), source)?;
            }
            Effect::DealProgressAll { base, bonus } => {
                self.hit_all(
                    Batch::of(self.run, self.run.hand.with(Mark::Hazard)),
                    Strike { base, bonus },
                    cause,
                )?;
            }
            Effect::Damage { amount } => self.damage(amount, cause)?,
            Effect::DamageScaled { base, per, amount } => {
                let amount = self.scaled(base, per, amount);
                self.damage(amount, cause)?
            }
            Effect::Heal { amount } => self.raise(Meter::Hp, amount, cause),
            Effect::GainEnergy { amount } => self.raise(Meter::Energy, amount, cause),
            Effect::GainLight { amount } => {
                self.revealing(cause, |this| this.raise(Meter::Light, amount, cause))
            }
            Effect::GainHeat { amount } => self.raise(Meter::Heat, amount, cause),
            Effect::Brace { amount } => self.raise(Meter::Brace, amount, cause),
            Effect::Draw { player, world } => self.draw(player, world, cause)?,
            Effect::DiscardThenDraw { player } => self.discard_then_draw(player, source)?,
            Effect::ReturnWorldCards { min, max } => self.pick(Pick::Return, min, max, source)?,
            Effect::DestroyCardInHand { min, max } => self.pick(Pick::Destroy, min, max, source)?,
            Effect::DestroySelf => {
                if let Some(place) = self.own_place(source) {
                    self.remove(place, Move::Vanished, false, cause);
                }
            }
            Effect::ForceDestroy { amount } => self.raise(Meter::Snatches, amount, cause),
            Effect::ExileTopWorldCards { amount } => self.exile(amount, cause),
            Effect::GainCard { template } => self.mint(template.into(), Move::Gained, false, cause),
            Effect::AddPlayerCardToTop { template } => {
                self.mint(template.into(), Move::Pinned, false, cause)
            }
            Effect::AddWorldCardToDeck { template, on_top } => {
                self.mint(
                    template.into(),
                    if on_top { Move::Pinned } else { Move::ShuffledIn },
                    false,
                    cause,
                );
            }
            Effect::AddThreatToWorldDeck => self.mint_threat(cause),
            Effect::OfferBoon { pool, set_name, offered_count, choose_count, to_discard } => {
                let offer = self.offer(pool, offered_count, cause);
                self.ask(Ask::Boon { set_name, offer, left: choose_count, to_discard }, source)?;
            }
            Effect::GainRandomCard { pool, .. } => self.gain_random_card(pool, cause),
            Effect::FreezeCards { amount, duration } => self.freeze(amount, duration, cause),
            Effect::ThawCards { amount, heat_cost } => {
                self.pick(Pick::Thaw { heat_cost }, 1, amount, source)?
            }
            Effect::ReturnPlayerDiscardToTop { min, max } => {
                self.pick(Pick::Recall, min, max, source)?
            }
            Effect::RecallPlayerDiscard { count, policy } => {
                self.recall_by_policy(count, policy, cause)
            }
            Effect::ApplyKeyword { keyword, value, target } => {
                self.apply_keyword(keyword, value, target, source)
            }
            Effect::RemoveKeyword { keyword, amount } => {
                self.remove_keyword(keyword, amount, cause)
            }
            Effect::KeywordGate { keyword, zone, .. } => {
                // A concealed hazard's own hook has been reported already.
                self.read_keyword(keyword, self.run.hand.all().when(zone == KeywordZone::Hand));
                self.pass_gate(effect, source)?
            }
            Effect::ResourceGate { .. } => self.pass_gate(effect, source)?,
            Effect::SurviveWorld => self.end(cause, Outcome::Won { by: culprit(cause) })?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn sequence(&mut self, mut steps: &'static [Effect], source: &Source) -> Flow {
        while let [step, rest @ ..] = steps {
            let flow = self.resolve(step, source);
            if rest.is_empty() {
                return flow;
            }
            self.or_later(flow, Task::Steps(rest, *source))?;
            steps = rest;
        }
        Ok(())
    }

    fn pass_gate(&mut self, gate: &Effect, source: &Source) -> Flow {
        match self.run.gate(gate, source.cause.card().map(|card| card.id), self.run.hand.all()) {
            Some((true, then)) => self.resolve(then, source),
            _ => Ok(()),
        }
    }

    fn scaled(&mut self, base: u8, per: Counter, amount: u8) -> u8 {
        match per {
            Counter::KeywordInHand { keyword } => self.read_keyword(keyword, self.run.hand.all()),
            Counter::FrozenPlayerCards => {}
        }
        self.run.scaled(base, per, amount, self.run.hand.all())
    }

    #[inline]
    fn damage(&mut self, amount: u8, cause: Cause) -> Flow {
        self.lower(Meter::Hp, amount, cause);
        if self.run.meters[Meter::Hp] > 0 {
            return Ok(());
        }
        self.end(cause, Outcome::Lost { loss: Loss::Hp, by: culprit(cause) })
    }

    #[inline(never)]
    fn discard_then_draw(&mut self, count: u8, source: &Source) -> Flow {
        if !source.hand_context().forced {
            let flow = self.pick(Pick::Discard, 1, 1, source);
            self.or_later(flow, Task::DrawPlayerCards(count, source.cause))?;
        } else if let Some((place, by_chance)) = self.random_of(self.run.hand.with(Mark::Player)) {
            self.discard_player_card(place, Move::Discarded, by_chance, source.cause);
        }
        self.draw_player_cards(count, source.cause);
        Ok(())
    }
}

fn culprit(cause: Cause) -> Option<Template> {
    cause.card()?.template
}
