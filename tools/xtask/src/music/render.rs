//! From a score to a loop, through abc2midi, FluidSynth and FFmpeg.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::measure::{Figures, Frame, LOUDNESS, RATE};

const TICKS_IN_A_QUARTER: u64 = 480;
/// abc2midi ends a voice a few ticks late, so lengths are rounded down to this.
const SHORTEST_NOTE: u64 = TICKS_IN_A_QUARTER / 8;

const SYNTHESISER: &str = "fluidsynth -niq -C0 -g0.5 -Traw -Ofloat -Elittle -o synth.dynamic-sample-loading=1 \
    -o synth.reverb.room-size=0.7 -o synth.reverb.damp=0.4 -o synth.reverb.width=0.8 -o synth.reverb.level=0.7";
const FFMPEG: &str = "ffmpeg -nostdin -nostats -hide_banner -y";
const METER: &str = "-af ebur128=framelog=verbose";
/// Vorbis's quality -1, in FFmpeg's units, since its `-q` takes no negative number.
const QUALITY: i32 = -118;

/// The Ogg file, and what was measured after decoding it.
pub fn render(score: &Path, soundfont: &Path) -> Result<(Vec<u8>, Figures)> {
    ensure!(
        soundfont.is_file(),
        "there is no SoundFont {}: see docs/music.md",
        soundfont.display()
    );
    let scratch = tempfile::tempdir()?;
    let file = |name| scratch.path().join(name);
    let run = |line: &str, paths: &[&Path]| said_by(line, paths, scratch.path());

    fs::copy(score, file("score.abc"))?;
    let said = run("abc2midi score.abc -o score.mid", &[])?;
    ensure!(!said.contains("Error") && !said.contains("Warning"), "{}", said.trim());
    let length = length_in_frames(&run("mftext score.mid", &[])?)?;
    let players = [&std::path::absolute(soundfont)?, Path::new("score.mid")];
    run(&format!("{SYNTHESISER} -r{RATE} -F played.raw"), &players)?;
    let looped = wrap(&read_frames(&file("played.raw"))?, length);
    let bytes: Vec<u8> = looped.as_flattened().iter().flat_map(|one| one.to_le_bytes()).collect();
    fs::write(file("loop.raw"), bytes)?;

    let from_loop = format!("{FFMPEG} -f f32le -ar {RATE} -ac 2 -i loop.raw");
    let gain = LOUDNESS - loudness(&run(&format!("{from_loop} {METER} -f null -"), &[])?)?;
    run(
        &format!(
            "{from_loop} -af volume={gain}dB -c:a libvorbis -flags +qscale -global_quality {QUALITY} -bitexact loop.ogg"
        ),
        &[],
    )?;
    let said = run(&format!("{FFMPEG} -i loop.ogg {METER} -ar {RATE} -f f32le heard.raw"), &[])?;
    let (ogg, mut heard) = (fs::read(file("loop.ogg"))?, read_frames(&file("heard.raw"))?);
    // FFmpeg may decode the padding of the last block, which the file's stated length leaves out.
    heard.truncate(length);
    let figures = Figures::of(&heard, ogg.len(), loudness(&said)?);
    Ok((ogg, figures))
}

/// Runs a command line that must succeed, and returns all that it printed.
fn said_by(line: &str, paths: &[&Path], folder: &Path) -> Result<String> {
    let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let mut command = Command::new(program);
    let output =
        command.args(arguments.split_whitespace()).args(paths).current_dir(folder).output();
    let output = output.with_context(|| format!("cannot run {program}: see docs/music.md"))?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{program} failed: {}", said.trim());
    Ok(said)
}

/// From the events of a MIDI file, as `mftext` lists them.
fn length_in_frames(events: &str) -> Result<usize> {
    let (mut tempos, mut ends) = (Vec::<u64>::new(), Vec::new());
    for (time, event) in
        events.lines().filter_map(|line| line.strip_prefix("Time=")?.split_once("  "))
    {
        if let Some(tempo) = event.strip_prefix("Tempo, microseconds-per-MIDI-quarter-note=") {
            tempos.push(tempo.parse()?);
        } else if event.ends_with("end of track") {
            ends.push(time.parse::<u64>()? / SHORTEST_NOTE * SHORTEST_NOTE);
        }
    }
    tempos.dedup();
    let [tempo] = tempos[..] else { bail!("a score must keep to one tempo") };
    // Of several tracks, the first is no voice.
    let voices = ends.get(usize::from(ends.len() > 1)..).unwrap_or_default();
    let ticks = *voices.first().filter(|&&ticks| ticks > 0).context("the score has no notes")?;
    let quarters: Vec<f32> =
        voices.iter().map(|&end| end as f32 / TICKS_IN_A_QUARTER as f32).collect();
    ensure!(
        voices.iter().all(|&end| end == ticks),
        "the voices differ in length: {quarters:?} quarter notes"
    );
    Ok((ticks * tempo * RATE as u64 / (TICKS_IN_A_QUARTER * 1_000_000)) as usize)
}

/// Lays whatever rings on past the end over the start, as a second time through would have it.
fn wrap(played: &[Frame], length: usize) -> Vec<Frame> {
    let mut looped = vec![[0.0; 2]; length];
    for pass in played.chunks(length) {
        for (sum, sample) in looped.as_flattened_mut().iter_mut().zip(pass.as_flattened()) {
            *sum += sample;
        }
    }
    looped
}

fn read_frames(path: &Path) -> Result<Vec<Frame>> {
    let bytes = fs::read(path).context("nothing was played")?;
    let frames = bytes.as_chunks::<4>().0.as_chunks::<2>().0;
    Ok(frames.iter().map(|frame| frame.map(f32::from_le_bytes)).collect())
}

/// The integrated loudness in FFmpeg's summary.
fn loudness(said: &str) -> Result<f32> {
    let figure = said.rsplit_once(" I:").and_then(|(_, rest)| rest.split_whitespace().next());
    figure.and_then(|figure| figure.parse().ok()).context("FFmpeg measured no loudness")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tail_rings_on_over_the_start() {
        let played = [[1.0, 2.0], [3.0, 4.0], [0.5, 0.25]];
        assert_eq!(wrap(&played, 2), [[1.5, 2.25], [3.0, 4.0]]);
    }

    #[test]
    fn the_loop_is_as_long_as_its_voices_which_must_agree() {
        let length = |ends: [u32; 3]| {
            let ends = ends.map(|end| format!("Time={end}  Meta event, end of track\n")).concat();
            length_in_frames(&format!(
                "Time=0  Tempo, microseconds-per-MIDI-quarter-note=500000\n{ends}"
            ))
        };
        assert_eq!(length([2905, 2906, 2906]).unwrap(), 3 * RATE);
        assert!(length([2905, 2906, 2426]).unwrap_err().to_string().contains("[6.0, 5.0]"));
    }
}
