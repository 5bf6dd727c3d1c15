// Fits gl.js's input, clipboard and full screen to what a browser allows.
"use strict";

const pressKey = (code, modifiers = 0) => wasm_exports?.key_down(into_sapp_keycode(code), modifiers, false);

let wantsFullScreen = false;

/** The browser can refuse or leave full screen by itself, and then the game's setting follows. */
function followFullScreen() {
  if (wantsFullScreen && !document.fullscreenElement) pressKey("F11");
}

provide({
  // While an event is handled, the time is that of the event, so that a slow frame cannot turn a tap into a hold.
  now: () => (performance.timeOrigin + (window.event?.timeStamp ?? performance.now())) / 1000,
  sapp_set_clipboard(pointer, length) {
    // Only https pages have navigator.clipboard. On others, gl.js answers the copy command with this variable.
    clipboard = textAt(pointer, length);
    if (navigator.clipboard) navigator.clipboard.writeText(clipboard);
    else document.execCommand("copy");
  },
  async sapp_set_fullscreen(on) {
    wantsFullScreen = Boolean(on);
    try {
      await (on ? canvas.requestFullscreen() : document.fullscreenElement && document.exitFullscreen());
    } catch {
      setTimeout(followFullScreen);
    }
  },
});

document.addEventListener("fullscreenchange", followFullScreen);
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// A drag that ends outside the page still ends.
canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
// The link would lie over the table.
canvas.addEventListener("pointerup", () => document.getElementById("credits").remove(), { once: true });

// F11 is the browser's, and so is every shortcut but undo. gl.js knows nothing of the Command key.
for (const type of ["keydown", "keypress"]) {
  addEventListener(type, (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isShortcut || event.code === "F11") event.stopPropagation();
    if (isShortcut && type === "keydown" && event.key === "z") pressKey("KeyZ", SAPP_MODIFIER_CTRL);
  }, true);
}

// The text arrives after its key. The game is told of the key once gl.js has passed the text on.
addEventListener("paste", () => setTimeout(pressKey, 0, "KeyV", SAPP_MODIFIER_CTRL));
