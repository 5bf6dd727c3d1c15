// Plays the game's cues and music through WebAudio, which may start only after a click, a touch or a key.
"use strict";

// The same cue twice within this many seconds would only be louder.
const INSTANT = 0.025;

const cues = new Map();
const music = Object.assign(new Audio(), { loop: true });
let wanted = { loudness: 0, level: 0, path: "" };
let mixer;

function applySound() {
  if (!mixer) return;
  mixer.all.gain.value = wanted.loudness;
  mixer.music.gain.value = wanted.level;
  // A refusal is tried again at the next input.
  if (wanted.path && !document.hidden) music.play().catch(() => {});
  else music.pause();
}

function wakeSound() {
  if (!mixer) {
    const context = new AudioContext();
    mixer = { context, all: new GainNode(context), music: new GainNode(context) };
    context.createMediaElementSource(music).connect(mixer.music).connect(mixer.all).connect(context.destination);
  }
  mixer.context.resume();
  applySound();
}

for (const type of ["mousedown", "touchend", "keydown"]) addEventListener(type, wakeSound, true);
document.addEventListener("visibilitychange", applySound);

provide({
  sound_define(cue, pointer, length, sampleRate) {
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(new Float32Array(wasm_memory.buffer, pointer, length), 0);
    cues.set(cue, { buffer, playedAt: -Infinity });
  },
  sound_play(number) {
    const cue = cues.get(number);
    if (!mixer || mixer.context.currentTime - cue.playedAt < INSTANT) return;
    cue.playedAt = mixer.context.currentTime;
    const source = new AudioBufferSourceNode(mixer.context, { buffer: cue.buffer });
    source.connect(mixer.all);
    source.start();
  },
  sound_set(loudness, level, pointer, length) {
    const path = textAt(pointer, length);
    if (path && path !== wanted.path) music.src = urlOf(`assets/${path}`);
    wanted = { loudness, level, path };
    applySound();
  },
});
