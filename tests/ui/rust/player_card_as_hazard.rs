use doorwalker::content::{ActEntry, PlayerCardId};

fn main() {
    let _ = ActEntry { template: PlayerCardId::SummonDoor.to_ref(), count: 1 };
}
