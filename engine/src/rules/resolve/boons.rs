//! Rolling cards from a pool (B1), and the offers of blessings.

use arrayvec::ArrayVec;
use strum::VariantArray;

use super::{Flow, Resolver, Source, Task};
use crate::content::{BlessingEffect, Destination, PlayerCardRef, PoolRef, Rarity};
use crate::rules::secrets::{Die, Face, landed};
use crate::rules::{Ask, Cause, Event, Sink};

impl<S: Sink> Resolver<'_, S> {
    /// Rolls a card of the pool that is not among `taken`.
    fn roll(
        &mut self,
        pool: PoolRef,
        taken: &[PlayerCardRef],
        offers: bool,
    ) -> Option<PlayerCardRef> {
        let (standing, tables) = (&*self.run.standing, self.run.tables);
        let all = standing.pool_by_rarity(pool);
        let left =
            |rarity: Rarity| all[rarity as usize].iter().filter(|card| !taken.contains(card));
        let mut counts = all.each_ref().map(Vec::len);
        for card in taken {
            let rarity = tables[*card].rarity as usize;
            counts[rarity] -= all[rarity].iter().filter(|&other| other == card).count();
        }
        let bonus = standing.blessed(|blessing| match *blessing {
            BlessingEffect::RarityBonus { amount } => amount,
            _ => 0,
        });
        let weight = |rarity: Rarity| match rarity {
            _ if counts[rarity as usize] == 0 => 0,
            Rarity::Common | Rarity::Signature => rarity.weight(),
            Rarity::Uncommon | Rarity::Rare | Rarity::Legendary => {
                rarity.weight() + usize::from(bonus)
            }
        };
        let rarities = Rarity::VARIANTS.iter().copied();
        let roll = self.run.rng.below(rarities.clone().map(weight).sum());
        let mut reached = 0;
        let rarity = rarities.clone().find(|&rarity| {
            reached += weight(rarity);
            roll < reached
        })?;
        let card = *left(rarity).nth(self.run.rng.below(counts[rarity as usize]))?;
        if !S::WATCHES {
            return Some(card);
        }
        // To a sink, the two rolls are one die.
        let cards: Vec<_> = rarities.flat_map(left).copied().collect();
        let die = || {
            Die::shuffled(cards.iter().map(|&card| Face::new(card.into(), standing)))
                .offering(offers)
        };
        let rolled = cards.iter().position(|&other| other == card)?;
        Some(cards[landed(self.sink, rolled, cards.len(), die)])
    }

    pub(super) fn offer(
        &mut self,
        pool: PoolRef,
        count: u8,
        cause: Cause,
    ) -> ArrayVec<PlayerCardRef, 6> {
        let mut offer = ArrayVec::new();
        while offer.len() < count.into()
            && let Some(template) = self.roll(pool, &offer, true)
        {
            offer.push(template);
            self.tell(cause, |_| Event::Offered { template });
        }
        offer
    }

    pub(super) fn gain_random_card(&mut self, pool: PoolRef, cause: Cause) {
        if let Some(card) = self.roll(pool, &[], false) {
            self.mint(
                card.into(),
                Destination::Discards,
                None,
                self.run.standing.pool(pool).len() > 1,
                cause,
            );
        }
    }

    pub(super) fn act_rewards(&mut self, first: usize) -> Flow {
        for index in first..self.run.standing.blessings.len() {
            let blessing = self.run.standing.blessings[index];
            if let BlessingEffect::ActReward { pool, offered_count } =
                self.run.tables[blessing].effect
            {
                let cause = Cause::Blessing(blessing);
                let offer = self.offer(pool, offered_count, cause);
                let ask = Ask::Boon {
                    set_name: self.run.tables[blessing].name,
                    offer,
                    left: 1,
                    to_discard: false,
                };
                let flow = self.ask(ask, &Source::of(cause));
                self.or_later(flow, Task::ActRewards(index + 1))?;
            }
        }
        Ok(())
    }
}
