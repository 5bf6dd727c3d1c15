// Saves in localStorage, and exports as downloads.
"use strict";

// Other pages of the same host share the storage.
const keyAt = (pointer, length) => `doorwalker/${textAt(pointer, length)}`;

function withStorage(use) {
  try {
    return reply(use(localStorage));
  } catch (error) {
    return error.name === "QuotaExceededError" ? FULL : REFUSED;
  }
}

provide({
  saves_get: (key, length) => withStorage((storage) => storage.getItem(keyAt(key, length))),
  saves_set: (key, length, text, size) =>
    withStorage((storage) => storage.setItem(keyAt(key, length), textAt(text, size))),
  saves_remove: (key, length) => withStorage((storage) => storage.removeItem(keyAt(key, length))),
  saves_download(name, length, text, size) {
    const link = document.createElement("a");
    link.download = textAt(name, length);
    link.href = URL.createObjectURL(new Blob([textAt(text, size)], { type: "application/json" }));
    link.click();
  },
});
