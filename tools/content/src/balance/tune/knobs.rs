//! Which numbers tuning may change, and how far.

use std::ops::RangeInclusive;

use anyhow::Result;
use doorwalker_codegen::Compilation;
use doorwalker_engine::content::{Tables, WorldRef};

use crate::balance::numbers::{Draft, Number};

/// These give a rule its shape, where the others give it its strength.
const SHAPING: [&str; 4] = ["offeredCount", "chooseCount", "min", "max"];

pub struct Knob {
    pub number: Number,
    /// The step, 1 or -1, that is likely to make the world harder.
    harder: i32,
}

impl Knob {
    /// A change is of `reach` at most, or a quarter of a larger number, and switches nothing off.
    /// It goes only the way that makes sense, since a bot's luck could favour either.
    pub fn values(&self, harder: bool, reach: i32) -> RangeInclusive<i32> {
        let written = self.number.value;
        let reach = (written.abs() / 4).max(reach);
        let (low, high) = match written {
            ..0 => (written - reach, (written + reach).min(-1)),
            0 => (0, reach),
            1.. => ((written - reach).max(1), written + reach),
        };
        if self.step(harder) > 0 { written..=high } else { low..=written }
    }

    pub fn step(&self, harder: bool) -> i32 {
        if harder { self.harder } else { -self.harder }
    }
}

/// The numbers written in the world's own cards and acts.
pub fn of(
    draft: &mut Draft,
    compilation: &Compilation,
    tables: &Tables,
    world: WorldRef,
) -> Result<Vec<Knob>> {
    let is_own = |id: &String| {
        tables.find_template(id).is_some_and(|card| card.world(tables) == Some(world))
    };
    let mut knobs = Vec::new();
    for number in draft.of_world(tables, world)? {
        // A second Walker would be another game.
        if number.counts.as_ref().is_none_or(is_own) {
            knobs.push(Knob { number, harder: 1 });
        }
    }
    for card in tables.templates_of(Some(world)) {
        knobs.extend(draft.of_card(compilation, tables, card)?.into_iter().map(|number| {
            let is_a_price = number.path == ["energyCost"];
            let is_a_burden = card.is_hazard() && number.path[0] != "onCleared";
            Knob { number, harder: if is_a_price || is_a_burden { 1 } else { -1 } }
        }));
    }
    knobs.retain(|Knob { number, .. }| {
        number.is_written()
            && !SHAPING.iter().any(|field| number.path.last().is_some_and(|last| last == field))
    });
    Ok(knobs)
}
