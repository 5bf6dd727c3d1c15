//! The real binary and its window.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use doorwalker::sim::Policy;
use doorwalker::ui::kit::{Id, Input, Key};
use image::RgbaImage;

use crate::driver::{Driver, setup};
use crate::runs::{mouse, play};

pub fn game(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doorwalker"));
    command.env("DOORWALKER_DATA_DIR", data);
    command
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_text_play() {
    let data = tempfile::tempdir().unwrap();
    let absent = data.path().join("absent");
    let cases = [
        (None, "there is no display"),
        (Some("DISPLAY"), "DISPLAY is "),
        (Some("WAYLAND_DISPLAY"), "WAYLAND_DISPLAY is "),
    ];
    for (variable, cause) in cases {
        let mut command = game(data.path());
        let output = command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .envs(variable.map(|name| (name, &absent)))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(
            said.contains(cause) && said.contains("doorwalker play") && !said.contains("panicked"),
            "{said}"
        );
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn xdotool_words(input: Input) -> String {
    match input {
        Input::PointerAt(point) => format!("mousemove {} {}", point.x.round(), point.y.round()),
        Input::Press => "mousedown 1".to_owned(),
        Input::Release => "mouseup 1".to_owned(),
        Input::RightClick => "click 3".to_owned(),
        Input::Key(Key::Char(letter)) => format!("key {letter}"),
        Input::Key(Key::Enter) => "key Return".to_owned(),
        Input::Key(key) => format!("key {key:?}"),
        Input::Wheel(_) | Input::PointerLeft => unreachable!("the script has none"),
    }
}

/// The share of pixels that clearly differ.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let differing = a
        .pixels()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24));
    differing.count() as f64 / f64::from(a.width() * a.height())
}

/// Sends the real window what the twin has been sent, and waits until it shows what the twin does.
fn compare(twin: &mut Driver, state: &str) {
    let words: Vec<_> = twin.sent.drain(..).map(xdotool_words).collect();
    if !words.is_empty() {
        assert!(
            Command::new("xdotool")
                .args(words.join(" ").split(' '))
                .status()
                .expect("xdotool is installed")
                .success()
        );
    }
    let (expected, start) = (twin.picture(), Instant::now());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("window-{state}.png"));
    loop {
        std::thread::sleep(Duration::from_millis(500));
        assert!(
            Command::new("import")
                .args(["-window", "root"])
                .arg(&path)
                .status()
                .expect("ImageMagick is installed")
                .success()
        );
        let differing = difference(&expected, &image::open(&path).unwrap().into_rgba8());
        // One wrong digit is more than this.
        if differing < 0.00002 {
            return;
        }
        if start.elapsed() > Duration::from_secs(60) {
            expected.save(path.with_extension("expected.png")).unwrap();
            panic!("{:.3}% of {} is not as expected", differing * 100.0, path.display());
        }
    }
}

/// Waits until the window has stopped drawing frames.
fn wait_for_sleep(trace: &Path) {
    let traced = || trace.metadata().unwrap().len();
    let is_asleep = || {
        let before = traced();
        std::thread::sleep(Duration::from_secs(1));
        before > 0 && traced() == before
    };
    assert!((0..30).any(|_| is_asleep()), "the window goes on drawing while nothing moves");
}

/// Plays a whole run with real input, beside a twin that has no display, and holds their pictures together.
#[test]
#[ignore = "needs a 1280x720 X server, xdotool and ImageMagick: run .ci/window"]
fn the_window_shows_what_real_input_should_bring_about() {
    let data = tempfile::tempdir().unwrap();
    let trace = data.path().join("trace");
    let mut command = game(data.path());
    command.args(["--world", "answers", "--seed", "2"]).env("DOORWALKER_TRACE_FRAMES", "1");
    let _game = Running(command.stderr(File::create(&trace).unwrap()).spawn().unwrap());
    let mut twin = Driver::new((1280, 720));
    let go = twin.app.game.start(setup("answers", 2, &[]));
    twin.app.go(go);
    twin.settle();
    assert!(
        Command::new("xdotool")
            .args(["search", "--sync", "--onlyvisible", "--name", "Doorwalker"])
            .output()
            .unwrap()
            .status
            .success()
    );
    twin.point_at("Go back");
    compare(&mut twin, "notice");

    twin.click("Continue");
    twin.point_at(Id("card", 0));
    compare(&mut twin, "hazard");
    wait_for_sleep(&trace);

    twin.drag(Id("card", twin.place_of("Explore")), twin.spot(Id("card", 0)));
    twin.key(Key::Char('z'));
    twin.click(Id("card", twin.place_of("Explore")));
    twin.key(Key::Tab);
    compare(&mut twin, "aiming");

    twin.send(Input::RightClick);
    play(&mut twin, Driver::choose_by_key, Policy::Greedy, 6);
    compare(&mut twin, "keyboard");

    play(&mut twin, mouse, Policy::Greedy, 1000);
    assert_eq!(twin.app.screen(), "Ending");
    compare(&mut twin, "ending");
}
