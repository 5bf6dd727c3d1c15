//! Actions as one short line of text, such as `p0 c1 d3 e`.

use std::fmt;
use std::str::FromStr;

use crate::rules::Action;

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Script(pub Vec<Action>);

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, action)| {
            out.write_str(if index == 0 { "" } else { " " })?;
            match action {
                Action::Play(place) => write!(out, "p{place}"),
                Action::Discard(place) => write!(out, "d{place}"),
                Action::Choose(index) => write!(out, "c{index}"),
                Action::EndTurn => out.write_str("e"),
                Action::Done => out.write_str("x"),
            }
        })
    }
}

fn action(word: &str) -> Option<Action> {
    match word.split_at_checked(1)? {
        ("p", place) => place.parse().ok().map(Action::Play),
        ("d", place) => place.parse().ok().map(Action::Discard),
        ("c", index) => index.parse().ok().map(Action::Choose),
        ("e", "") => Some(Action::EndTurn),
        ("x", "") => Some(Action::Done),
        _ => None,
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let actions = text.split_whitespace().zip(1..).map(|(word, number): (_, usize)| {
            action(word)
                .ok_or_else(|| format!("action {number} is `{word:.20}`, not pN, dN, cN, e or x"))
        });
        actions.collect::<Result<_, _>>().map(Self)
    }
}
