// Plays one recorded flight.

import { chart } from "./chart.js";
import { byId, centreOn, fill, make, notify } from "./dom.js";
import { causesOf, cellsOf, told } from "./events.js";
import { clock, joined, words } from "./format.js";
import { groundMap } from "./ground.js";
import { instruments } from "./instruments.js";

const SAMPLE_MS = 40;

const OUTCOMES = {
  recovered: ["Recovered", "good"],
  lost: ["Lost", "fault"],
  docked: ["Docked", "good"],
  boarded: ["Back aboard", "good"],
  reverted: ["Reverted", "warning"],
};

const [play, moment, log] = ["play", "moment", "replay-log"].map(byId);
const showInstruments = instruments(byId("replay-instruments"));
const showGround = groundMap(byId("replay-ground"));
let flight = null;
let moveCursor = null;
let timer = null;
let centred = null;

// In words, and their tone. A flight that has not ended has none.
export const outcomeOf = ({ outcome }) => OUTCOMES[outcome] ?? [];

export function showNoFlight(why) {
  flight = null;
  setPlaying(false);
  byId("recording").hidden = byId("verdict").hidden = true;
  fill(byId("replay-name"));
  fill(byId("replay-outcome"));
  fill(byId("replay-note"), why);
}

export function showFlight(recorded) {
  const { samples } = recorded;
  const last = samples.length - 1;
  const indexAt = (ut) => Math.min(samples.findLastIndex((each) => each.ut < ut) + 1, last);
  // As a flight grows the moment stays, or follows its end.
  const isSame = flight?.flight === recorded.flight;
  const kept = isSame && (moment.value === moment.max ? last : indexAt(flight.samples[moment.valueAsNumber].ut));
  const events = recorded.events.map((each) => ({ ...told(each), index: indexAt(each.ut) }));
  const track = samples.map((each) => [each.ut, each.latitude ?? 0, each.longitude ?? 0]);
  flight = { ...recorded, events, track };
  if (!isSame) setPlaying(false);
  byId("recording").hidden = false;
  Object.assign(moment, { max: last, value: kept || 0 });
  showSummary();
  log.replaceChildren(...events.map(logRow));
  centred = null;
  drawChart();
}

function showSummary() {
  const [outcome, tone] = outcomeOf(flight);
  const isLost = flight.outcome === "lost";
  const causes = causesOf(flight.events);
  const headline = isLost ? "The vessel was lost." : causes.length && "Not all went well.";
  fill(byId("replay-name"), `${flight.flight}. ${flight.craft}`);
  fill(byId("replay-outcome"), make("i", tone, outcome));
  fill(byId("replay-note"));
  const lines = causes.map((each) => make("p", "", each));
  notify("verdict", isLost ? "bad" : "", headline && make("b", "", headline), ...lines);
}

function logRow(event) {
  const button = Object.assign(make("button", "", ...cellsOf(event, flight.start_ut)), { type: "button" });
  button.addEventListener("click", () => {
    moment.value = event.index;
    showMoment();
  });
  return make("li", "", button);
}

function drawChart() {
  if (!flight) return;
  moveCursor = chart(byId("chart"), flight.samples, flight.events, flight.start_ut);
  showMoment();
}

function showMoment() {
  const index = moment.valueAsNumber;
  const now = flight.samples[index];
  showInstruments(now);
  moveCursor(index);
  fill(byId("replay-clock"), `T+${clock(now.ut - flight.start_ut)}`);
  fill(byId("replay-event"), make("b", "", joined(now.body, `stage ${now.stage}`, words(now.phase))));
  markEvents(index);
  showTrack(index);
}

// All the events of the latest sample that has any are marked, so that none hides another.
function markEvents(index) {
  const latest = flight.events.findLastIndex((each) => each.index <= index);
  if (latest === centred) return;
  centred = latest;
  flight.events.forEach((event, place) => {
    log.children[place].classList.toggle("present", event.index === flight.events[latest]?.index);
    log.children[place].classList.toggle("ahead", place > latest);
  });
  centreOn(log, log.children[Math.max(0, latest)]);
}

// The map is of the stay at one body that the moment lies in.
function showTrack(index) {
  const { samples, track, campaign } = flight;
  const { body } = samples[index];
  const first = samples.findLastIndex((each, place) => place < index && each.body !== body) + 1;
  const next = samples.findIndex((each, place) => place > index && each.body !== body);
  const whole = track.slice(first, next < 0 ? undefined : next);
  const [past, ahead] = [whole.slice(0, index - first), whole.slice(index - first + 1)];
  showGround({ backend: campaign.split("/")[0], body, now: track[index], past, ahead, places: [], whole });
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  if (isPlaying && moment.value === moment.max) moment.value = 0;
  timer = isPlaying ? setInterval(advance, SAMPLE_MS) : null;
  fill(play, isPlaying ? "Pause" : "Play");
}

function advance() {
  moment.stepUp();
  showMoment();
  if (moment.value === moment.max) setPlaying(false);
}

let chartWidth = 0;

new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width !== chartWidth) drawChart();
  chartWidth = contentRect.width;
}).observe(byId("chart"));
moment.addEventListener("input", showMoment);
play.addEventListener("click", () => setPlaying(!timer));
