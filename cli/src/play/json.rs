//! The game for a program: a state a line out, an action's index a line in.

use std::io::{BufRead, Write};

use anyhow::Result;
use serde::Serialize;

use super::{numbered_action, read_line};
use doorwalker_engine::content::{PlayerCardRef, Tables};
use doorwalker_engine::rules::{
    Action, Ask, Crossing, Entry, HandCard, HandKeyword, Meter, Outcome, Seen, Session, View, Zone,
};
use doorwalker_engine::wording::{self, Detail, Voice};

pub fn play(mut session: Session, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
    let (mut told, mut error) = (0, None);
    loop {
        let state = State::of(&session, &session.log()[told..], error.take());
        writeln!(out, "{}", serde_json::to_string(&state)?)?;
        out.flush()?;
        told = session.log().len();
        if session.view().outcome().is_some() {
            return Ok(());
        }
        let Some(line) = next_command(input)? else { return Ok(()) };
        error = numbered_action(session.view(), &line)
            .and_then(|action| {
                session
                    .apply(action)
                    .map(drop)
                    .map_err(|refusal| wording::refusal(session.view(), refusal).to_string())
            })
            .err();
    }
}

fn next_command(input: &mut impl BufRead) -> Result<Option<String>> {
    loop {
        match read_line(input)? {
            Some(line) if line.is_empty() => {}
            line => return Ok(line),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct State {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<&'static str>,
    /// Why the last input changed nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    world: &'static str,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    walk: Option<Walk>,
    turn: u32,
    act: u8,
    hp: u8,
    energy: u8,
    light: u8,
    heat: u8,
    brace: u8,
    snatches: u8,
    /// The declared ones.
    counters: Vec<Counter>,
    hand: Vec<Card>,
    kept: Vec<Kept>,
    draw_pile: Pile,
    world_pile: Pile,
    discards: Vec<Option<&'static str>>,
    played: Vec<Option<&'static str>>,
    question: Option<Question>,
    events: Vec<String>,
    actions: Vec<Choice>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Card {
    /// Null while it is concealed.
    template: Option<&'static str>,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    energy_cost: Option<u8>,
    #[serde(flatten)]
    hazard: Option<HazardState>,
    keywords: Vec<Keyword>,
    #[serde(skip_serializing_if = "Option::is_none")]
    concealed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frozen: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_reasons: Option<String>,
    rules: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Walk {
    traveller: &'static str,
    level: u8,
    stage: u8,
    between_worlds: bool,
    twist: Option<&'static str>,
    max_hp: u8,
    deck: Vec<&'static str>,
    keepsakes: Vec<&'static str>,
    score: u32,
}

impl Walk {
    fn of(view: View) -> Option<Self> {
        let (journey, tables) = (view.journey()?, view.tables());
        let ids =
            |cards: Vec<PlayerCardRef>| cards.into_iter().map(|card| tables.id(card)).collect();
        Some(Self {
            traveller: tables.id(journey.traveller),
            level: view.level(),
            stage: view.stage(),
            between_worlds: view.is_between_worlds(),
            twist: journey.legs.last().and_then(|leg| leg.twist).map(|twist| twist.name),
            max_hp: view.max_hp(),
            deck: ids(view.walk_deck()),
            keepsakes: ids(view.keepsakes()),
            score: view.score()?.total(),
        })
    }
}

#[derive(Serialize)]
struct Kept {
    template: Option<&'static str>,
    keywords: Vec<Keyword>,
    rules: Vec<String>,
}

#[derive(Serialize)]
struct Counter {
    id: &'static str,
    name: &'static str,
    value: i16,
    min: i16,
    max: i16,
}

#[derive(Serialize)]
struct HazardState {
    cost: Option<u8>,
    progress: u8,
}

#[derive(Serialize)]
struct Keyword {
    name: &'static str,
    value: u8,
    applied: u8,
}

#[derive(Serialize)]
struct Pile {
    size: usize,
    /// The next to be drawn first.
    pinned: Vec<Option<&'static str>>,
}

#[derive(Serialize)]
struct Question {
    kind: &'static str,
    prompt: String,
    source: Option<&'static str>,
    /// What an answer's `index` counts, for cards that need not be in the hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Vec<Option<&'static str>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    picked: Vec<Option<&'static str>>,
}

#[derive(Serialize)]
struct Choice {
    kind: &'static str,
    /// A place in the hand, or what the question counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u8>,
    label: String,
}

fn id(tables: &Tables, card: Seen) -> Option<&'static str> {
    card.template.map(|card| card.id(tables))
}

impl State {
    fn of(session: &Session, events: &[Entry], error: Option<String>) -> Self {
        let view = session.view();
        let (status, loss) = match view.outcome() {
            None => ("playing", None),
            Some(Outcome::Won { .. }) => ("won", None),
            Some(Outcome::Lost { loss, .. }) => ("lost", Some(loss.id())),
        };
        let [hp, energy, light, heat, brace, snatches] =
            [Meter::Hp, Meter::Energy, Meter::Light, Meter::Heat, Meter::Brace, Meter::Snatches]
                .map(|meter| view.meter(meter));
        let pile = |zone, top: Vec<Seen>| Pile {
            size: view.size(zone),
            pinned: top.into_iter().map(|card| id(view.tables(), card)).collect(),
        };
        Self {
            status,
            loss,
            error,
            world: session.tables().id(view.world()),
            seed: session.setup().seed,
            walk: Walk::of(view),
            turn: view.turn(),
            act: view.act(),
            hp,
            energy,
            light,
            heat,
            brace,
            snatches,
            counters: view
                .counters()
                .map(|(counter, value)| {
                    let (id, def) = (view.tables().id(counter), &view.tables()[counter]);
                    Counter { id, name: def.name, value, min: def.min, max: def.max }
                })
                .collect(),
            hand: view.hand().map(|held| card(view, held)).collect(),
            kept: view
                .kept()
                .map(|card| Kept {
                    template: id(view.tables(), card),
                    keywords: keywords(view.tables(), view.keywords_of(card)),
                    rules: rules(view, card),
                })
                .collect(),
            draw_pile: pile(Zone::DrawPile, view.draw_pile().top),
            world_pile: pile(Zone::WorldPile, view.world_pile().top),
            discards: view.discards().map(|card| id(view.tables(), card)).collect(),
            played: view.played().map(|card| id(view.tables(), card)).collect(),
            question: question(view),
            events: events
                .iter()
                .filter_map(|&entry| wording::log_line(view, entry))
                .map(|line| line.to_string())
                .collect(),
            actions: view.actions().iter().map(|action| choice(view, action)).collect(),
        }
    }
}

fn keywords(tables: &Tables, held: impl Iterator<Item = HandKeyword>) -> Vec<Keyword> {
    held.map(|held| Keyword {
        name: tables.id(held.keyword),
        value: held.authored + held.applied,
        applied: held.applied,
    })
    .collect()
}

fn rules(view: View, card: Seen) -> Vec<String> {
    let voice = Voice::live(view, Some(card.id), Detail::Full);
    let lines =
        card.template.into_iter().flat_map(|template| wording::card_rules_in(voice, template));
    lines.map(|line| line.headed().to_string()).collect()
}

fn card(view: View, card: HandCard) -> Card {
    let tables = card.tables();
    let reasons =
        card.cost_in_parts().and_then(|cost| wording::cost_reasons(view, card.id(), &cost));
    Card {
        template: id(tables, card.seen()),
        kind: if card.is_hazard() { "world" } else { "player" },
        energy_cost: card.energy_cost(),
        hazard: card
            .is_hazard()
            .then(|| HazardState { cost: card.cost(), progress: card.progress() }),
        keywords: keywords(tables, card.keywords()),
        cost_reasons: reasons.map(|reasons| reasons.to_string()),
        rules: rules(view, card.seen()),
        concealed: card.concealed(),
        frozen: Some(card.frozen()).filter(|&turns| turns > 0),
    }
}

fn question(view: View) -> Option<Question> {
    let question = view.question()?;
    let kind = match question.ask {
        Ask::Branch { .. } => "branch",
        Ask::Target(_) => "target",
        Ask::Cards { .. } | Ask::Among(_) => "cards",
        Ask::Boon { .. } => "boon",
        Ask::Crossing(ref crossing) => match **crossing {
            Crossing::Through => "through",
            Crossing::Keepsake { .. } => "keepsake",
            Crossing::Pack { .. } => "pack",
            Crossing::MakeRoom { .. } => "makeRoom",
            Crossing::Encounter(_) => "encounter",
            Crossing::Doors(_) => "door",
        },
    };
    let prompt = wording::question_prompt(view, question).to_string();
    let ids = |cards: Vec<Seen>| cards.into_iter().map(|card| id(view.tables(), card)).collect();
    Some(Question {
        kind,
        prompt,
        options: view.options().map(ids).or_else(|| {
            let cards = view.crossing_cards().into_iter().map(|card| Some(view.tables().id(card)));
            Some(Vec::from_iter(cards)).filter(|cards| !cards.is_empty())
        }),
        picked: ids(view.picked()),
        source: question.cause().card().and_then(|card| id(view.tables(), card)),
    })
}

fn choice(view: View, action: Action) -> Choice {
    let (kind, index) = match action {
        Action::Play(place) => ("play", Some(place)),
        Action::Discard(place) => ("discard", Some(place)),
        Action::EndTurn => ("endTurn", None),
        Action::Choose(index) => ("choose", Some(index)),
        Action::Done => ("done", None),
    };
    Choice { kind, index, label: wording::action_label(view, action).to_string() }
}
