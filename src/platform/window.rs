//! Joins the interface to miniquad: events in; frames, sound and the cursor out. It sleeps while nothing moves.

use miniquad::conf::{Conf, Platform};
use miniquad::{CursorIcon, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, date, window};

use super::gl::Gl;
use super::render::{Batcher, Damage};
use super::touch::{Finger, Touch};
use super::{Loader, Speaker};
use crate::profile::{Profile, Store};
use crate::rules::Setup;
use crate::ui::App;
use crate::ui::draw::Point;
use crate::ui::kit::{Input, Key, Request};

/// A frame after a pause, or a very slow one, counts for no more than this.
const LONGEST_FRAME: f32 = 0.1;

/// What each system reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    120.0
};

pub fn conf() -> Conf {
    Conf {
        window_title: "Doorwalker".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: None,
        platform: Platform {
            blocking_event_loop: true,
            linux_wm_class: "doorwalker",
            ..Platform::default()
        },
        ..Conf::default()
    }
}

pub struct Window {
    app: App,
    gl: Gl,
    batcher: Batcher,
    damage: Damage,
    loader: Loader,
    speaker: Speaker,
    finger: Finger,
    /// When the last frame began, unless the loop has slept since.
    last_frame: Option<f64>,
    /// The left button is down.
    pressed: bool,
    full_screen: bool,
    cursor: CursorIcon,
    /// `DOORWALKER_TRACE_FRAMES` is set, so each frame is reported for the benchmark to read.
    traces_frames: bool,
}

impl Window {
    pub fn new(store: impl Store + 'static, practice: Option<Setup>) -> Self {
        let (width, height) = window::screen_size();
        Self {
            app: App::with_profile(
                Profile::open(store),
                width as u32,
                height as u32,
                (date::now() * 1e6) as u64,
                practice,
            ),
            gl: Gl::new(),
            batcher: Batcher::default(),
            damage: Damage::default(),
            loader: Loader::new(),
            speaker: Speaker::new(),
            finger: Finger::default(),
            last_frame: None,
            pressed: false,
            full_screen: false,
            cursor: CursorIcon::Default,
            traces_frames: std::env::var_os("DOORWALKER_TRACE_FRAMES").is_some(),
        }
    }

    fn input(&mut self, input: Input) {
        self.pressed =
            input == Input::Press || self.pressed && matches!(input, Input::PointerAt(_));
        if self.app.input(input) {
            window::schedule_update();
        }
    }

    fn serve_requests(&mut self) {
        let settings = self.app.game.settings;
        self.speaker.set(settings.loudness(), self.app.music());
        for request in self.app.take_requests() {
            match request {
                Request::Play(cue) => self.speaker.play(cue),
                Request::Copy(text) => window::clipboard_set(&text),
                // It matters only straight after a touch.
                Request::Keyboard(_) => {}
                Request::Quit => window::order_quit(),
            }
        }
        if std::mem::replace(&mut self.full_screen, settings.full_screen) != settings.full_screen {
            window::set_fullscreen(settings.full_screen);
        }
        let cursor =
            if self.app.ui.is_over_control() { CursorIcon::Pointer } else { CursorIcon::Default };
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window::set_mouse_cursor(cursor);
        }
    }
}

impl EventHandler for Window {
    fn update(&mut self) {}

    fn draw(&mut self) {
        let now = date::now();
        let elapsed = self
            .last_frame
            .map_or(1.0 / 60.0, |last| ((now - last) as f32).clamp(0.0, LONGEST_FRAME));
        let size = window::screen_size();
        self.app.ui.resize(size.0 as u32, size.1 as u32);
        self.app.frame(elapsed);
        while let Some((picture, pixels)) = self.loader.poll() {
            self.batcher.deliver(picture, pixels, &mut self.gl);
        }
        self.batcher.batch(self.app.ui.list(), self.app.ui.step, &mut self.gl);
        self.batcher.take_wanted().into_iter().for_each(|picture| self.loader.request(picture));
        let size = (self.app.ui.list().width, self.app.ui.list().height);
        self.damage.assess(&self.batcher, size);
        let own_seconds = date::now() - now;
        let calls = self.gl.draw(&self.damage.mesh, size);
        self.serve_requests();
        #[cfg(target_arch = "wasm32")]
        super::web::describe(&self.app, self.batcher.is_loading());
        self.last_frame = (self.app.ui.is_moving() || self.batcher.is_loading()).then_some(now);
        // On X11, input that arrives during the last frame before a sleep is not drawn until more arrives. So that
        // frame is always an empty, quick one, and never falls between a press and its release.
        if self.last_frame.is_some() || !self.damage.mesh.quads.is_empty() || self.pressed {
            window::schedule_update();
        }
        if self.traces_frames {
            let (loading, more) = (self.batcher.is_loading(), self.last_frame.is_some());
            eprintln!(
                "frame at={now:.6} own={own_seconds:.6} calls={calls} loading={loading} more={more}"
            );
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        window::schedule_update();
    }

    fn window_restored_event(&mut self) {
        window::schedule_update();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input(Input::PointerAt(Point::new(x, y)));
    }

    // X11 passes on no expose event, so this also mends a window that was covered.
    fn mouse_enter_event(&mut self, _: MouseButton, _: f32, _: f32) {
        window::schedule_update();
    }

    fn mouse_leave_event(&mut self) {
        self.input(Input::PointerLeft);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.input(Input::Wheel((y / WHEEL_NOTCH).clamp(-3.0, 3.0)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        match button {
            MouseButton::Left => self.input(Input::Press),
            MouseButton::Right => self.input(Input::RightClick),
            _ => {}
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.mouse_motion_event(x, y);
            self.input(Input::Release);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let ui = &self.app.ui;
        let touch = Touch { phase, id, at: ui.aimed_at(Point::new(x, y)), time: date::now() };
        let (scale, on_control) = (ui.list().scale, ui.is_over_control());
        for input in self.finger.follow(touch, scale, on_control) {
            self.input(input);
        }
        #[cfg(target_arch = "wasm32")]
        super::web::offer_keyboard(&mut self.app);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeat: bool) {
        if !character.is_control() && !is_command(modifiers) && !repeat {
            self.input(Input::Key(Key::Char(character)));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        let key = match code {
            KeyCode::V if is_command(modifiers) => {
                let pasted = window::clipboard_get().unwrap_or_default();
                return self.app.paste(&pasted).then(window::schedule_update).unwrap_or_default();
            }
            KeyCode::Z if is_command(modifiers) => Key::Char('z'),
            // A key held down moves the focus again, but never acts again.
            KeyCode::Enter | KeyCode::KpEnter if !repeat => Key::Enter,
            KeyCode::Escape if !repeat => Key::Escape,
            KeyCode::F1 if !repeat => Key::F1,
            KeyCode::F11 if !repeat => Key::F11,
            KeyCode::Tab if modifiers.shift => Key::BackTab,
            KeyCode::Tab => Key::Tab,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::Backspace => Key::Backspace,
            _ => return,
        };
        self.input(Input::Key(key));
    }
}

/// Ctrl or Cmd, but not AltGr, which some systems report as Ctrl and Alt.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}
