//! Saves in the browser's `localStorage`, which replaces a value in one step, so no backups are kept.
//!
//! Tabs take no lock, since a forgotten one would hold it for ever. Each save leaves a stamp instead, and a tab that
//! finds a stamp which it has not seen is out of date, and saves no more.

use std::io;

use miniquad::date;

use super::page;
use crate::profile::{Backlog, Change, Store, Unclaimed, free_name};

const STAMP: &str = "stamp";

#[derive(Default)]
pub struct LocalStorage {
    /// As last read or written.
    stamp: Option<String>,
    backlog: Backlog,
    failure: Option<String>,
}

fn renew(stamp: &mut Option<String>) -> io::Result<()> {
    if page::get(STAMP)? != *stamp {
        return Err(io::Error::other(
            "the game has since been played in another tab (reload this page to go on from there)",
        ));
    }
    // Of one length, so that it can be replaced in a storage that is full.
    let new = format!("{:016x}", date::now().to_bits());
    page::put(STAMP, Some(&new)).map(|()| *stamp = Some(new))
}

impl Store for LocalStorage {
    fn place(&self) -> String {
        "this browser's storage for this site".to_owned()
    }

    fn claim(&mut self) -> Result<(), Unclaimed> {
        page::get(STAMP).map(|stamp| self.stamp = stamp).map_err(Unclaimed::Failed)
    }

    fn read(&self, file: &str) -> io::Result<Option<String>> {
        page::get(file)
    }

    fn write(&mut self, changes: Vec<Change>) {
        let made = self.backlog.make(changes, |change| {
            renew(&mut self.stamp)?;
            page::put(&change.file, change.text.as_deref())
        });
        self.failure = made.err().map(|error| error.to_string());
    }

    fn settle(&self) {}

    fn failure(&self) -> Option<String> {
        self.failure.clone()
    }

    fn set_aside(&mut self, file: &str) -> io::Result<String> {
        let is_taken = |name: &str| matches!(page::get(name), Ok(Some(_)));
        let name = free_name(&file.replace(".json", ".kept.json"), is_taken);
        renew(&mut self.stamp)?;
        page::put(&name, page::get(file)?.as_deref())?;
        page::put(file, None).map(|()| name)
    }

    fn export(&mut self, file: &str, text: &str) -> io::Result<String> {
        page::download(file, text);
        Ok(file.to_owned())
    }

    fn now(&self) -> u64 {
        date::now() as u64
    }
}
