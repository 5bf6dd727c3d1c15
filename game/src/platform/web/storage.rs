//! Saves in the browser's `localStorage`, which replaces a value in one step, so no backups are kept.

use std::io;

use miniquad::date;

use super::page;
use doorwalker_engine::profile::{
    Backlog, Change, EXPORT_LIMIT, Medium, Overtaken, Store, free_name, kept_name, past_run_file,
    past_run_numbers,
};

/// At about a kilobyte each, these leave room to spare in any browser.
const CHRONICLE_LIMIT: usize = 1500;

#[derive(Default)]
pub struct LocalStorage {
    backlog: Option<Backlog<Values>>,
    failure: Option<String>,
}

struct Values;

impl Medium for Values {
    fn get(&self, file: &str) -> io::Result<Option<String>> {
        page::get(file)
    }

    /// When the storage is full, the oldest recordings of a very long Chronicle make way.
    fn put(&self, change: &Change) -> io::Result<()> {
        loop {
            let made = page::put(&change.file, change.text.as_deref());
            if !made.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::StorageFull) {
                return made;
            }
            let numbers = past_run_numbers(&LocalStorage::default());
            let oldest = numbers.first().filter(|_| numbers.len() > CHRONICLE_LIMIT);
            match oldest.map(|&number| past_run_file(number)) {
                Some(file) if page::get(&file)?.is_some() => page::put(&file, None)?,
                _ => return made,
            }
        }
    }
}

impl Store for LocalStorage {
    fn folder(&self) -> Option<String> {
        None
    }

    fn claim(&mut self) -> io::Result<()> {
        // A tab that still runs 0.1.0 stops saving once this is not as it left it.
        if page::get("stamp")?.is_none_or(|stamp| !stamp.is_empty()) {
            let _ = page::put("stamp", Some(""));
        }
        self.backlog = Some(Backlog::new(Values));
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let is_inside =
            |key: &String| key.split_once('/').is_some_and(|(start, _)| start == folder);
        page::keys().into_iter().filter(is_inside).collect()
    }

    fn read(&self, file: &str) -> io::Result<Option<String>> {
        page::get(file)
    }

    fn write(&mut self, changes: Vec<Change>) {
        if let Some(backlog) = &mut self.backlog {
            backlog.add(changes);
            self.failure = backlog.make().err().map(|error| error.to_string());
        }
    }

    fn settle(&self) {}

    fn failure(&self) -> Option<String> {
        self.failure.clone()
    }

    fn catch_up(&mut self) -> Option<Overtaken> {
        let overtaken = self.backlog.as_mut()?.catch_up();
        // A page has no thread to try again by itself.
        self.write(Vec::new());
        overtaken
    }

    fn chronicle_limit(&self) -> usize {
        CHRONICLE_LIMIT
    }

    fn set_aside(&mut self, file: &str) -> io::Result<String> {
        let name = free_name(&kept_name(file), |name| matches!(page::get(name), Ok(Some(_))));
        page::put(&name, page::get(file)?.as_deref())?;
        page::put(file, None)?;
        self.backlog.iter_mut().for_each(|backlog| backlog.note_gone(file));
        Ok(name)
    }

    fn export(&mut self, file: &str, text: &str) -> io::Result<String> {
        page::download(file, text);
        Ok(file.to_owned())
    }

    fn seek_imports(&mut self) {
        page::choose_file(EXPORT_LIMIT as u32);
    }

    fn imports(&self) -> Vec<String> {
        Vec::from_iter(page::chosen_name())
    }

    fn read_import(&self, _: &str) -> io::Result<String> {
        let why = || format!("it is larger than {} MB, or cannot be read", EXPORT_LIMIT >> 20);
        page::chosen_text().ok_or_else(|| io::Error::other(why()))
    }

    fn now(&self) -> u64 {
        date::now() as u64
    }
}
