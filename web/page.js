// Starts the game, and passes bytes to and from it. src/platform/web/page.rs declares what these scripts provide.
// `canvas`, `importObject`, `wasm_memory` and `wasm_exports` belong to miniquad's gl.js.
"use strict";

// Returned in place of a length.
const NOTHING = -1;
const FULL = -2;
const REFUSED = -3;

const provide = (functions) => Object.assign(importObject.env, functions);
const bytesAt = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer, length);
const textAt = (pointer, length) => new TextDecoder().decode(bytesAt(pointer, length));
const urlOf = (path) => path.split("/").map(encodeURIComponent).join("/");

let lastReply;

/** Holds bytes or text for `page_take`, and returns their length. */
function reply(value) {
  if (value == null) return NOTHING;
  lastReply = typeof value === "string" ? new TextEncoder().encode(value) : value;
  return lastReply.length;
}

provide({
  page_take(pointer, length) {
    bytesAt(pointer, length).set(lastReply);
    lastReply = null;
  },
  page_ask: (pointer, length) => reply(prompt(textAt(pointer, length))),
  page_show_credits: (shown) => document.getElementById("credits").toggleAttribute("hidden", !shown),
  // A program that drives the browser sets `window.watchDoorwalker`, which is then called with each frame.
  page_is_watched: () => "watchDoorwalker" in window,
  page_describe: (pointer, length) => window.watchDoorwalker(JSON.parse(textAt(pointer, length))),
});

function showNotice(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.hidden = !text;
  canvas.hidden = Boolean(text);
}

// The program is compressed beforehand, so that any static server sends it small. A file named .gz would be
// unpacked on the way by some servers and not by others.
async function fetchProgram() {
  const response = await fetch("doorwalker.wasm.gzip");
  if (!response.ok) throw new Error(`the server answered ${response.status} for the program`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  try {
    if (location.protocol === "file:") throw new Error("it must be opened from a web server, not as a file");
    const fetching = fetchProgram();
    // gl.js gets this same context later. The game smooths its own edges, and needs no depth.
    if (!canvas.getContext("webgl", { alpha: false, antialias: false, depth: false })) {
      throw new Error("this browser has WebGL turned off");
    }
    const program = await WebAssembly.compileStreaming(fetching);
    add_missing_functions_stabs(program);
    wasm_exports = (await WebAssembly.instantiate(program, importObject)).exports;
    wasm_memory = wasm_exports.memory;
    wasm_exports.main();
    takeOverKeys();
    showNotice("");
  } catch (error) {
    showNotice(`Doorwalker cannot start: ${error.message}.`);
    throw error;
  }
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    showNotice("Doorwalker has stopped on a fault. Reload the page to go on from your last action.");
  }
});

// A phone takes the textures of a page that is out of sight. Every action is saved, so starting again loses nothing.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());
