use doorwalker::content::{HazardId, KeywordId};

fn main() {
    let _ = HazardId::Door == KeywordId::Concealed;
}
