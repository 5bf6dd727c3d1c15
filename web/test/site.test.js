// Plays the built site in Chromium. `.ci/web` runs this, and sets what it reads from the environment.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

import { DESKTOP, PHONE, Player, host } from "./browser.js";
import * as native from "./native.js";

// Too large for 32 bits, and for a JavaScript number.
const SEED = "12345678901234567891";
const MOST_BYTES = 2_000_000;

const { site, visit } = await host();

const fetched = (pattern) => site.sent.map(({ path }) => path).filter((path) => pattern.test(path));

async function begin(player) {
  await player.click("Play");
  if (player.device.hasTouch) {
    player.page.once("dialog", (dialog) => dialog.accept(SEED));
    await player.click("seed");
  } else {
    await player.page.keyboard.type(SEED);
    await player.settle();
  }
  await player.look(`worlds-${player.device.viewport.width}`);
  await player.click("Begin");
  const { setup } = (await player.saved("run.json")).recording;
  assert.equal(setup.seed, SEED);
  return setup.world;
}

/** Checks that the saved actions give the native build the log that the page shows, and returns its state. */
async function compare(player) {
  const { setup, actions } = (await player.saved("run.json")).recording;
  const words = actions.split(" ").filter(Boolean);
  const played = await native.follow(setup.world, setup.seed, words);
  assert.deepEqual(played.words, words);
  assert.deepEqual(player.frame.log, played.log);
  return played.state;
}

async function playTurn(player) {
  const card = (await compare(player)).actions.find(({ kind }) => kind === "play");
  await player.click("card", card.index);
  for (let state; (state = await compare(player)).question || player.sees("Cancel"); ) {
    const answer = state.actions.find(({ kind }) => kind === "choose")?.index;
    await player.click(player.sees("branch") ? "branch" : "card", answer);
  }
  await player.click("End Turn");
  assert.equal((await compare(player)).turn, 2);
  assert.match((await player.saved("run.json")).recording.actions, /^p\d.* e$/);
}

visit("the title needs at most 2 MB, and a world's pictures wait for that world", DESKTOP, async (player, report) => {
  const bytes = site.sent.reduce((sum, file) => sum + file.bytes, 0);
  const time = await player.page.evaluate(() => Math.round(firstFrameAt));
  report.diagnostic(`first frame after ${time} ms; ${bytes} bytes for the whole title screen`);
  assert.ok(bytes <= MOST_BYTES, `${bytes} bytes`);
  assert.deepEqual(fetched(/themes\/(?!shared\/)/), []);
  assert.deepEqual(fetched(/\.ogg$/), []);
  await player.look("title");
  await player.click("Play");
  assert.equal(fetched(/^assets\/themes\/(?!shared\/)/).length, 1, "only the chosen world's backdrop");
  await player.click("Back");
  const world = await begin(player);
  assert.deepEqual(fetched(new RegExp(`^assets/themes/(?!shared/|${world}/)`)), []);
  assert.notDeepEqual(fetched(new RegExp(`${world}/insets/`)), []);
});

for (const [name, device] of [["mouse", DESKTOP], ["touch", PHONE]]) {
  visit(`a turn by ${name} is heard, resumed after a reload, and exported`, device, async (player) => {
    await begin(player);
    await playTurn(player);
    await player.look(`table-${name}`);
    assert.ok(await player.page.evaluate(() => soundsStarted > 2 && mixer.context.state === "running"));
    await player.page.waitForFunction(() => music.source?.loop && !music.path.includes("shared"));
    const { log } = player.frame;

    await player.reload();
    await player.click("Continue");
    assert.deepEqual([player.frame.screen, player.frame.log], ["Table", log]);

    for (const button of ["Menu", "Concede", "Confirm"]) await player.click(button);
    const download = player.page.waitForEvent("download");
    await player.click("Export run");
    await player.look(`export-${name}`);
    assert.ok(native.run("replay", await (await download).path()).includes(`seed ${SEED}`));
  });
}

visit("a resting finger looks at a card without playing it, and a swipe carries it", PHONE, async (player) => {
  const world = await begin(player);
  const { log } = player.frame;
  const plays = (await compare(player)).actions.filter(({ kind }) => kind === "play");
  const results = await Promise.all(plays.map((play) => native.follow(world, SEED, [native.word(play)])));
  const aimed = results.findIndex(({ state }) => state.question?.kind === "target");
  assert.notEqual(aimed, -1, "SEED must deal a card that is aimed at a hazard");
  const [{ index }, target] = [plays[aimed], results[aimed].state.actions[0].index];
  await player.touch([player.place("card", index)], 0.6);
  assert.deepEqual([player.frame.pointed, player.frame.log, player.sees("Cancel")], [["card", index], log, false]);
  await player.look("hold");
  await player.touch([player.place("card", index), player.place("card", target)], 0.1);
  assert.equal((await player.saved("run.json")).recording.actions, `p${index} c${target}`);
});

visit("a tap that just misses a small button presses it", PHONE, async (player) => {
  await begin(player);
  const { x, y } = player.place("Log");
  await player.touch([{ x, y: y + 13 }], 0.05);
  assert.notEqual(player.frame.screen, "Table");
});

visit("a seed gives the native build's run in every world", DESKTOP, async (player) => {
  await begin(player);
  const { number, recording } = await player.saved("run.json");
  const folders = readdirSync(new URL("../../content/worlds", import.meta.url), { withFileTypes: true });
  for (const { name: world } of folders.filter((entry) => entry.isDirectory())) {
    const { words, log } = await native.play(world, SEED, ({ actions }, done) =>
      done < 300 ? actions[(done * done) % actions.length] : null,
    );
    // A save with no checkpoint is played from its seed.
    const run = { ...recording, setup: { ...recording.setup, world }, actions: words.join(" ") };
    const save = { ...(await player.saved("run.json")), number, recording: run, latest: null, turnStart: null };
    await player.page.evaluate((text) => localStorage.setItem("doorwalker/run.json", text), JSON.stringify(save));
    await player.reload();
    await player.click("Continue");
    assert.deepEqual(player.frame.log, log, world);
  }
});

visit("the game follows the window's size, and takes a pasted seed", DESKTOP, async (player) => {
  await player.page.setViewportSize({ width: 900, height: 700 });
  await player.settle();
  await player.click("Play");
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.page.evaluate(() => navigator.clipboard.writeText("Seed 42"));
  await player.page.keyboard.press("ControlOrMeta+v");
  await player.page.waitForFunction(() => frame.controls.some(([name]) => name === "Clear seed"));
  await player.click("Begin");
  await player.look("resized");
  assert.equal((await player.saved("run.json")).recording.setup.seed, "42");
});

visit("full storage is reported, and saving goes on once there is room", DESKTOP, async (player) => {
  await begin(player);
  const before = await player.saved("run.json");
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await player.click("End Turn");
  assert.deepEqual([player.frame.screen, await player.saved("run.json")], ["Bulletin", before]);
  await player.page.evaluate(() => localStorage.removeItem("filler"));
  await player.click("OK");
  await player.click("End Turn");
  assert.equal((await compare(player)).turn, 3);
});
