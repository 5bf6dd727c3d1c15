use doorwalker::content::HazardId;

fn main() {
    let _ = HazardId::TheWalkre;
}
