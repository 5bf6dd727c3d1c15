//! Rolling cards from a pool (B1), and the offers of blessings.

use arrayvec::ArrayVec;

use super::{Flow, Resolver, Source, Task};
use crate::content::{BlessingEffect, PlayerCardId, PoolId, Rarity};
use crate::rules::secrets::{Die, Face, landed};
use crate::rules::{Ask, Cause, Event, Move, Sink};

const WEIGHTS: [(Rarity, usize); 5] = [
    (Rarity::Common, 80),
    (Rarity::Uncommon, 40),
    (Rarity::Rare, 20),
    (Rarity::Legendary, 10),
    (Rarity::Signature, 160),
];

impl<S: Sink> Resolver<'_, S> {
    /// Rolls a card of the pool that is not among `taken`.
    fn roll(&mut self, pool: PoolId, taken: &[PlayerCardId]) -> Option<PlayerCardId> {
        let modifiers = &self.run.modifiers;
        let left = |rarity: Rarity| {
            let available = move |card: &&PlayerCardId| {
                card.def().rarity == rarity
                    && !taken.contains(card)
                    && !modifiers.without.contains(&(**card).into())
            };
            pool.def().cards.iter().filter(available)
        };
        let bonus = modifiers.blessed(|blessing| match *blessing {
            BlessingEffect::RarityBonus { amount } => amount,
            _ => 0,
        });
        let weights = WEIGHTS.map(|(rarity, weight)| match rarity {
            _ if left(rarity).next().is_none() => (rarity, 0),
            Rarity::Common | Rarity::Signature => (rarity, weight),
            Rarity::Uncommon | Rarity::Rare | Rarity::Legendary => {
                (rarity, weight + usize::from(bonus))
            }
        });
        let roll = self.run.rng.below(weights.iter().map(|(_, weight)| weight).sum());
        let mut reached = 0;
        let (rarity, _) = weights.into_iter().find(|(_, weight)| {
            reached += weight;
            roll < reached
        })?;
        let card = *left(rarity).nth(self.run.rng.below(left(rarity).count()))?;
        if !S::WATCHES {
            return Some(card);
        }
        // To a sink, the two rolls are one die.
        let cards: Vec<_> = WEIGHTS.iter().flat_map(|&(rarity, _)| left(rarity)).copied().collect();
        let die = || Die::shuffled(cards.iter().map(|&card| Face::new(card.into(), modifiers)));
        let rolled = cards.iter().position(|&other| other == card)?;
        Some(cards[landed(self.sink, rolled, cards.len(), die)])
    }

    pub(super) fn offer(
        &mut self,
        pool: PoolId,
        count: u8,
        cause: Cause,
    ) -> ArrayVec<PlayerCardId, 6> {
        let mut offer = ArrayVec::new();
        while offer.len() < count.into()
            && let Some(template) = self.roll(pool, &offer)
        {
            offer.push(template);
            self.tell(cause, |_| Event::Offered { template });
        }
        offer
    }

    pub(super) fn gain_random_card(&mut self, pool: PoolId, cause: Cause) {
        if let Some(card) = self.roll(pool, &[]) {
            self.mint(card.into(), Move::Gained, pool.def().cards.len() > 1, cause);
        }
    }

    pub(super) fn act_rewards(&mut self, first: usize) -> Flow {
        for index in first..self.run.modifiers.blessings.len() {
            let blessing = self.run.modifiers.blessings[index];
            if let BlessingEffect::ActReward { pool, offered_count } = blessing.def().effect {
                let cause = Cause::Blessing(blessing);
                let offer = self.offer(pool, offered_count, cause);
                let ask =
                    Ask::Boon { set_name: blessing.def().name, offer, left: 1, to_discard: false };
                let flow = self.ask(ask, &Source::of(cause));
                self.or_later(flow, Task::ActRewards(index + 1))?;
            }
        }
        Ok(())
    }
}
