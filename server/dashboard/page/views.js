// The middle of the page: the craft in the editor, the trajectory, the ground track or the fleet.

import { ask } from "./api.js";
import { byId, fill, make, notify, tabs } from "./dom.js";
import { causesOf, told } from "./events.js";
import { refreshFleet } from "./fleet.js";
import { capitalised, counted, distance, joined, number, parted, situationOf } from "./format.js";
import { speed, titled, whereIs, withUnit } from "./format.js";
import { groundMap } from "./ground.js";
import { showPicture } from "./picture.js";

const [CRAFT, TRAJECTORY, GROUND, FLEET] = ["Craft", "Trajectory", "Ground track", "Fleet"];
const GROUNDED = ["PRELAUNCH", "LANDED", "SPLASHED"];
const FULL_SIGNAL = 0.995;

// Of the places that this page has seen for itself, since the journal is some seconds behind.
const MOST_SEEN = 1500;

const showGround = groundMap(byId("ground"));
let chosen = null;
let latest = null;
let track = null;
let seen = { key: null, points: [] };

// Until the person chooses a view, it is the one that suits the moment.
export function showView(state) {
  latest = state;
  const offered = viewsOf(state);
  const view = offered.includes(chosen) ? chosen : usualView(state, offered);
  const wasHidden = { ground: byId("ground").hidden, fleet: byId("fleet").hidden };
  tabs(byId("views"), offered, view, choose);
  byId("ground").hidden = view !== GROUND;
  byId("fleet").hidden = view !== FLEET;
  byId("view").hidden = view === GROUND || view === FLEET;
  if (view === GROUND && wasHidden.ground) refreshTrack();
  if (view === FLEET && wasHidden.fleet) refreshFleet();
  showWarning(state);
  showTarget(state.target);
  if (state.flight) showFlight(state, view);
  else showCraft(state, view);
}

function choose(view) {
  chosen = view;
  showView(latest);
}

function viewsOf({ flight, editor, game }) {
  if (flight) return [TRAJECTORY, GROUND, FLEET];
  if (editor) return [CRAFT, FLEET];
  return ["MAINMENU", "LOADING"].includes(game.scene) ? [] : [FLEET];
}

function usualView({ flight }, offered) {
  return GROUNDED.includes(flight?.situation) ? GROUND : offered[0];
}

function showCraft({ craft, editor }, view) {
  const isGrowing = Boolean(craft) && craft.built < craft.total;
  const parts = craft && counted(craft.total, "part");
  Object.assign(byId("build"), { hidden: !isGrowing, max: craft?.total ?? 1, value: craft?.built ?? 0 });
  fill(byId("situation"), view === CRAFT && craft?.name);
  fill(byId("activity"), isGrowing ? `Building: ${craft.built} of ${parts}` : parts);
  fill(byId("course"), view === CRAFT && craft && !isGrowing && `Mass ${withUnit(craft.mass, "t", 2)}`);
  byId("view").dataset.empty = editor ? (craft ? "" : "The editor is empty") : "No save is open";
  showPicture(byId("view"), view === CRAFT && craft?.picture, "The craft, coloured by stage");
}

function showFlight(state, view) {
  const { flight, biome, trajectory, course } = state;
  const guidance = flight.guidance.state === "running" ? titled(flight.guidance.phase) : "Guidance off";
  byId("build").hidden = true;
  byId("view").dataset.empty = "";
  fill(byId("situation"), joined(flight.body, situationOf(flight), parted(biome), signalOf(flight)));
  fill(byId("activity"), joined(guidance, flight.warp_rate > 1 && `warp ×${number(flight.warp_rate)}`));
  fill(byId("course"), view !== FLEET && !GROUNDED.includes(flight.situation) && `${capitalised(course)}.`);
  showPicture(byId("view"), view === TRAJECTORY && trajectory, "The vessel's trajectory");
  noteSeen(flight);
  if (view === GROUND) showTrack(state);
}

// A full signal is no news, and is all that there is where CommNet is off.
function signalOf({ signal }) {
  if (!signal || signal.strength > FULL_SIGNAL) return null;
  return signal.strength > 0 ? `signal ${withUnit(100 * signal.strength, "%")}` : "no signal";
}

function showWarning({ game, flight, log, guidance_warning: warning }) {
  const events = (log?.entries ?? []).map(told);
  const isLost = game.scene === "FLIGHT" && !flight && events.some((each) => each.type === "flight.vessel_lost");
  if (!isLost) return notify("flight-warning", flight?.guidance.state === "failed" ? "bad" : "", warning);
  const causes = causesOf(events).map((each) => make("p", "", each));
  const replay = Object.assign(make("a", "", "Watch its replay"), { href: `#flight=${log.flight}` });
  notify("flight-warning", "bad", make("b", "", "The vessel was lost."), ...causes, replay);
}

function showTarget(target) {
  byId("target").hidden = !target;
  if (!target) return;
  const gap = target.distance != null && `${distance(target.distance)} away, at ${speed(target.relative_speed)}`;
  fill(byId("target"), "Target: ", make("b", "", target.name), ` · ${joined(whereIs(target), gap)}`);
}

function noteSeen({ vessel_id: id, body, ut, latitude, longitude }) {
  const [key, lastUt] = [`${id} ${body}`, seen.points.at(-1)?.[0]];
  if (seen.key !== key || ut < lastUt) seen = { key, points: [] };
  if (ut !== lastUt) seen.points = [...seen.points.slice(-MOST_SEEN), [ut, latitude, longitude]];
}

function showTrack({ game, flight, biome, aim, target }) {
  const isCurrent = track?.vessel_id === flight.vessel_id && track.body === flight.body;
  const recorded = isCurrent ? track.past.filter(([ut]) => ut <= flight.ut) : [];
  const since = recorded.at(-1)?.[0] ?? -Infinity;
  const places = [
    aim && { ...aim, name: "Aim" },
    target?.place && target.body === flight.body && { ...target.place, name: target.name },
  ];
  showGround({
    backend: game.backend,
    body: flight.body,
    biome,
    now: [flight.ut, flight.latitude, flight.longitude],
    past: [...recorded, ...seen.points.filter(([ut]) => ut > since)],
    ahead: isCurrent ? track.ahead.filter(([ut]) => ut > flight.ut) : [],
    places: places.filter(Boolean),
  });
}

export async function refreshTrack() {
  if (!byId("ground").hidden) track = await ask("track").catch(() => track);
}
