// The page's one control. Its notice follows the game, so it goes as soon as the game is resumed.

import { ask } from "./api.js";
import { byId, notify } from "./dom.js";

const REFUSAL_MS = 10000;
const PAUSED = "Guidance is off and the game is paused.";
const NOT_YET_FLYING = "The game has been told to stop before anything flies.";
const NO_ANSWER = "No answer came, so the game may not have stopped. Press Escape in the game to pause it yourself.";

// Readings of the game are numbered. One that began before Stop was answered cannot tell of it.
let latestReading = 0;
let firstTrusted = 0;
let refusalEnds = 0;

export const noteReading = () => ++latestReading;

export function showStop(game, reading) {
  if (reading < firstTrusted) return;
  if (game?.stopped) showStopped(game.paused);
  else if (performance.now() > refusalEnds) notify("stop-result", "");
}

function showStopped(isPaused) {
  const done = isPaused ? PAUSED : NOT_YET_FLYING;
  refusalEnds = 0;
  notify("stop-result", "", `Stop was pressed. ${done} To go on, tell the model to resume.`);
}

// Never disabled: the page's idea of the game may be a moment old.
async function stop() {
  firstTrusted = Infinity;
  notify("stop-result", "", "Stopping…");
  try {
    const { paused } = await ask("stop", { method: "POST", headers: { "X-Mission-Control": "stop" } });
    showStopped(paused);
  } catch (error) {
    notify("stop-result", "bad", error.name === "Error" ? error.message : NO_ANSWER);
    refusalEnds = performance.now() + REFUSAL_MS;
  }
  firstTrusted = latestReading + 1;
}

byId("stop").addEventListener("click", stop);
