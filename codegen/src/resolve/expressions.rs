//! Checks every expression, now that each name in it can be looked up.

use std::sync::Arc;

use doorwalker_engine::content::{CounterRef, KeywordRef, Template};

use super::Content;
use super::references::Resolver;
use crate::diagnostic::{Code, Report, quoted, suggest};
use crate::expression::{self, Names};
use crate::parallel::Forking;
use crate::read::Use;
use crate::shape::{Ids, Target};
use crate::source::Span;

pub fn check(content: &Content, ids: &Ids, report: &mut Report) {
    let mut by_text: Vec<_> = content.notes.expressions.iter().map(Arc::as_ref).collect();
    by_text.sort_by_key(|expression| &expression.text);
    // Two threads take the texts in turn, each with all the places where it is written.
    let check_half = |first: usize, report: &mut Report| {
        let texts = by_text.chunk_by(|one, next| one.text == next.text).skip(first).step_by(2);
        let resolver = Resolver::new(content, report);
        let mut names = Lookup { content, ids, resolver, uses: Vec::new() };
        expression::check(texts.flatten().copied(), &mut names);
        names.uses
    };
    let (mut uses, more) =
        report.side_by_side(|report| check_half(0, report), |report| check_half(1, report));
    uses.extend(more);
    content.notes.uses_in_expressions.get_or_init(|| uses);
}

struct Lookup<'a> {
    content: &'a Content,
    ids: &'a Ids<'a>,
    resolver: Resolver<'a>,
    uses: Vec<Use>,
}

impl Lookup<'_> {
    /// The id that a name stands for, if it may be used there. `found` is the id that has it as its Rust name.
    fn id(
        &mut self,
        target: Target,
        name: &str,
        found: Option<&str>,
        span: Span,
    ) -> Option<String> {
        let used = Use { target, id: found.unwrap_or(name).to_owned(), span };
        if found.is_none() {
            self.resolver.report_unknown_name(&used);
            return None;
        }
        let id = self.resolver.check(&used).then(|| used.id.clone());
        self.uses.push(used);
        id
    }
}

impl Names for Lookup<'_> {
    fn report(&mut self) -> &mut Report {
        self.resolver.report
    }

    fn keyword(&mut self, name: &str, span: Span) -> Option<KeywordRef> {
        let id =
            self.id(Target::Keyword, name, self.content.keywords.with_rust_name(name), span)?;
        self.ids.find(&id)
    }

    fn card(&mut self, name: &str, span: Span) -> Option<Template> {
        let id = self.id(Target::Card, name, self.content.cards.with_rust_name(name), span)?;
        self.ids.template(&id)
    }

    fn counter(&mut self, name: &str, span: Span, others: &[&str]) -> Option<CounterRef> {
        let counters = &self.content.counters;
        if counters.find(name).is_some() {
            let id = self.id(Target::Gauge, name, Some(name), span)?;
            return self.ids.find(&id);
        }
        let home = self.resolver.home(span);
        let is_visible = |other: &&crate::source::Home| crate::source::sees(&home, other);
        if !counters.gaps().iter().any(|gap| is_visible(&gap)) {
            let declared = counters
                .entries
                .iter()
                .filter(|entry| is_visible(&&entry.home))
                .map(|entry| &*entry.id);
            let known =
                self.resolver.report.may_suggest().then(|| others.iter().copied().chain(declared));
            let meant = known.and_then(|known| suggest::closest(name, known));
            self.resolver
                .report
                .add(Code::UnknownName, span, format!("unknown name {}", quoted(name)))
                .suggest(meant);
        }
        None
    }

    fn has_counter(&self, name: &str, span: Span) -> bool {
        let home = &self.resolver.report.sources.of(span).home;
        self.content
            .counters
            .find(name)
            .is_some_and(|entry| entry.home.is_none() || entry.home == *home)
    }

    fn nouns_of(&self, name: &str) -> Vec<&'static str> {
        let Content { keywords, cards, .. } = self.content;
        let keyword = keywords.with_rust_name(name).map(|_| "keyword");
        keyword.into_iter().chain(cards.with_rust_name(name).map(|_| "card")).collect()
    }
}
