//! Gates that can never open. The bounds here are generous, so that a warning is always right.

use std::collections::HashMap;

use super::{STARTING_HP, Script, all_modifiers};
use crate::diagnostic::{Code, Report, quoted};
use crate::model::{
    BlessingEffect, Card, Comparison, Effect, FractureModifier, KeywordZone, Resource, Stat,
};
use crate::resolve::Content;
use crate::shape::{Int, Spanned};
use crate::source::Home;

const UNBOUNDED: i64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Supplied<'a> {
    Authored(&'a str),
    /// A keyword that an effect or a Fracture level gives.
    Given(&'a str),
    Counter(Stat),
}

/// The most of each thing that the definitions of each home can add.
#[derive(Default)]
struct Supply<'a>(HashMap<Supplied<'a>, HashMap<&'a Home, i64>>);

impl<'a> Supply<'a> {
    fn add(&mut self, home: &'a Home, what: Supplied<'a>, amount: Option<i64>) {
        *self.0.entry(what).or_default().entry(home).or_default() += amount.unwrap_or(0).max(0);
    }

    fn add_stat(
        &mut self,
        home: &'a Home,
        stat: &Spanned<Stat>,
        amount: &Spanned<Int<-99, 99, i8>>,
    ) {
        stat.get()
            .iter()
            .for_each(|&&stat| self.add(home, Supplied::Counter(stat), amount.number()));
    }

    /// A shared card may be played in any world.
    fn most(&self, home: &Home, what: Supplied<'a>) -> i64 {
        let Some(by_home) = self.0.get(&what) else { return 0 };
        if home.is_none() {
            by_home.values().sum()
        } else {
            [&None, home].iter().filter_map(|home| by_home.get(home)).sum()
        }
    }

    fn of(content: &'a Content, scripts: &[Script<'a>]) -> Self {
        let mut supply = Self::default();
        for (entry, card) in content.cards.iter() {
            card.keywords().values().for_each(|keyword| {
                supply.add(&entry.home, Supplied::Authored(&keyword.keyword.0), Some(UNBOUNDED))
            });
        }
        scripts.iter().for_each(|script| {
            script.effect.walk(&mut |effect, _| supply.add_effect(content, script.home, effect))
        });
        for (entry, world) in content.worlds.iter() {
            supply.add(&entry.home, Supplied::Counter(Stat::Light), world.start_light.number());
            supply.add(&entry.home, Supplied::Counter(Stat::Heat), world.start_heat.number());
        }
        for (home, modifier) in all_modifiers(content) {
            match modifier {
                FractureModifier::StartingStat { stat, amount } => {
                    supply.add_stat(home, stat, amount)
                }
                FractureModifier::HazardKeyword {
                    keyword: Spanned { value: Some(keyword), .. },
                    ..
                } => {
                    supply.add(
                        home,
                        Supplied::Given(&keyword.keyword.0),
                        Some(keyword.value().into()),
                    );
                }
                _ => {}
            }
        }
        for effect in content.blessings.iter().filter_map(|(_, blessing)| blessing.effect.get()) {
            match effect {
                BlessingEffect::StartingStat { stat, amount } => {
                    supply.add_stat(&None, stat, amount)
                }
                BlessingEffect::MinResourcePerTurn {
                    resource: Spanned { value: Some(stat), .. },
                    floor,
                } => {
                    supply.add(&None, Supplied::Counter(*stat), floor.number());
                }
                _ => {}
            }
        }
        supply
    }

    fn add_effect(&mut self, content: &Content, home: &'a Home, effect: &'a Effect) {
        match effect {
            Effect::GainLight { .. } => {
                self.add(home, Supplied::Counter(Stat::Light), Some(UNBOUNDED))
            }
            Effect::GainHeat { .. } => {
                self.add(home, Supplied::Counter(Stat::Heat), Some(UNBOUNDED))
            }
            Effect::Brace { .. } => self.add(home, Supplied::Counter(Stat::Brace), Some(UNBOUNDED)),
            Effect::ApplyKeyword {
                keyword: Spanned { value: Some(keyword), .. }, value, ..
            } => {
                let stacks = content
                    .keywords
                    .get(&keyword.0)
                    .is_some_and(|keyword| keyword.stacks.get() == Some(&true));
                self.add(
                    home,
                    Supplied::Given(&keyword.0),
                    if stacks { Some(UNBOUNDED) } else { value.number() },
                );
            }
            _ => {}
        }
    }

    /// Why the gate stays shut, if it is one that does.
    fn obstacle(&self, effect: &'a Effect, home: &Home, card: Option<&Card>) -> Option<String> {
        match effect {
            Effect::KeywordGate { keyword, min, zone, .. } => {
                let id = keyword.id()?;
                let given = self.most(home, Supplied::Given(id));
                if *zone.get()? == KeywordZone::Hand {
                    let is_absent = given + self.most(home, Supplied::Authored(id)) == 0;
                    return is_absent
                        .then(|| format!("no card in this world has or applies {}", quoted(id)));
                }
                let own = card?
                    .keywords()
                    .values()
                    .find(|own| own.keyword.0 == id)
                    .map_or(0, |own| i64::from(own.value()));
                (own + given < min.number()?)
                    .then(|| format!("this card's {} is at most {}", quoted(id), own + given))
            }
            Effect::ResourceGate { resource, op, value, .. } => {
                let (resource, value) = (*resource.get()?, value.number()?);
                let supplied = |stat| self.most(home, Supplied::Counter(stat));
                let most = match resource {
                    Resource::Hp => STARTING_HP + supplied(Stat::Hp),
                    Resource::Light => supplied(Stat::Light),
                    Resource::Heat => supplied(Stat::Heat),
                    Resource::Brace => supplied(Stat::Brace),
                };
                match op.get()? {
                    Comparison::Lte => (resource == Resource::Hp && value == 0)
                        .then(|| "at 0 HP the run is over".to_owned()),
                    Comparison::Gte => (most < value)
                        .then(|| format!("`{}` is at most {most} in this world", resource.word())),
                }
            }
            _ => None,
        }
    }
}

pub fn check(content: &Content, scripts: &[Script], report: &mut Report) {
    let supply = Supply::of(content, scripts);
    for script in scripts {
        script.effect.walk(&mut |effect, span| {
            if let Some(obstacle) = supply.obstacle(effect, script.home, script.card) {
                report.add(
                    Code::GateNeverOpens,
                    span,
                    format!("this gate can never open: {obstacle}"),
                );
            }
        });
    }
}
