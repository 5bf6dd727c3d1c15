//! The release binary in a 1280×720 window under Xvfb's software GL, played with xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};

use super::{median, release_binary, row, time, timed_row};

/// A process that is stopped with its handle.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One line of the game's `DOORWALKER_TRACE_FRAMES`.
struct Frame {
    /// Its start, since the Unix epoch.
    at: Duration,
    own: Duration,
    calls: usize,
    loading: bool,
    /// Another was asked for at once.
    more: bool,
}

impl Frame {
    fn parse(line: &str) -> Option<Self> {
        let field = |name: &str| {
            line.split(' ').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
        };
        let seconds = |name| Duration::try_from_secs_f64(field(name)?.parse().ok()?).ok();
        let (loading, more) = (field("loading")?.parse().ok()?, field("more")?.parse().ok()?);
        Some(Self {
            at: seconds("at")?,
            own: seconds("own")?,
            calls: field("calls")?.parse().ok()?,
            loading,
            more,
        })
    }
}

struct Game {
    process: Running,
    launched: Duration,
    trace: PathBuf,
    _data: tempfile::TempDir,
}

impl Game {
    fn launch(binary: &Path, display: &str, arguments: &[&str]) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let trace = data.path().join("trace");
        let mut command = Command::new(binary);
        command.args(arguments).stderr(File::create(&trace)?).env("DISPLAY", display);
        command.env("DOORWALKER_DATA_DIR", data.path()).env("DOORWALKER_TRACE_FRAMES", "1");
        let launched = SystemTime::UNIX_EPOCH.elapsed()?;
        Ok(Self { process: Running(command.spawn()?), launched, trace, _data: data })
    }

    fn frames(&self) -> Result<Vec<Frame>> {
        Ok(fs::read_to_string(&self.trace)?.lines().filter_map(Frame::parse).collect())
    }

    /// Waits until it has stopped drawing.
    fn settle(&self) -> Result<Vec<Frame>> {
        for _ in 0..100 {
            sleep(Duration::from_millis(200));
            let frames = self.frames()?;
            if frames.last().is_some_and(|frame| !frame.more) {
                return Ok(frames);
            }
        }
        bail!(
            "the game did not come to rest:\n{}",
            fs::read_to_string(&self.trace)?.lines().last().unwrap_or_default()
        )
    }

    fn peak_megabytes(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
        });
        Ok(peak.context("the kernel gave no peak memory")? / 1024)
    }
}

fn start_display() -> Result<(Running, String)> {
    let mut command = Command::new("Xvfb");
    command
        .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = Running(command.spawn().context("cannot run Xvfb")?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?)
        .read_line(&mut number)?;
    Ok((server, format!(":{}", number.trim())))
}

const TABLE: [&str; 6] = ["--world", "transit-authority", "--seed", "5", "--act", "2"];

pub fn window() -> Result<()> {
    let binary = release_binary()?;
    let (_server, display) = start_display()?;

    // A frame is on the screen by the time that the next begins.
    let shown = |arguments: &[&str], wanted: fn(&Frame) -> bool| {
        median(5, |_| {
            let game = Game::launch(&binary, &display, arguments)?;
            let frames = game.settle()?;
            let index = frames.iter().position(wanted).context("no such frame was drawn")?;
            Ok(frames.get(index + 1).unwrap_or(&frames[index]).at.saturating_sub(game.launched))
        })
    };
    timed_row(
        "Launch to the first interactive frame, at the title",
        shown(&[], |_| true)?,
        Duration::from_millis(400),
    );
    timed_row(
        "Launch to the first interactive frame, at the table",
        shown(&TABLE, |_| true)?,
        Duration::from_millis(400),
    );
    row(
        "Launch to the table with every picture faded in",
        &format!("{:.0?}", shown(&TABLE, |frame| !frame.loading)?),
        "none",
        true,
    );

    let game = Game::launch(&binary, &display, &TABLE)?;
    let dealt = game.settle()?.len();
    let turn = [
        "mousemove 560 600",
        "mousemove 740 600",
        "mousemove 640 200",
        "mousemove 1200 60",
        "key w",
        "key Escape",
        "key e",
    ];
    for step in turn.iter().cycle().take(4 * turn.len()) {
        time(Command::new("xdotool").args(step.split(' ')).env("DISPLAY", &display))?;
        game.settle()?;
    }
    let frames = game.frames()?;
    report(&frames[dealt..]);
    let megabytes = game.peak_megabytes()?;
    row("Peak resident memory", &format!("{megabytes} MB"), "200 MB", megabytes < 200);
    sleep(Duration::from_secs(2));
    let idle = game.frames()?.len() - frames.len();
    row("Frames drawn in 2 s while nothing moves", &idle.to_string(), "0", idle == 0);
    Ok(())
}

fn report(frames: &[Frame]) {
    let ranked = |mut times: Vec<Duration>| {
        times.sort();
        [50, 95].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or_default())
    };
    let [usual, slow] = ranked(frames.iter().map(|frame| frame.own).collect());
    timed_row("Our own CPU a frame over four turns, median", usual, Duration::from_millis(1));
    timed_row(
        "Our own CPU a frame over four turns, 95th percentile",
        slow,
        Duration::from_millis(1),
    );
    let calls = frames.iter().map(|frame| frame.calls).max().unwrap_or(0);
    row("Most draw calls in a frame", &calls.to_string(), "10", calls <= 10);
    let intervals = frames
        .windows(2)
        .filter(|pair| pair[0].more)
        .map(|pair| pair[1].at.saturating_sub(pair[0].at));
    for (name, interval) in ["median", "slowest 5%"].into_iter().zip(ranked(intervals.collect())) {
        let rate = interval.as_secs_f64().recip();
        row(
            &format!("Frames a second while things move, {name}"),
            &format!("{rate:.0}"),
            "60",
            rate >= 60.0,
        );
    }
}
