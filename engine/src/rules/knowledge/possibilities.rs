//! The runs that could be the real one, for all that the player knows.

use super::View;
use crate::content::Template;
use crate::rules::keywords::shows_in_the_dark;
use crate::rules::secrets::{Die, Face, landed};
use crate::rules::state::Mark;
use crate::rules::{CardId, Rng, Run, Sink};

/// Two runs that differ only in what is hidden give the same samples.
#[derive(Clone)]
pub struct Possibilities {
    run: Run,
    /// The hazards that could be any of several: the concealed ones in hand, with the templates that would look
    /// the same, and then any in the world pile whose applied keywords set them apart.
    masked: Vec<(CardId, Vec<Template>)>,
    /// The world pile's cards that could be in their place.
    others: Vec<CardId>,
    /// The templates of both, sorted.
    templates: Vec<Template>,
}

impl View<'_> {
    pub fn possibilities(self) -> Possibilities {
        let mut run = self.run.clone();
        let cards = &run.cards;
        for pile in [&mut run.draw_pile, &mut run.world_pile] {
            // Applied keywords come first, so that the places of their cards do not depend on what is concealed.
            let key = |&card: &CardId| {
                let applied = cards.applied.on(card).map(|held| (held.keyword, held.value));
                (Vec::from_iter(applied), cards[card].template, card)
            };
            pile.loosen_unknown().sort_by_cached_key(key);
        }
        let [_, unknown, _] = run.world_pile.as_known();
        let is_marked = |card: &CardId| cards[*card].marks.has(Mark::HasApplied);
        let held = run.concealed().map(|place| run.hand.card(place));
        let marked = unknown.iter().copied().filter(|card| run.marked_unseen && is_marked(card));
        let masked: Vec<_> = held.chain(marked).collect();
        let others: Vec<_> =
            unknown.iter().copied().filter(|card| !masked.is_empty() && !is_marked(card)).collect();
        let mut templates: Vec<_> =
            masked.iter().chain(&others).map(|&card| cards[card].template).collect();
        templates.sort_unstable();
        let with_likes = |card: CardId| {
            let piled = unknown.contains(&card);
            let alike = |&other: &Template| piled || run.look_alike(cards[card].template, other);
            (card, templates.iter().copied().filter(alike).collect())
        };
        let masked = masked.into_iter().map(with_likes).collect();
        Possibilities { run, masked, others, templates }
    }
}

impl Possibilities {
    /// One of them, at random.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> Run {
        self.deal(rng, &mut ())
    }

    /// One of them, by dice that a sink may load.
    #[inline]
    pub(super) fn deal(&self, rng: &mut Rng, sink: &mut impl Sink) -> Run {
        let mut run = self.run.clone();
        run.rng = Rng(rng.next_u64());
        if !self.masked.is_empty() {
            self.redeal_masked(&mut run, rng, sink);
        }
        run
    }

    fn redeal_masked(&self, run: &mut Run, rng: &mut Rng, sink: &mut impl Sink) {
        let concealed = run.concealed();
        let mut templates = self.templates.clone();
        for (card, likes) in &self.masked {
            let alike = || (0..templates.len()).filter(|&index| likes.contains(&templates[index]));
            let die =
                || Die::shuffled(alike().map(|index| Face::new(templates[index], &run.standing)));
            let sides = alike().count();
            let side = landed(sink, rng.below(sides), sides, die);
            let index = alike().nth(side).expect("a card's own template is alike");
            run.recast(*card, templates.remove(index));
        }
        for (&card, template) in self.others.iter().zip(templates) {
            run.recast(card, template);
        }
        concealed.for_each(|place| run.remark(place));
        run.unsettled = self.run.unsettled;
    }
}

impl Run {
    /// Whether two hazards look the same while concealed (A5).
    fn look_alike(&self, one: Template, other: Template) -> bool {
        let discardable =
            |card| matches!(card, Template::Hazard(hazard) if self.tables[hazard].discardable);
        let shown = |card| {
            let keywords = self.standing.printed(card).keywords.iter();
            keywords.filter(|value| shows_in_the_dark(value.keyword, self.tables))
        };
        discardable(one) == discardable(other) && shown(one).eq(shown(other))
    }
}
