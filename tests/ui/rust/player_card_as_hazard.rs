use doorwalker::content::{ActEntry, PlayerCardId};

fn main() {
    let _ = ActEntry { template: PlayerCardId::SummonDoor, count: 1 };
}
