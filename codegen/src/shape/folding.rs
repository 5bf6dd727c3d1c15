//! Builds the engine's expression trees, with constants folded and in one order.

use doorwalker_engine::content::{Number, Operator, Quantity, Relation, Truth};

use super::leak;

/// A number held between two bounds (X2).
pub fn quantity(number: Number, least: i16, most: i16) -> Quantity {
    match number {
        Number::Literal(value) => Quantity::Fixed(value.clamp(least.into(), most.into()) as i16),
        _ => Quantity::Computed(leak(number), least, most),
    }
}

pub fn arithmetic(left: Number, operator: Operator, right: Number) -> Number {
    use {Number::Literal, Operator::*};
    match (left, operator, right) {
        (Literal(left), _, Literal(right)) => Literal(operator.apply(left, right)),
        (only, Add | Subtract, Literal(0)) | (Literal(0), Add, only) => only,
        (only, Multiply | Divide, Literal(1)) | (Literal(1), Multiply, only) => only,
        // One order, so that cards which differ only in it are alike (C4).
        (_, Add | Multiply | Min | Max, Literal(_)) => {
            Number::Arithmetic(leak(right), operator, leak(left))
        }
        _ => Number::Arithmetic(leak(left), operator, leak(right)),
    }
}

/// A constant goes on the right, and a strict comparison with one becomes a loose one.
pub fn comparison(left: Number, relation: Relation, right: Number) -> Truth {
    use {Number::Literal, Relation::*};
    match (left, relation, right) {
        (Literal(_), _, _) if !matches!(right, Literal(_)) => {
            let mirrored = match relation {
                Less => Greater,
                AtMost => AtLeast,
                AtLeast => AtMost,
                Greater => Less,
                Equal | Unequal => relation,
            };
            comparison(right, mirrored, left)
        }
        (_, Less, Literal(bound)) if bound > i32::MIN => {
            comparison(left, AtMost, Literal(bound - 1))
        }
        (_, Greater, Literal(bound)) if bound < i32::MAX => {
            comparison(left, AtLeast, Literal(bound + 1))
        }
        _ => Truth::Compare(leak(left), relation, leak(right)),
    }
}

pub fn not(truth: Truth) -> Truth {
    match truth {
        Truth::Literal(value) => Truth::Literal(!value),
        Truth::Not(inner) => *inner,
        Truth::Compare(left, relation, right) => comparison(*left, relation.negated(), *right),
        _ => Truth::Not(leak(truth)),
    }
}

/// `&&` if `both`, and otherwise `||`.
pub fn connect(left: Truth, both: bool, right: Truth) -> Truth {
    match (left, right) {
        (Truth::Literal(value), other) | (other, Truth::Literal(value)) => {
            if value == both {
                other
            } else {
                Truth::Literal(value)
            }
        }
        _ if both => Truth::And(leak(left), leak(right)),
        _ => Truth::Or(leak(left), leak(right)),
    }
}
