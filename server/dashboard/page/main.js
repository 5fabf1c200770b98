import { ask, repeat } from "./api.js";
import { showCareer } from "./career.js";
import { byId, fill } from "./dom.js";
import { clock, joined, titled } from "./format.js";
import { showCalls, showMission } from "./mission.js";
import { listFlights } from "./replay.js";
import { showVessel } from "./vessel.js";

const [STATE_MS, FLIGHTS_MS, NOTICE_MS] = [200, 2000, 10000];
const SCENES = { MAINMENU: "Main menu", SPACECENTER: "Space center", TRACKSTATION: "Tracking station" };

// A change of scene can cause a refusal or two, which are not worth a notice.
const QUIET_DELAYS = 5;

let delays = 0;
let noticeTimer;

async function refresh() {
  const state = await ask("state").catch(() => null);
  if (!state) return showLink("No dashboard", "gone", "The dashboard's server does not answer. This page goes on when it is back.");
  showCalls(state);
  const { problem, game } = state;
  if (problem?.code === "not_started") return showLink("Waiting", "waiting", `${problem.message} ${problem.hint}`);
  if (problem) return showLink("No game", "gone", `${problem.message} ${problem.hint} This page goes on when the game is back.`);
  const isDelayed = "delay" in state;
  delays = isDelayed ? delays + 1 : 0;
  if (isDelayed) showLink("Loading", "waiting", delays > QUIET_DELAYS && state.delay);
  else showLink(game.paused ? "Paused" : "Live", game.paused ? "waiting" : "live");
  const scene = state.editor?.editor_mode ?? SCENES[game.scene] ?? titled(game.scene);
  fill(byId("place"), joined(titled(game.backend), game.backend === "game" && game.save, scene));
  fill(byId("clock"), `UT ${clock(game.ut)}`);
  if (isDelayed) return;
  showVessel(state);
  showMission(state);
  showCareer(state);
}

function showLink(label, kind, problem) {
  fill(byId("link"), label);
  byId("link").className = `chip ${kind}`;
  notify("problem", problem, kind === "gone");
  byId("live").classList.toggle("stale", Boolean(problem));
}

function notify(id, text, isBad = false) {
  fill(byId(id), text);
  byId(id).classList.toggle("bad", isBad);
  byId(id).hidden = !text;
}

// Never disabled: the page's idea of the game may be a moment old.
async function stop() {
  clearTimeout(noticeTimer);
  notify("stop-result", "Stopping…");
  try {
    const { paused } = await ask("stop", { method: "POST", headers: { "X-Mission-Control": "stop" } });
    const done = paused ? "Guidance is off and the game is paused." : "The game has been told to stop before anything flies.";
    notify("stop-result", `${done} To go on, tell the model to resume.`);
  } catch (error) {
    notify("stop-result", error.name === "Error" ? error.message : "No answer came. Press Escape in the game.", true);
  }
  noticeTimer = setTimeout(() => notify("stop-result", ""), NOTICE_MS);
}

byId("stop").addEventListener("click", stop);
repeat(STATE_MS, refresh);
repeat(FLIGHTS_MS, listFlights);
