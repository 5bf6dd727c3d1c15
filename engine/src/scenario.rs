//! Plays an author's scenario, and tells where and why it went wrong.

use crate::content::{Number, Scenario, Selection, Step, Tables, Template, Truth, WorldRef};
use crate::rules::{Action, Ask, Entry, Refusal, Run};
use crate::wording;

/// A scenario that stopped at a step, with its run as it then was.
pub struct Failure {
    /// From 0.
    pub step: usize,
    pub fault: Fault,
    run: Run,
    log: Vec<Entry>,
}

pub enum Fault {
    /// An `expect` does not hold.
    Untrue,
    /// A move cannot be made, for this reason.
    Impossible(String),
    /// A move that should be `refused` can be made.
    Allowed,
}

pub fn run(
    tables: &'static Tables,
    world: WorldRef,
    scenario: &Scenario,
) -> Result<(), Box<Failure>> {
    let mut run = Run::given(&scenario.given.setup(tables, world), &scenario.given);
    let mut log = Vec::new();
    for (index, step) in scenario.steps.iter().enumerate() {
        if let Err(fault) = take(step, &mut run, &mut log) {
            return Err(Box::new(Failure { step: index, fault, run, log }));
        }
    }
    Ok(())
}

fn take(step: &Step, run: &mut Run, log: &mut Vec<Entry>) -> Result<(), Fault> {
    match *step {
        Step::Expect(truth) => run.inspect_truth(truth).then_some(()).ok_or(Fault::Untrue),
        Step::Refused(step) => action_for(step, run).map_or(Ok(()), |_| Err(Fault::Allowed)),
        _ => {
            let action = action_for(step, run).map_err(Fault::Impossible)?;
            run.apply(action, log).map_err(|refusal| Fault::Impossible(explain(run, refusal)))
        }
    }
}

/// The step that stands for an action, whether or not that is legal.
pub fn step_for(action: Action, run: &Run) -> Option<Step> {
    let held = |place: u8| run.inspect_hand().get(usize::from(place)).copied();
    let view = run.view();
    Some(match action {
        Action::Play(place) | Action::Discard(place) => match held(place)? {
            Template::Player(card) => Step::Play(card),
            Template::Hazard(card) => Step::Discard(card),
        },
        Action::EndTurn => Step::EndTurn,
        Action::Done => Step::Done,
        Action::Choose(index) => match (&view.question()?.ask, view.options()) {
            (Ask::Branch { .. }, _) => Step::Branch(index + 1),
            (Ask::Boon { offer, .. }, _) => Step::Choose((*offer.get(usize::from(index))?).into()),
            (Ask::Crossing(_), _) => return None,
            (_, Some(options)) => Step::Choose(options.get(usize::from(index))?.template?),
            (_, None) => Step::Choose(held(index)?),
        },
    })
}

/// The first legal action that a step stands for, or why there is none.
fn action_for(step: &Step, run: &Run) -> Result<Action, String> {
    let view = run.view();
    let legal = view.actions().iter().find(|&action| step_for(action, run) == Some(*step));
    legal.ok_or_else(|| {
        let in_hand = |card: Template, action: fn(u8) -> Action| {
            let place = run.inspect_hand().iter().position(|&held| held == card);
            let absent = || format!("`{}` is not in the hand.", card.id(view.tables()));
            place.map_or_else(absent, |place| refusal_of(action(place as u8), run))
        };
        match (*step, view.question().map(|question| &question.ask)) {
            _ if view.outcome().is_some() => explain(run, Refusal::RunOver),
            (Step::Play(card), None) => in_hand(card.into(), Action::Play),
            (Step::Discard(card), None) => in_hand(card.into(), Action::Discard),
            (Step::Play(_) | Step::Discard(_) | Step::EndTurn, _) => {
                explain(run, Refusal::QuestionOpen)
            }
            (_, None) => {
                explain(run, Refusal::NoQuestion) + " One that has a single answer takes no step."
            }
            (Step::Branch(number), Some(Ask::Branch { .. })) => {
                let need = view.branch_need(usize::from(number).saturating_sub(1));
                explain(run, need.map_or(Refusal::NotAnAnswer, Refusal::Needs))
            }
            _ => explain(run, Refusal::NotAnAnswer),
        }
    })
}

fn refusal_of(action: Action, run: &Run) -> String {
    explain(run, run.view().check(action).err().unwrap_or(Refusal::NoSuchCard))
}

fn explain(run: &Run, refusal: Refusal) -> String {
    wording::refusal(run.view(), refusal).to_string()
}

impl Step {
    /// A move as JSON.
    pub fn written(&self, tables: &Tables) -> String {
        let value = match *self {
            Self::Play(card) => tables.id(card).into(),
            Self::Discard(card) => tables.id(card).into(),
            Self::Choose(card) => card.id(tables).into(),
            Self::Branch(number) => serde_json::Value::from(number),
            Self::Done | Self::EndTurn | Self::Expect(_) | Self::Refused(_) => {
                return format!("\"{}\"", self.word());
            }
        };
        format!("{{ \"{}\": {value} }}", self.word())
    }
}

impl Failure {
    /// What had happened, in the words of the game's log.
    pub fn log(&self) -> Vec<String> {
        let lines = self.log.iter().filter_map(|&entry| wording::log_line(self.run.view(), entry));
        lines.map(|line| line.to_string()).collect()
    }

    /// What the player was being asked.
    pub fn question(&self) -> Option<String> {
        let view = self.run.view();
        Some(wording::question_prompt(view, view.question()?).to_string())
    }

    /// Each move that could have been made, once.
    pub fn moves(&self) -> Vec<Step> {
        let mut moves = Vec::new();
        let actions = self.run.view().actions().iter();
        for step in actions.filter_map(|action| step_for(action, &self.run)) {
            if !moves.contains(&step) {
                moves.push(step);
            }
        }
        moves
    }

    pub fn truth(&mut self, truth: &Truth) -> bool {
        self.run.inspect_truth(truth)
    }

    pub fn number(&mut self, number: &'static Number) -> i16 {
        self.run.inspect_number(number)
    }

    pub fn cards(&mut self, cards: &Selection) -> Vec<Template> {
        self.run.inspect_cards(cards)
    }
}
