//! The effects that are short ways to say something general, and what each is lowered to.

use doorwalker_engine::content::{
    self as engine, Gauge, Meter, Number, Operator, Quantity, Relation, Selection, Subject,
    Template, Truth, Zone,
};

use super::*;

type Lowered = Option<engine::Effect>;

fn change(meter: Meter, by: Quantity) -> Lowered {
    Some(engine::Effect::Change { counter: Gauge::Meter(meter), by })
}

macro_rules! gains {
    ($($name:ident raises $meter:ident,)+) => {$(
        pub fn $name(ids: &Ids, amount: &Spanned<Points>) -> Lowered {
            change(Meter::$meter, amount.lower(ids)?)
        }
    )+};
}

gains! {
    heal raises Hp,
    gain_energy raises Energy,
    gain_light raises Light,
    gain_heat raises Heat,
    brace raises Brace,
    snatch raises Snatches,
}

fn lose_hp(amount: Quantity) -> Lowered {
    let (least, most) = amount.bounds();
    change(
        Meter::Hp,
        quantity(
            arithmetic(Number::Literal(0), Operator::Subtract, amount.number()),
            -most,
            -least,
        ),
    )
}

pub fn damage(ids: &Ids, amount: &Spanned<Points>) -> Lowered {
    lose_hp(amount.lower(ids)?)
}

/// `base` + `amount` × a count. It runs up to 255, past the range of a field.
fn scaled(
    ids: &Ids,
    base: &Spanned<PointsOrZero>,
    per: &Spanned<Counted>,
    amount: &Spanned<Points>,
) -> Option<Quantity> {
    let counts = match per.get()? {
        Counted::KeywordInHand { keyword } => Truth::Has(Subject::Bound(0), keyword.lower(ids)?),
        Counted::FrozenPlayerCards => Truth::Frozen(Subject::Bound(0)),
    };
    let count = Number::Count(leak(Selection::Filter(&Selection::Zone(Zone::Hand), leak(counts))));
    let more = arithmetic(bounded(amount.lower(ids)?), Operator::Multiply, count);
    Some(quantity(arithmetic(bounded(base.lower(ids)?), Operator::Add, more), 0, u8::MAX.into()))
}

/// A quantity as a part of a larger expression, in which it still cannot fall below 0 (X2).
fn bounded(quantity: Quantity) -> Number {
    arithmetic(quantity.number(), Operator::Max, Number::Literal(0))
}

pub fn scaled_progress(
    ids: &Ids,
    base: &Spanned<PointsOrZero>,
    per: &Spanned<Counted>,
    amount: &Spanned<Points>,
) -> Lowered {
    Some(engine::Effect::DealProgress { base: scaled(ids, base, per, amount)?, bonus: None })
}

pub fn scaled_damage(
    ids: &Ids,
    base: &Spanned<PointsOrZero>,
    per: &Spanned<Counted>,
    amount: &Spanned<Points>,
) -> Lowered {
    lose_hp(scaled(ids, base, per, amount)?)
}

fn create(template: impl Into<Template>, to: Destination) -> Lowered {
    Some(engine::Effect::Create { template: template.into(), to, count: Quantity::Fixed(1) })
}

pub fn gain_card(ids: &Ids, template: &Spanned<PlayerCardRef>) -> Lowered {
    create(template.lower(ids)?, Destination::Discards)
}

pub fn pin_card(ids: &Ids, template: &Spanned<PlayerCardRef>) -> Lowered {
    create(template.lower(ids)?, Destination::DrawTop)
}

pub fn add_hazard(ids: &Ids, template: &Spanned<HazardRef>, on_top: &Spanned<bool>) -> Lowered {
    create(
        template.lower(ids)?,
        if *on_top.get()? { Destination::WorldTop } else { Destination::WorldShuffled },
    )
}

fn gate(ids: &Ids, test: Truth, then: &Spanned<Nested<Effect>>) -> Lowered {
    Some(engine::Effect::If { test: leak(test), then: then.lower(ids)?, otherwise: None })
}

pub fn keyword_gate(
    ids: &Ids,
    keyword: &Spanned<KeywordRef>,
    min: &Spanned<Points>,
    zone: &Spanned<KeywordZone>,
    then: &Spanned<Nested<Effect>>,
) -> Lowered {
    let keyword = keyword.lower(ids)?;
    let sum = match zone.get()? {
        KeywordZone::Hand => Number::Sum(
            &Selection::Zone(Zone::Hand),
            leak(Number::Value(Subject::Bound(0), keyword)),
        ),
        KeywordZone::Itself => Number::Value(Subject::Itself, keyword),
    };
    gate(ids, comparison(sum, Relation::AtLeast, min.lower(ids)?.number()), then)
}

pub fn resource_gate(
    ids: &Ids,
    resource: &Spanned<Resource>,
    op: &Spanned<Comparison>,
    value: &Spanned<PointsOrZero>,
    then: &Spanned<Nested<Effect>>,
) -> Lowered {
    let meter = Number::Gauge(Gauge::Meter(Meter::from(*resource.get()?)));
    gate(ids, comparison(meter, Relation::from(*op.get()?), value.lower(ids)?.number()), then)
}

pub fn named(ids: &Ids, effect: &Spanned<EffectRef>) -> Lowered {
    ids.named_effect(effect.id()?)
}
