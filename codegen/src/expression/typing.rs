//! Gives each form of the syntax tree its type and its meaning. Constants are folded, so that `"1 + 1"` is `2`.
//!
//! A function here that returns nothing has reported why. Both sides of an operator are checked before either is used,
//! so that two mistakes show in one run.

use doorwalker_engine::content::{Gauge, Number, Operator, Relation, Selection, Subject, Truth};
use syn::{BinOp, Expr, Lit, Stmt, UnOp};

use super::{Checker, names};
use crate::diagnostic::{Code, quoted, suggest};
use crate::shape::{Meaning, Trait, ValueType, arithmetic, comparison, connect, leak, not};

impl Checker<'_> {
    pub(super) fn expect(&mut self, tree: &Expr, wanted: ValueType) -> Option<Meaning> {
        let earlier = self.traits.len();
        let found = self.infer(tree, Some(wanted))?;
        let mut rolls = self.traits[earlier..].iter().filter(|(found, _)| *found == Trait::Roll);
        if let (ValueType::Truth, Some(&(_, span))) = (wanted, rolls.next()) {
            let help = "a `Chance` effect rolls for a branch, and an `Each` can test the cards that were rolled";
            self.error(Code::HiddenInPlainSight, span, "a test cannot roll").help(help);
            return None;
        }
        self.convert(tree, found, wanted)
    }

    pub(super) fn convert(
        &mut self,
        tree: &Expr,
        found: Meaning,
        wanted: ValueType,
    ) -> Option<Meaning> {
        use ValueType::*;
        self.note_part(tree, found);
        let help = match (found, found.value_type(), wanted) {
            (Meaning::Card(card), _, Cards) => return Some(Meaning::Cards(Selection::One(card))),
            (_, found_type, _) if found_type == wanted => return Some(found),
            (_, Cards, Number) => {
                "count them with `.count()`, or add something up with `.sum(|c| …)`"
            }
            (_, Cards, Truth) => "ask whether there are any with `.any()`",
            (_, Cards, Card) => {
                "an `Each` effect takes them one at a time, as `it`; so do `.filter(|c| …)` and `.sum(|c| …)`"
            }
            (_, Number, Truth) if self.follows_not(tree) => {
                "`!` takes only what comes next: write `!(a > b)`, or `== 0`"
            }
            (_, Number, Truth) => "compare it, such as with `> 0`",
            (_, Truth, Number) => "write `if … { 1 } else { 0 }`",
            (_, Card, Number) => "read a number of it: `.cost`, `.progress` or `.value(Keyword)`",
            (_, Card, Truth) => "ask something of it, such as `.has(Keyword)` or `.is_hazard`",
            _ => "cards begin with `self`, `it` or a zone, such as `hand.hazards()`",
        };
        let message = format!("expected {}, found {}", wanted.noun(), found.value_type().noun());
        self.error(Code::ExpressionType, self.span(tree), message).help(help);
        None
    }

    fn follows_not(&self, tree: &Expr) -> bool {
        let start = self.offset + syn::spanned::Spanned::span(tree).byte_range().start;
        self.expression.text[..start].trim_end().ends_with('!')
    }

    pub(super) fn number(&mut self, tree: &Expr) -> Option<Number> {
        self.expect(tree, ValueType::Number)?.number()
    }

    pub(super) fn truth(&mut self, tree: &Expr) -> Option<Truth> {
        self.expect(tree, ValueType::Truth)?.truth()
    }

    pub(super) fn card(&mut self, tree: &Expr) -> Option<Subject> {
        self.expect(tree, ValueType::Card)?.card()
    }

    /// `wanted` only steers messages, and the branches of an `if`.
    pub(super) fn infer(&mut self, tree: &Expr, wanted: Option<ValueType>) -> Option<Meaning> {
        match tree {
            Expr::Paren(inner) => self.infer(&inner.expr, wanted),
            Expr::Block(block) if block.label.is_none() => {
                let inner = self.only_expression(&block.block)?;
                self.infer(inner, wanted)
            }
            Expr::Lit(literal) => self.literal(&literal.lit),
            Expr::Path(path) => match path.path.get_ident().filter(|_| path.qself.is_none()) {
                Some(name) => self.name(name, wanted),
                None => self.refuse(tree, "a name has no `::`", "write the last part alone"),
            },
            Expr::Unary(unary) => match unary.op {
                UnOp::Neg(_) => Some(Meaning::Number(arithmetic(
                    Number::Literal(0),
                    Operator::Subtract,
                    self.number(&unary.expr)?,
                ))),
                UnOp::Not(_) => Some(Meaning::Truth(not(self.truth(&unary.expr)?))),
                _ => self.refuse(&unary.op, "this needs a number on each side", "remove it"),
            },
            Expr::Binary(binary) => self.binary(binary),
            Expr::If(choice) => self.choice(choice, wanted),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) if call.turbofish.is_none() => {
                let arguments: Vec<_> = call.args.iter().collect();
                self.member(&call.receiver, &call.method, Some(&arguments))
            }
            Expr::Field(syn::ExprField { base, member: syn::Member::Named(name), .. }) => {
                self.member(base, name, None)
            }
            Expr::Assign(assignment) => self.refuse(
                &assignment.eq_token,
                "an expression cannot assign",
                "to compare, write `==`",
            ),
            Expr::Index(_) => {
                self.refuse(tree, "cards cannot be indexed", "write `.first(1)` or `.last(1)`")
            }
            _ => self.refuse(
                tree,
                "this is Rust, but not the part of it that content may use",
                Code::ExpressionSyntax.fix(),
            ),
        }
    }

    fn literal(&mut self, literal: &Lit) -> Option<Meaning> {
        match literal {
            Lit::Bool(truth) => Some(Meaning::Truth(Truth::Literal(truth.value))),
            Lit::Int(number) if !number.suffix().is_empty() => self.refuse(
                literal,
                "a number cannot run into a name",
                "to multiply, write `*` between them",
            ),
            Lit::Int(number) => match number.base10_parse() {
                Ok(value) => Some(Meaning::Number(Number::Literal(value))),
                Err(_) => self.refuse(
                    literal,
                    format!("a number is at most {}", i32::MAX),
                    "write a smaller one",
                ),
            },
            _ => self.refuse(literal, "numbers are whole", "for half of something, write `/ 2`"),
        }
    }

    fn name(&mut self, ident: &syn::Ident, wanted: Option<ValueType>) -> Option<Meaning> {
        let (name, span) = (ident.to_string(), self.span(ident));
        if let Some(depth) = self.bound.iter().rposition(|bound| *bound == name) {
            return Some(Meaning::Card(Subject::Bound(depth as u8)));
        }
        if let Some((known, meaning, binding)) =
            names::built_in().find(|(known, ..)| *known == name)
            && !(names::YIELDING.contains(&known) && self.names.has_counter(known, span))
        {
            self.traits.extend(binding.map(|binding| (binding, span)));
            return Some(meaning);
        }
        if let Some(&noun) = self.names.nouns_of(&name).first() {
            let expected = wanted.map_or("a value", ValueType::noun);
            let help = match noun {
                "keyword" => format!(
                    "ask a card for it: `it.value({name})`, `it.has({name})` or `hand.with({name})`"
                ),
                _ => format!(
                    "find its copies with `hand.named({name})`, or test a card with `it.is({name})`"
                ),
            };
            self.error(
                Code::ExpressionType,
                span,
                format!("expected {expected}, found the name of a {noun}"),
            )
            .help(help);
            return None;
        }
        let known = names::built_in().map(|(name, ..)| name).chain(["true", "false"]);
        let others: Vec<_> = self
            .bound
            .iter()
            .map(String::as_str)
            .filter(|name| !name.is_empty())
            .chain(known)
            .collect();
        let counter = self.names.counter(&name, span, &others)?;
        Some(Meaning::Number(Number::Gauge(Gauge::Counter(counter))))
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Option<Meaning> {
        let (left, right) = (&*binary.left, &*binary.right);
        let mut calculate = |operator| {
            let (left, right) = (self.number(left), self.number(right));
            Some(Meaning::Number(arithmetic(left?, operator, right?)))
        };
        let relation = match binary.op {
            BinOp::Add(_) => return calculate(Operator::Add),
            BinOp::Sub(_) => return calculate(Operator::Subtract),
            BinOp::Mul(_) => return calculate(Operator::Multiply),
            BinOp::Div(_) => return calculate(Operator::Divide),
            BinOp::Rem(_) => return calculate(Operator::Remainder),
            BinOp::And(_) | BinOp::Or(_) => {
                let (left, right) = (self.truth(left), self.truth(right));
                return Some(Meaning::Truth(connect(
                    left?,
                    matches!(binary.op, BinOp::And(_)),
                    right?,
                )));
            }
            BinOp::Lt(_) => Relation::Less,
            BinOp::Le(_) => Relation::AtMost,
            BinOp::Eq(_) => Relation::Equal,
            BinOp::Ne(_) => Relation::Unequal,
            BinOp::Ge(_) => Relation::AtLeast,
            BinOp::Gt(_) => Relation::Greater,
            BinOp::BitAnd(_) | BinOp::BitOr(_) => {
                let sign = if matches!(binary.op, BinOp::BitAnd(_)) { "&" } else { "|" };
                let message = format!("there is no operator `{sign}`");
                self.error(Code::ExpressionSyntax, self.span(&binary.op), message)
                    .suggest(Some(&*sign.repeat(2)));
                return None;
            }
            _ => {
                let help = "the operators are + - * / %, comparisons, &&, || and !; a `Change` effect changes a counter";
                return self.refuse(&binary.op, "there is no such operator", help);
            }
        };
        self.compare(left, relation, right).map(Meaning::Truth)
    }

    fn compare(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Option<Truth> {
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let Some(first) = self.infer(left, Some(ValueType::Number)) else {
            self.infer(right, Some(ValueType::Number));
            return None;
        };
        let first = match first {
            Meaning::Truth(first) if is_equality => {
                let second = self.truth(right)?;
                let same = match second {
                    Truth::Literal(value) => {
                        if value {
                            first
                        } else {
                            not(first)
                        }
                    }
                    _ => Truth::If(leak(first), leak(second), leak(not(second))),
                };
                return Some(if relation == Relation::Equal { same } else { not(same) });
            }
            Meaning::Card(first) if is_equality => {
                let same = Truth::Same(first, self.card(right)?);
                return Some(if relation == Relation::Equal { same } else { not(same) });
            }
            first => self.convert(left, first, ValueType::Number)?.number()?,
        };
        Some(match (first, self.number(right)?) {
            (Number::Literal(first), Number::Literal(second)) => {
                Truth::Literal(relation.holds(first, second))
            }
            (first, second) => comparison(first, relation, second),
        })
    }

    fn choice(&mut self, choice: &syn::ExprIf, wanted: Option<ValueType>) -> Option<Meaning> {
        let Some((_, otherwise)) = &choice.else_branch else {
            return self.refuse(
                &choice.if_token,
                "this `if` has no `else`",
                "add one, such as `else { 0 }`",
            );
        };
        let test = self.truth(&choice.cond);
        let then = self.only_expression(&choice.then_branch)?;
        let first = self.infer(then, wanted);
        let otherwise = match &**otherwise {
            Expr::Block(block) => self.only_expression(&block.block)?,
            chained => chained,
        };
        let second = self.infer(otherwise, wanted.or(first.map(Meaning::value_type)));
        let (first, second) = (first?, second?);
        let common = match (first.value_type(), second.value_type()) {
            (ValueType::Card, ValueType::Cards) => ValueType::Cards,
            (one, other) if one == other => one,
            (one, other) => wanted.filter(|&wanted| wanted == other).unwrap_or(one),
        };
        let (first, second) =
            (self.convert(then, first, common)?, self.convert(otherwise, second, common)?);
        let test = match test? {
            Truth::Literal(value) => return Some(if value { first } else { second }),
            test => leak(test),
        };
        Some(match common {
            ValueType::Number => {
                Meaning::Number(Number::If(test, leak(first.number()?), leak(second.number()?)))
            }
            ValueType::Truth => {
                Meaning::Truth(Truth::If(test, leak(first.truth()?), leak(second.truth()?)))
            }
            ValueType::Card => {
                Meaning::Card(Subject::If(test, leak(first.card()?), leak(second.card()?)))
            }
            ValueType::Cards => {
                Meaning::Cards(Selection::If(test, leak(first.cards()?), leak(second.cards()?)))
            }
        })
    }

    fn only_expression<'t>(&mut self, block: &'t syn::Block) -> Option<&'t Expr> {
        match &block.stmts[..] {
            [Stmt::Expr(inner, None)] => Some(inner),
            _ => self.refuse(
                block,
                "braces hold one expression",
                "write it with no `;` and no `let`",
            ),
        }
    }

    fn call(&mut self, call: &syn::ExprCall) -> Option<Meaning> {
        let name = if let Expr::Path(path) = &*call.func { path.path.get_ident() } else { None };
        let operator = match name.map(ToString::to_string).as_deref() {
            Some("min") => Some(Operator::Min),
            Some("max") => Some(Operator::Max),
            Some("roll") => {
                self.note_roll(&call.func)?;
                None
            }
            Some(other) => {
                let message = format!("unknown function {}", quoted(other));
                self.error(Code::UnknownName, self.span(&call.func), message)
                    .help("the functions are `min`, `max` and `roll`; the rest follow a dot, as in `hand.count()`")
                    .suggest(suggest::closest(other, ["min", "max", "roll"]));
                return None;
            }
            None => {
                return self.refuse(
                    &call.func,
                    "this is not a function",
                    "put an operator before the `(`",
                );
            }
        };
        let [left, right] = call.args.iter().collect::<Vec<_>>()[..] else {
            self.error(Code::ExpressionType, self.span(call), "this takes two numbers")
                .help(format!("write them as `{}(a, b)`", name?));
            return None;
        };
        let (left, right) = (self.number(left), self.number(right));
        Some(Meaning::Number(match operator {
            Some(operator) => arithmetic(left?, operator, right?),
            None => Number::Roll(leak(left?), leak(right?)),
        }))
    }
}
