//! The engine allocates nothing as it plays. This is a binary of its own because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use doorwalker::content::*;
use doorwalker_engine::rules::Setup;
use doorwalker_engine::sim::{Policy, Table};

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn whole_runs_allocate_nothing() {
    for world in TABLES.all::<WorldRef>() {
        for policy in [Policy::Random, Policy::Greedy] {
            let table = Table::new(Setup::new(&TABLES, world, 0), policy);
            // The first run works out the table of new cards.
            table.play(0, &mut (), |_| ());
            let before = ALLOCATIONS.get();
            (1..6).for_each(|seed| drop(table.play(seed, &mut (), |_| ())));
            assert_eq!(ALLOCATIONS.get(), before, "{world:?}, {policy:?}");
        }
    }
}
