//! Opens the window on the display that the environment names, or says why it cannot.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use miniquad::conf::{Conf, Icon, LinuxBackend};

use super::loader::{decode, resize};
use super::render::Scaled;
use super::storage::Disk;
use super::window::{Window, conf};
use super::{Content, Files};
use crate::ui::App;
use crate::ui::draw::Image;
use doorwalker_engine::rules::Setup;

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window: {0}.\nThe game can be played as text instead: try `doorwalker play --help`."
)]
pub struct NoWindow(String);

/// Runs the game until its window is closed. With a set-up, it goes straight to that practice run.
pub fn open(content: Content, practice: Option<Setup>) -> Result<(), NoWindow> {
    let conf = || Conf { icon: icon(content), ..conf() };
    open_window(&conf, move |_| Window::new(content, Disk::of_player(), practice.clone()))
}

/// Has the window draw a frame. Any thread may call it.
pub type Alarm = Arc<dyn Fn() + Send + Sync>;

/// Runs an app that has a [`Tool`](crate::ui::Tool) until its window is closed. The app's assets are in `files`.
pub fn open_tool(
    title: &str,
    (window_width, window_height): (i32, i32),
    files: Files,
    app: impl Fn(Alarm) -> App + Clone + 'static,
) -> Result<(), NoWindow> {
    let conf = || Conf { window_title: title.to_owned(), window_width, window_height, ..conf() };
    open_window(&conf, move |alarm| {
        let app = app(alarm);
        Window::of(Content { tables: app.ui.tables, files }, app, true)
    })
}

fn open_window(
    conf: &dyn Fn() -> Conf,
    window: impl Fn(Alarm) -> Window + Clone + 'static,
) -> Result<(), NoWindow> {
    if !cfg!(target_os = "linux") {
        return try_backend(conf(), LinuxBackend::default(), window).map_err(NoWindow);
    }
    // X11 comes first, since under Wayland it still gives the window its frame and its icon.
    let mut faults = Vec::new();
    for (variable, backend) in
        [("DISPLAY", LinuxBackend::X11Only), ("WAYLAND_DISPLAY", LinuxBackend::WaylandOnly)]
    {
        let Some(display) = std::env::var_os(variable).filter(|display| !display.is_empty()) else {
            continue;
        };
        match try_backend(conf(), backend, window.clone()) {
            Ok(()) => return Ok(()),
            Err(fault) => faults.push(format!("{variable} is {}, but {fault}", display.display())),
        }
    }
    Err(NoWindow(if faults.is_empty() {
        "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned()
    } else {
        faults.join("; ")
    }))
}

/// miniquad can only panic when the display or GL is at fault, so a panic before the game starts becomes an error.
fn try_backend(
    mut conf: Conf,
    backend: LinuxBackend,
    window: impl Fn(Alarm) -> Window + 'static,
) -> Result<(), String> {
    conf.platform.linux_backend = backend;
    let usual_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let hook = Rc::clone(&usual_hook);
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, move || {
            hook.take().into_iter().for_each(panic::set_hook);
            #[cfg(target_os = "linux")]
            if backend == LinuxBackend::X11Only
                && let Some(x11) = super::x11::X11::connect()
            {
                let ringer = Arc::clone(&x11);
                return Box::new(window(Arc::new(move || ringer.ask_for_frame())).helped_by(x11));
            }
            Box::new(window(Arc::new(|| {})))
        });
    }));
    let Some(hook) = usual_hook.take() else {
        return result.map_err(|payload| panic::resume_unwind(payload));
    };
    panic::set_hook(hook);
    result.map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        match message.unwrap_or_default() {
            message if message.starts_with("XOpenDisplay") => {
                "no X server answers there".to_owned()
            }
            message => format!("it cannot be used with OpenGL ({message})"),
        }
    })
}

fn icon(content: Content) -> Option<Icon> {
    let asset = Image::of(content.tables, content.tables.built_in.window_icon);
    let decoded = decode(&content.bytes(asset.asset)?).ok()?;
    let at = |width| resize(&decoded, Scaled { asset, width }).into_raw();
    Some(Icon {
        small: at(16).try_into().ok()?,
        medium: at(32).try_into().ok()?,
        big: at(64).try_into().ok()?,
    })
}
