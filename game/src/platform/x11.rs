//! A second connection to the X server, for what miniquad's own keeps from us or gets wrong.

use std::error::Error;
use std::sync::{Arc, OnceLock};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, ENTER_NOTIFY_EVENT,
    EnterNotifyEvent, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::keyboard::is_other_script;
use super::window::{CLASS, WindowSystem};

/// The rows of a US keyboard, each with the X keycode of its first key.
const ROWS: [(u8, &str); 4] =
    [(10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];
/// A key lists its plain and shifted symbols in two layouts first. Those that need AltGr, or further layouts, follow.
const FIRST_SYMBOLS: usize = 4;

type Fallible<T> = Result<T, Box<dyn Error>>;

pub struct X11 {
    server: RustConnection,
    screen: usize,
    /// miniquad does not say which window is ours. Waking another copy of the game does it no harm.
    windows: OnceLock<Vec<Window>>,
}

impl X11 {
    /// Once the window is open.
    pub fn connect() -> Option<Arc<Self>> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let x11 = Arc::new(Self { server, screen, windows: OnceLock::new() });
        let watcher = Arc::clone(&x11);
        // It ends with the server.
        std::thread::spawn(move || watcher.watch().is_ok());
        Some(x11)
    }

    /// Has a frame drawn, from any thread, by telling miniquad of the pointer entering.
    pub fn ask_for_frame(&self) {
        self.windows.get().into_iter().flatten().for_each(|&window| self.enter(window));
        _ = self.server.flush();
    }

    fn enter(&self, event: Window) {
        let response_type = ENTER_NOTIFY_EVENT;
        let entered = EnterNotifyEvent { response_type, event, ..Default::default() };
        _ = self.server.send_event(false, event, EventMask::NO_EVENT, entered);
    }

    /// miniquad drops the news that a window has been uncovered.
    fn watch(&self) -> Fallible<()> {
        let root = self.server.setup().roots[self.screen].root;
        // A window manager may be moving the window into a frame while we look.
        let found = (0..20).map(|_| self.games_under(root)).find(|found| !found.is_empty());
        let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        for &window in self.windows.get_or_init(|| found.unwrap_or_default()) {
            self.server.change_window_attributes(window, &exposure)?;
            // A frame may have been asked for before the window was found.
            self.enter(window);
        }
        loop {
            self.server.flush()?;
            if let Event::Expose(exposed) = self.server.wait_for_event()? {
                self.enter(exposed.window);
            }
        }
    }

    /// Any window may close meanwhile, and is then passed over.
    fn games_under(&self, window: Window) -> Vec<Window> {
        let search = || -> Fallible<_> {
            let class = self.server.get_property(
                false,
                window,
                AtomEnum::WM_CLASS,
                AtomEnum::ANY,
                0,
                16,
            )?;
            Ok(match class.reply()?.value.split(|&byte| byte == 0).next() {
                Some(name) if name == CLASS.as_bytes() => vec![window],
                _ => {
                    let children = self.server.query_tree(window)?.reply()?.children;
                    children.into_iter().flat_map(|child| self.games_under(child)).collect()
                }
            })
        };
        search().unwrap_or_default()
    }
}

impl WindowSystem for Arc<X11> {
    /// miniquad's loop waits for one event more than is pending before it draws. This is that event.
    fn wake(&self) {
        for &window in self.windows.get().into_iter().flatten() {
            let nothing = ClientMessageEvent::new(32, window, AtomEnum::NONE, [0; 5]);
            // If the server has gone, so has the window.
            _ = self.server.send_event(false, window, EventMask::NO_EVENT, nothing);
        }
        _ = self.server.flush();
    }

    /// miniquad names a key by its symbol, and not at all if that is not ASCII.
    fn place_of(&self, character: char) -> Option<char> {
        let (first, last) = (self.server.setup().min_keycode, self.server.setup().max_keycode);
        let map = self.server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let keys = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()).zip(first..=last);
        let types_it = |&symbol: &u32| Keysym::new(symbol).key_char() == Some(character);
        let (column, code) = keys
            .filter_map(|(symbols, code)| Some((symbols.iter().position(types_it)?, code)))
            .min()?;
        let in_row = |&(start, row): &(u8, &str)| row.chars().nth(code.checked_sub(start)?.into());
        ROWS.iter()
            .find_map(in_row)
            .filter(|_| column < FIRST_SYMBOLS || is_other_script(character))
    }
}
