use doorwalker::content::{Hook, PlayerCardId};

fn main() {
    let _ = PlayerCardId::SummonDoor.def().hook(Hook::Cleared);
}
