//! An author's wording, in which `{expression}` is a live number and `{{` a brace.

use doorwalker_engine::content::Phrase;

use super::Checker;
use crate::diagnostic::Code;
use crate::shape::{ValueType, leak, leak_list, leak_text};

impl Checker<'_> {
    pub(super) fn prose(&mut self) -> Option<&'static [Phrase]> {
        let text = &self.expression.text;
        let (mut phrases, mut words, mut at) = (Vec::new(), String::new(), 0);
        let mut finish = |words: &mut String, live: Option<Option<Phrase>>| {
            phrases.extend(
                (!words.is_empty()).then(|| Some(Phrase::Words(leak_text(&std::mem::take(words))))),
            );
            phrases.extend(live);
        };
        while let Some(brace) = text[at..].find(['{', '}']).map(|found| at + found) {
            words += &text[at..brace];
            let sign = &text[brace..=brace];
            if text[brace + 1..].starts_with(sign) {
                words += sign;
                at = brace + 2;
                continue;
            }
            let Some(end) = closing_brace(text, brace) else {
                let span = self.expression.span_of(brace..brace + 1);
                self.error(Code::ExpressionSyntax, span, format!("this `{sign}` has no partner"))
                    .help(format!(
                        "a live number is written `{{energy}}`, and a brace itself `{sign}{sign}`"
                    ));
                return None;
            };
            if text[brace + 1..end].trim().is_empty() {
                let span = self.expression.span_of(brace..end + 1);
                self.error(Code::ExpressionSyntax, span, "these braces hold no expression")
                    .help("a live number is written `{energy}`, and the braces themselves `{{}}`");
                return None;
            }
            let number =
                self.source(brace + 1..end, ValueType::Number).and_then(|meaning| meaning.number());
            finish(&mut words, Some(number.map(|number| Phrase::Live(leak(number)))));
            at = end + 1;
        }
        finish(&mut (words + &text[at..]), None);
        phrases.into_iter().collect::<Option<Vec<_>>>().map(leak_list)
    }
}

fn closing_brace(text: &str, open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, sign) in text[open..].match_indices(['{', '}']) {
        depth = if sign == "{" { depth + 1 } else { depth.checked_sub(1)? };
        if depth == 0 {
            return Some(open + at);
        }
    }
    None
}
