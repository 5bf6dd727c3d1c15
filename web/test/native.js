// The native build, which the browser's runs are compared with.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const program = process.env.DOORWALKER_BIN;
const LETTERS = { play: "p", discard: "d", choose: "c", endTurn: "e", done: "x" };

/** An action as a save spells it. */
export const word = (action) => LETTERS[action.kind] + (action.index ?? "");

export const run = (...args) => execFileSync(program, args, { encoding: "utf8" });

/** Plays until `choose` returns no action or the run ends. Returns the actions and the log up to the last live state. */
export async function play(world, seed, choose) {
  const child = spawn(program, ["play", "--world", world, "--seed", seed, "--json"]);
  const complaints = text(child.stderr);
  const played = { words: [], log: [] };
  let last = [];
  for await (const line of createInterface(child.stdout)) {
    const state = JSON.parse(line);
    if (state.status !== "playing") break;
    played.words.push(...last);
    played.log.push(...state.events);
    played.state = state;
    const action = choose(state, played.words.length);
    if (!action) break;
    last = [word(action)];
    child.stdin.write(`${state.actions.indexOf(action)}\n`);
  }
  child.stdin.end();
  if (!played.state) throw new Error(await complaints);
  return played;
}

export const follow = (world, seed, words) =>
  play(world, seed, (state, done) => state.actions.find((action) => word(action) === words[done]));
