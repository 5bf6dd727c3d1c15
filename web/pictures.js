// Fetches pictures, and decodes them at the size that the game asks for. `cargo xtask web` writes `PREVIEWS`.
"use strict";

const LONGEST_RETRY_MS = 8000;

const pictureFiles = new Map();
const decodedPictures = new Map();
let lastTicket = 0;

/** Keeps trying while the network or the server is down. */
async function download(url, priority) {
  for (let pause = 250; ; pause = Math.min(pause * 2, LONGEST_RETRY_MS)) {
    const response = await fetch(url, { priority }).catch(() => null);
    const file = response?.status < 500 && (await response.blob().catch(() => null));
    if (file) return file;
    await new Promise((wake) => setTimeout(wake, pause));
  }
}

function pictureFile(path, priority) {
  if (!pictureFiles.has(path)) pictureFiles.set(path, download(urlOf(path), priority));
  return pictureFiles.get(path);
}

async function decode(path, width, height) {
  const small = width <= PREVIEWS.width && PREVIEWS.paths.includes(path);
  const file = await pictureFile(small ? `previews/${path}.webp` : `assets/${path}`, "high");
  const bitmap = await createImageBitmap(file, { resizeWidth: width, resizeHeight: height, resizeQuality: "high" });
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height).data;
}

provide({
  pictures_fetch(pointer, length) {
    pictureFile(`assets/${textAt(pointer, length)}`, "low");
  },
  pictures_request(pointer, length, width, height) {
    const [ticket, path] = [++lastTicket, textAt(pointer, length)];
    decode(path, width, height)
      .catch((error) => {
        console.error(`cannot show ${path}: ${error.message}`);
        return new Uint8Array();
      })
      .then((pixels) => decodedPictures.set(ticket, pixels));
    return ticket;
  },
  pictures_poll(ticket) {
    const pixels = decodedPictures.get(ticket);
    decodedPictures.delete(ticket);
    return reply(pixels);
  },
});
