//! An author's scenarios: lowered beside the tables, played by the engine, and reported like any other mistake.

mod check;

pub(crate) use check::{check, check_progress, given_progress};
use doorwalker_engine::content::{self as engine, Tables, WorldRef};
use doorwalker_engine::scenario::{self, Failure, Fault};

use crate::diagnostic::{Code, Diagnostic, Report, quoted};
use crate::model::{self, Step};
use crate::resolve::Content;
use crate::shape::{Ids, Lower, Meaning, Spanned, leak};
use crate::source::Span;

/// The most lines of the log that a failure shows, from its end.
const LOG_SHOWN: usize = 40;

/// A scenario that is ready to run.
pub struct Scenario {
    tables: &'static Tables,
    world: WorldRef,
    lowered: engine::Scenario,
    steps: Vec<WrittenStep>,
}

struct WrittenStep {
    extent: Span,
    /// What an `expect` reads, as written.
    parts: Vec<(String, Meaning)>,
}

impl Content {
    /// Each scenario that could be read, after the id of its world.
    pub(crate) fn each_scenario(&self) -> impl Iterator<Item = (&str, &Spanned<model::Scenario>)> {
        self.scenarios.iter().flat_map(|(world, file)| {
            file.scenarios.entries().iter().map(move |scenario| (&**world, scenario))
        })
    }

    /// The extents of those that have a `stage`, in order.
    pub(crate) fn staged_scenarios(&self) -> Vec<Span> {
        let staged = self.each_scenario().filter_map(|(_, scenario)| {
            let stage = &scenario.get()?.given.get()?.stage;
            (!matches!(stage.get(), Some(None))).then_some(scenario.extent)
        });
        let mut extents: Vec<_> = staged.collect();
        extents.sort();
        extents
    }

    pub(crate) fn scenario_extents(&self) -> impl Iterator<Item = (Span, String)> {
        self.each_scenario().filter_map(|(_, scenario)| {
            Some((scenario.extent, title(&scenario.get()?.name.get()?.0)))
        })
    }
}

fn title(name: &str) -> String {
    format!("scenario {}", quoted(name))
}

/// Those of content that has no errors.
pub(crate) fn lower(content: &Content, ids: &Ids, tables: &'static Tables) -> Vec<Scenario> {
    let written = |step: &Spanned<Step>| {
        let expectation = match step.get() {
            Some(Step::Expect(test)) => test.get().and_then(|test| test.0.0.get()),
            _ => None,
        };
        let parts = expectation.map(|expression| expression.parts().to_vec());
        WrittenStep { extent: step.extent, parts: parts.unwrap_or_default() }
    };
    let scenarios = content.each_scenario().filter_map(|(world, scenario)| {
        let steps = scenario.get()?.steps.entries().iter().map(written).collect();
        Some(Scenario { tables, world: ids.find(world)?, lowered: scenario.lower(ids)?, steps })
    });
    scenarios.collect()
}

impl Scenario {
    /// The id of its world.
    pub fn world(&self) -> &'static str {
        self.tables.id(self.world)
    }

    pub fn name(&self) -> &'static str {
        self.lowered.name
    }

    /// The report of the compilation that it came from can render a failure.
    pub fn run(&self) -> Result<(), Box<Diagnostic>> {
        scenario::run(self.tables, self.world, &self.lowered)
            .map_err(|mut failure| Box::new(self.diagnose(&mut failure)))
    }

    fn diagnose(&self, failure: &mut Failure) -> Diagnostic {
        let (step, number) = (&self.steps[failure.step], failure.step + 1);
        let message = match &failure.fault {
            Fault::Untrue => format!("step {number} expects what is not so"),
            Fault::Allowed => format!("step {number} should be refused, but is allowed"),
            Fault::Impossible(reason) => format!("step {number} cannot be taken. {reason}"),
        };
        let mut report = Report::default();
        let diagnostic = report.add(Code::ScenarioFailed, step.extent, message);
        diagnostic.within = Some(title(self.name()));
        let moves: Vec<_> = failure.moves().iter().map(|step| step.written(self.tables)).collect();
        if matches!(failure.fault, Fault::Impossible(_)) && !moves.is_empty() {
            diagnostic.help(list("the moves here are", &moves));
        }
        let mut values = Vec::new();
        for (text, meaning) in &step.parts {
            let line = self.value(*meaning, failure).map(|value| format!("`{text}` is {value}"));
            values.extend(line.filter(|line| !values.contains(line)));
        }
        let notes = [
            (!values.is_empty()).then(|| list("it read", &values)),
            failure.question().map(|question| format!("a question is open: {question}")),
            Some(log_note(&failure.log())),
        ];
        diagnostic.notes.extend(notes.into_iter().flatten());
        report.diagnostics.remove(0)
    }

    fn value(&self, meaning: Meaning, failure: &mut Failure) -> Option<String> {
        Some(match meaning {
            Meaning::Number(number) => failure.number(leak(number)).to_string(),
            Meaning::Truth(truth) => failure.truth(&truth).to_string(),
            Meaning::Cards(cards) => {
                let ids: Vec<_> =
                    failure.cards(&cards).iter().map(|card| card.id(self.tables)).collect();
                format!("[{}]", ids.join(", "))
            }
            Meaning::Card(_) | Meaning::Prose(_) => return None,
        })
    }
}

fn log_note(log: &[String]) -> String {
    match log.len().saturating_sub(LOG_SHOWN) {
        _ if log.is_empty() => "nothing has happened yet".to_owned(),
        0 => list("the log so far", log),
        earlier => list(&format!("the last {LOG_SHOWN} lines of the log"), &log[earlier..]),
    }
}

fn list(heading: &str, lines: &[String]) -> String {
    format!("{heading}:\n  {}", lines.join("\n  "))
}
