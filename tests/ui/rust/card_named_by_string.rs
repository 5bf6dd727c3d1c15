use doorwalker::content::DeckEntry;

fn main() {
    let _ = DeckEntry { template: "Summon Door", count: 1 };
}
