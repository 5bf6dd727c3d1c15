//! The tables borrow for `'static`, since in the game they are statics. So what is lowered is never freed, and a
//! program that compiles again and again keeps each part only once.

use std::any::{Any, TypeId};
use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Mutex, OnceLock, PoisonError};

use doorwalker_engine::content::Trigger;
use rustc_hash::{FxHashMap, FxHashSet};

/// For each type, a set of all that has been kept. Unset unless parts are shared.
static KEPT: OnceLock<Mutex<FxHashMap<TypeId, Box<dyn Any + Send>>>> = OnceLock::new();

/// From now on, compilations share their equal parts, so that each keeps little more than what was edited.
pub fn share_equal_parts() {
    KEPT.get_or_init(Mutex::default);
}

pub fn leak<T: Eq + Hash + Sync>(value: T) -> &'static T {
    keep(value)
}

pub fn leak_list<T: Eq + Hash + Sync>(items: Vec<T>) -> &'static [T] {
    // The rules tell one card's triggers from another's by their address.
    if TypeId::of::<T>() == TypeId::of::<Trigger>() { items.leak() } else { keep(items) }
}

pub fn leak_text(text: &str) -> &'static str {
    keep(text)
}

fn keep<T: Eq + Hash + Sync + ?Sized>(value: impl Borrow<T> + Into<Box<T>>) -> &'static T {
    let Some(kept) = KEPT.get() else { return Box::leak(value.into()) };
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    let set = kept.entry(TypeId::of::<T>());
    let set = set.or_insert_with(|| Box::new(FxHashSet::<&'static T>::default()));
    let set: &mut FxHashSet<&'static T> = set.downcast_mut().expect("it is under its type");
    set.get(value.borrow()).copied().unwrap_or_else(|| {
        let new = &*Box::leak(value.into());
        set.insert(new);
        new
    })
}
