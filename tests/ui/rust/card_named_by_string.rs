use doorwalker::content::Effect;

fn main() {
    let _ = Effect::GainCard { template: "Summon Door" };
}
