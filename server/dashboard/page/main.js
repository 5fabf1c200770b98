import { ask, isRecorded, repeat } from "./api.js";
import { showCalls } from "./calls.js";
import { showCareer } from "./career.js";
import { byId, fill, notify } from "./dom.js";
import { showLog } from "./events.js";
import { refreshFleet } from "./fleet.js";
import { clock, joined, titled } from "./format.js";
import { showMissions } from "./mission.js";
import { listFlights, openLatestFlight } from "./replay.js";
import { noteReading, showStop } from "./stop.js";
import { showVessel } from "./vessel.js";
import { refreshTrack, showView } from "./views.js";

const [STATE_MS, MAPS_MS, FLIGHTS_MS] = [200, 1000, 2000];
const SCENES = { MAINMENU: "Main menu", SPACECENTER: "Space centre", TRACKSTATION: "Tracking station" };

const PAUSES = {
  player: "paused by the player",
  client: "paused by the model",
  mission: "paused for a decision",
  rehearsal: "paused for a rehearsal",
  lease: "paused, as no server flies its mission",
  mission_due: "paused for a mission that is due",
};

const NO_DASHBOARD = {
  label: "No dashboard",
  text: "The program that serves this page has ended. This page goes on when it is back.",
  is_bad: true,
};

let hasSeenGame = false;

async function refresh() {
  const reading = noteReading();
  const state = await ask("state").catch(() => null);
  if (!state) return showProblem(NO_DASHBOARD);
  hasSeenGame ||= Boolean(state.game);
  document.body.classList.toggle("gameless", !hasSeenGame);
  showCalls(state);
  showMissions(state);
  showLog(state);
  showStop(state.game, reading);
  openLatestFlight(!hasSeenGame);
  if (isRecorded) return showLink("Recording", "");
  if (state.problem) return showProblem(state.problem);
  showHeader(state);
  if (state.is_loading) return;
  showVessel(state);
  showView(state);
  showCareer(state);
}

function showHeader({ game, editor, is_loading: isLoading }) {
  if (isLoading) showLink("Loading", "waiting");
  else if (game.paused) showLink("Paused", "waiting");
  else showLink("Live", "live");
  notify("problem", "");
  byId("live").classList.remove("stale");
  const scene = editor?.editor_mode ?? SCENES[game.scene] ?? titled(game.scene);
  const save = game.backend === "game" && game.save;
  fill(byId("place"), joined(titled(game.backend), save, scene, PAUSES[game.paused_by]));
  fill(byId("clock"), `UT ${clock(game.ut)}`);
}

function showProblem({ label, text, is_bad: isBad }) {
  showLink(label, isBad ? "gone" : "waiting");
  notify("problem", isBad ? "bad" : "calm", text);
  byId("live").classList.add("stale");
}

function showLink(label, tone) {
  fill(byId("link"), label);
  byId("link").className = `chip ${tone}`;
}

if (isRecorded) {
  document.body.classList.add("recorded");
  await refresh();
  await listFlights();
} else {
  repeat(STATE_MS, refresh);
  repeat(MAPS_MS, refreshTrack);
  repeat(MAPS_MS, refreshFleet);
  repeat(FLIGHTS_MS, listFlights);
}
