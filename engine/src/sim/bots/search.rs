//! Monte Carlo tree search over reshuffled hidden cards, with the greedy bot playing each line out.

use super::{Appraisal, greedy};
use crate::content::Template;
use crate::rules::{Action, Ask, Meter, Pick, Possibilities, Rng, Run, View};

/// Actions that all the playouts of one decision may take together.
const BUDGET: u32 = 8_000;
/// A playout that goes on this long is as good as lost.
const PLAYOUT_LIMIT: usize = 300;
/// Playouts through a node before it gets children of its own.
const RIPE: u32 = 24;
/// If the favourite wins this many playouts and loses none, there is nothing to gain.
const SURE: u32 = 24;
const EXPLORATION: f32 = 0.35;
/// Another choice must beat the favourite by this much over the root of its playouts, or the gain is likely noise.
const DOUBT: f32 = 0.7;

/// What an action does, whichever copy of a card it names and wherever that lies.
#[derive(Clone, Copy, PartialEq)]
struct Meaning {
    action: Action,
    template: Option<Template>,
    /// What tells two copies apart.
    state: [u8; 3],
}

impl Meaning {
    fn of(view: View, action: Action) -> Self {
        let plain = |action, template| Self { action, template, state: [0; 3] };
        let held = |place, action| {
            let card = view.card(place);
            // Concealed hazards are told apart by their places.
            let state = card.map(|card| {
                [
                    card.progress(),
                    card.cost().unwrap_or(card.frozen()),
                    card.concealed().map_or(0, |_| place),
                ]
            });
            Self {
                action,
                template: card.and_then(|card| card.template()),
                state: state.unwrap_or_default(),
            }
        };
        match (action, view.question().map(|question| &question.ask)) {
            (Action::Play(place), _) => held(place, Action::Play(0)),
            (Action::Discard(place), _) => held(place, Action::Discard(0)),
            (Action::Choose(index), Some(Ask::Cards { pick: Pick::Recall, .. })) => plain(
                Action::Choose(0),
                view.discards().nth(index.into()).and_then(|card| card.template),
            ),
            (Action::Choose(index), Some(Ask::Boon { offer, .. })) => {
                plain(Action::Choose(0), Some(offer[usize::from(index)].into()))
            }
            (Action::Choose(place), Some(Ask::Target(_) | Ask::Cards { .. })) => {
                held(place, Action::Choose(0))
            }
            _ => plain(action, None),
        }
    }
}

#[derive(Default)]
struct Node {
    playouts: u32,
    total: f32,
    children: Vec<(Meaning, usize)>,
}

impl Node {
    fn mean(&self) -> f32 {
        self.total / self.playouts.max(1) as f32
    }

    fn root_of_playouts(&self) -> f32 {
        (self.playouts.max(1) as f32).sqrt()
    }
}

/// One decision being thought about. It can be advanced a little at a time, so that a hint never stalls a frame.
pub struct Search {
    possibilities: Possibilities,
    seed: u64,
    /// The distinct actions, the favourite first. Each has the node of the same index.
    choices: Vec<Action>,
    /// The answers meant to follow the favourite.
    sequel: Vec<Action>,
    nodes: Vec<Node>,
    spent: u32,
    wins_of_favourite: u32,
}

impl Search {
    /// `favourite` is an action, with any answers to it, that stands unless another does clearly better.
    pub fn favouring(view: View, favourite: &[Action], seed: u64) -> Self {
        let mut choices: Vec<Action> = Vec::new();
        for action in favourite.first().copied().into_iter().chain(view.actions().iter()) {
            if choices.iter().all(|&other| Meaning::of(view, other) != Meaning::of(view, action)) {
                choices.push(action);
            }
        }
        let nodes = choices.iter().map(|_| Node::default()).collect();
        Self {
            possibilities: view.possibilities(),
            seed,
            choices,
            sequel: favourite.iter().skip(1).copied().collect(),
            nodes,
            spent: 0,
            wins_of_favourite: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.choices.len() <= 1
            || self.spent >= BUDGET
            || self.wins_of_favourite >= SURE && self.is_unbeaten()
    }

    fn is_unbeaten(&self) -> bool {
        self.wins_of_favourite == self.nodes[0].playouts
    }

    /// The best action so far; none once the run is over.
    pub fn best(&self) -> Option<Action> {
        let confidence = |choice: usize| {
            let node = &self.nodes[choice];
            node.mean() - if choice == 0 { 0.0 } else { DOUBT / node.root_of_playouts() }
        };
        best_by(0..self.choices.len(), |&choice| confidence(choice))
            .map(|choice| self.choices[choice])
    }

    /// Thinks a decision through in one go.
    pub(super) fn decide(view: View, appraisal: &Appraisal, seed: u64) -> Option<Action> {
        let mut search = Self::favouring(view, greedy::choose(view, appraisal).as_slice(), seed);
        while !search.is_done() {
            search.step(appraisal);
        }
        search.best()
    }

    /// Plays one line out, which takes some microseconds.
    pub fn step(&mut self, appraisal: &Appraisal) {
        let unbeaten = self.nodes.first().is_some_and(|_| self.is_unbeaten());
        let promise = |&choice: &usize| self.promise(choice);
        let Some(choice) =
            unbeaten.then_some(0).or_else(|| best_by(0..self.choices.len(), promise))
        else {
            return;
        };
        // The nth playouts of all choices share their luck, so that they differ by the choice alone.
        let mut rng = Rng::new(self.seed.wrapping_add(self.nodes[choice].playouts.into()));
        let mut run = self.possibilities.sample(&mut rng);
        let first_turn = run.view().turn();
        let mut path = vec![choice];
        let mut next = Some(self.choices[choice]);
        let mut in_tree = true;
        for done in 0..PLAYOUT_LIMIT {
            let Some(Ok(())) = next.map(|action| run.apply(action, &mut ())) else { break };
            self.spent += 1;
            let planned = self.sequel.get(done).filter(|_| choice == 0).copied();
            next = planned
                .filter(|&answer| run.view().actions().contains(answer))
                .or_else(|| greedy::choose(run.view(), appraisal));
            let node = path[path.len() - 1];
            in_tree &= self.nodes[node].playouts >= RIPE && run.view().turn() == first_turn;
            if in_tree
                && let Some((action, child)) =
                    next.and_then(|favourite| self.descend(node, run.view(), favourite))
            {
                next = Some(action);
                path.push(child);
            }
        }
        // Copying a run costs about as much as a few actions.
        self.spent += 4;
        self.wins_of_favourite +=
            u32::from(choice == 0 && run.view().outcome().is_some_and(|outcome| outcome.is_win()));
        let reward = reward(&run, first_turn);
        for node in path {
            self.nodes[node].playouts += 1;
            self.nodes[node].total += reward;
        }
    }

    /// How much a node deserves the next playout.
    fn promise(&self, node: usize) -> f32 {
        let node = &self.nodes[node];
        if node.playouts == 0 {
            f32::MAX
        } else {
            node.mean() + 4.0 * EXPLORATION / node.root_of_playouts()
        }
    }

    /// Picks an action within the tree, adding nodes for those not met before.
    fn descend(&mut self, parent: usize, view: View, favourite: Action) -> Option<(Action, usize)> {
        let mut options = Vec::new();
        for action in view.actions().iter() {
            let meaning = Meaning::of(view, action);
            let known = self.nodes[parent]
                .children
                .iter()
                .find(|(other, _)| *other == meaning)
                .map(|&(_, child)| child);
            let child = known.unwrap_or_else(|| {
                self.nodes.push(Node::default());
                let child = self.nodes.len() - 1;
                self.nodes[parent].children.push((meaning, child));
                child
            });
            options.push((action, child));
        }
        // Below the root a poor choice spoils the parent's mean, so greedy's is left only with reason.
        let prior = self.nodes[parent].mean();
        best_by(options, |&(action, child)| {
            let node = &self.nodes[child];
            let estimate = (node.total + 2.0 * prior) / (node.playouts + 2) as f32;
            let share = if action == favourite { 1.0 } else { 0.06 };
            estimate
                + EXPLORATION * share * self.nodes[parent].root_of_playouts()
                    / (node.playouts + 1) as f32
        })
    }
}

/// The first of the items that score highest.
fn best_by<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

/// A win is better sooner and healthier, and a loss is better further on.
fn reward(run: &Run, first_turn: u32) -> f32 {
    let view = run.view();
    match view.outcome() {
        Some(outcome) if outcome.is_win() => {
            let health = f32::from(view.meter(Meter::Hp)) / f32::from(view.max_hp());
            (0.95 + 0.05 * health - 0.004 * (view.turn() - first_turn) as f32).max(0.5)
        }
        _ => 0.03 * f32::from(view.act()),
    }
}
