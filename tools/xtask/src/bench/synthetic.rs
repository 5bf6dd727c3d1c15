//! Large sets of valid content: ten worlds from `new-world`, each grown with a chain of hazards and their rewards.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{cargo, time, workspace};

const WORLDS: usize = 10;
const WORDS: [&str; 20] = [
    "Ash", "Bell", "Cold", "Dust", "Echo", "Fog", "Glass", "Hollow", "Iron", "Jade", "Knot",
    "Lamp", "Moth", "North", "Oil", "Pale", "Quiet", "Rust", "Salt", "Tide",
];

/// Adds about `cards` cards to the project at `root`. Of their references, `misspelt` have lost a letter: at most
/// one for each card.
pub fn add_cards(root: &Path, cards: usize, misspelt: usize) -> Result<()> {
    let pairs = cards / 2 / WORLDS;
    for world in 0..WORLDS {
        let id = format!("bench-{world}");
        time(cargo(workspace()).args(["content", "new-world", &id]).arg(root))?;
        let path = root.join(format!("content/worlds/{id}/cards.json"));
        let mut file: Value = serde_json::from_slice(&fs::read(&path)?)?;
        let (first, inset) = (world * pairs, format!("{id}-inset-rubble"));
        for pair in first..first + pairs {
            let mut reward_id = name(2 * pair + 1);
            file["cardTemplates"][&reward_id] = reward(pair, &inset);
            let mut next = name(2 * (first + (pair + 1) % pairs));
            if 2 * (pair - first) < misspelt / WORLDS {
                reward_id.remove(1);
                next.remove(1);
            }
            file["cardTemplates"][name(2 * pair)] = hazard(pair, &inset, &reward_id, &next);
        }
        let act = file["deckComposition"]["acts"][0]["cards"]
            .as_array_mut()
            .context("a new world has acts")?;
        act.push(json!({ "templateId": name(2 * first), "count": 1 }));
        fs::write(path, format!("{file:#}"))?;
    }
    Ok(())
}

/// Four words, so that ids resemble each other as real ones do.
fn name(number: usize) -> String {
    [1, 20, 400, 8000].map(|place| WORDS[number / place % WORDS.len()]).join(" ")
}

fn hazard(number: usize, inset: &str, reward: &str, next: &str) -> Value {
    json!({
        "kind": "world", "name": name(2 * number), "insetKey": inset, "cost": 2 + number % 7, "keywords": ["Slow"], "discardable": true,
        "onDraw": { "kind": "None" },
        "onPartialClear": { "kind": "Damage", "amount": "min(self.progress, 2)" },
        "onCleared": { "kind": "GainCard", "template": reward },
        "onDiscarded": { "kind": "ForceDestroy", "amount": 1 },
        "onEndOfTurn": { "kind": "Sequence", "steps": [{ "kind": "AddWorldCardToDeck", "template": next, "bTop": true }, { "kind": "DestroySelf" }] },
    })
}

fn reward(number: usize, inset: &str) -> Value {
    let progress = json!({ "kind": "DealProgress", "base": format!("{} + hand.hazards().count()", 1 + number % 90), "bonus": { "tag": "Slow", "amount": 1 + number / 90 % 90 } });
    json!({
        "kind": "player", "name": name(2 * number + 1), "insetKey": inset, "energyCost": 9,
        "effect": { "kind": "Sequence", "steps": [progress, { "kind": "Draw", "player": 1 + number / 8100 }] },
    })
}
