//! The values that only scenarios hold.

use doorwalker_engine::content as engine;

use super::*;
use crate::diagnostic::{Code, quoted};

/// A record that may be written as its first field alone, which is an id.
#[derive(Clone)]
pub struct OrId<T>(pub T);

impl Shape for OrId<GivenCard> {
    fn describe() -> Type {
        Type::Either(Box::new([CardRef::describe(), GivenCard::describe()]))
    }
}

impl Read for OrId<GivenCard> {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        if node.is_object() {
            return GivenCard::read(node, reader).map(Self);
        }
        let none = || Spanned::new(Some(Int::new(0)), node.span);
        let keywords = Spanned::new(Some(List(Vec::new())), node.span);
        Some(Self(GivenCard {
            card: reader.read(node),
            progress: none(),
            keywords,
            frozen: none(),
        }))
    }
}

impl<T: Lower> Lower for OrId<T> {
    type Lowered = T::Lowered;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        self.0.lower(ids)
    }
}

type CounterValue = Int<-999, 999, i16>;

/// Values by the id of their counter.
#[derive(Clone)]
pub struct GivenCounters(pub Vec<(GaugeRef, Spanned<CounterValue>)>);

impl Shape for GivenCounters {
    fn describe() -> Type {
        Map::<CounterValue>::describe()
    }
}

impl Read for GivenCounters {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let mut counters: Vec<(GaugeRef, _)> = Vec::new();
        for (key, value) in reader.entries(node)? {
            let NewId(id) = key.value?;
            if counters.iter().any(|(earlier, _)| earlier.0 == id) {
                reader.report.add(
                    Code::Repeated,
                    key.span,
                    format!("{} is given twice", quoted(&id)),
                );
                continue;
            }
            reader.note_use(Target::Gauge, &id, key.span);
            counters.push((GaugeRef(id), reader.read(value)));
        }
        Some(Self(counters))
    }
}

impl Lower for GivenCounters {
    type Lowered = engine::GivenCounters;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        let counters = self.0.iter().map(|(counter, value)| {
            Some(engine::GivenCounter { counter: counter.lower(ids)?, value: value.lower(ids)? })
        });
        Some(counters.collect::<Option<Vec<_>>>()?.leak())
    }
}

/// A test that remembers its parts, so that a failure can show what each came to.
#[derive(Clone)]
pub struct Expectation(pub Test);

impl Shape for Expectation {
    fn describe() -> Type {
        Test::describe()
    }

    fn each_part<'a>(&'a self, visit: &mut dyn FnMut(&'a dyn Written)) {
        self.0.each_part(visit);
    }
}

impl Read for Expectation {
    fn read(node: Node, reader: &mut Reader) -> Option<Self> {
        let test = Test::read(node, reader)?;
        test.0.get()?.wants_parts.store(true, std::sync::atomic::Ordering::Relaxed);
        Some(Self(test))
    }
}

impl Lower for Expectation {
    type Lowered = engine::Expectation;

    fn lower(&self, ids: &Ids) -> Option<Self::Lowered> {
        self.0.lower(ids)
    }
}
