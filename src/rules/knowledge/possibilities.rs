//! The runs that could be the real one, for all that the player knows.

use super::View;
use crate::content::{KeywordId, Template};
use crate::rules::state::{Instance, Mark};
use crate::rules::{CardId, Rng, Run};

/// Two runs that differ only in what is hidden give the same samples.
#[derive(Clone)]
pub struct Possibilities {
    run: Run,
    /// The concealed hazards in hand, then the world pile's cards that could be in their place.
    unseen: Vec<CardId>,
    /// The templates of `unseen`, sorted.
    templates: Vec<Template>,
}

impl View<'_> {
    pub fn possibilities(self) -> Possibilities {
        let mut run = self.run.clone();
        let cards = &run.cards;
        for pile in [&mut run.draw_pile, &mut run.world_pile] {
            // Cards with applied keywords go first, so that their places do not depend on what is concealed.
            let key = |&card: &CardId| {
                (
                    !cards[card].marks.has(Mark::HasApplied),
                    cards[card].template,
                    *cards.applied(card),
                )
            };
            pile.loosen_unknown().sort_unstable_by_key(key);
        }
        let mut unseen: Vec<_> = run.concealed().map(|place| run.hand.card(place)).collect();
        if !unseen.is_empty() {
            let [_, unknown, _] = run.world_pile.as_known();
            unseen.extend(
                unknown.iter().filter(|&&card| !run.cards[card].marks.has(Mark::HasApplied)),
            );
        }
        let mut templates: Vec<_> = unseen.iter().map(|&card| run.cards[card].template).collect();
        templates.sort_unstable();
        Possibilities { run, unseen, templates }
    }
}

impl Possibilities {
    /// One of them, at random.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> Run {
        let mut run = self.run.clone();
        run.rng = Rng(rng.next_u64());
        if !self.unseen.is_empty() {
            self.redeal_concealed(&mut run, rng);
        }
        run
    }

    fn redeal_concealed(&self, run: &mut Run, rng: &mut Rng) {
        let concealed = run.concealed();
        let (in_hand, in_pile) = self.unseen.split_at(concealed.size().into());
        let mut templates = self.templates.clone();
        for &card in in_hand {
            let shown = outline(run.cards[card].template);
            let alike = || (0..templates.len()).filter(|&index| outline(templates[index]) == shown);
            let index =
                alike().nth(rng.below(alike().count())).expect("a card's own template is alike");
            run.recast(card, templates.remove(index));
        }
        for (&card, template) in in_pile.iter().zip(templates) {
            run.recast(card, template);
        }
        concealed.for_each(|place| run.remark(place));
    }
}

/// What shows of a concealed hazard: its printed Concealed value, and whether it can be discarded.
fn outline(template: Template) -> (Option<u8>, bool) {
    let concealed = template.keywords().iter().find(|value| value.keyword == KeywordId::Concealed);
    (
        concealed.map(|value| value.value),
        matches!(template, Template::Hazard(hazard) if hazard.def().discardable),
    )
}

impl Run {
    /// Gives a hazard another template, keeping its place, progress and applied keywords.
    fn recast(&mut self, card: CardId, template: Template) {
        let Instance { arrived, progress, .. } = self.cards[card];
        self.cards[card] = Instance { arrived, progress, ..self.modifiers.instance(template) };
        let applied =
            KeywordId::all().iter().zip(*self.cards.applied(card)).filter(|&(_, value)| value > 0);
        applied.for_each(|(&keyword, value)| self.set_applied(card, keyword, value));
    }
}
