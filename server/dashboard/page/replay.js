// The list of the journal's flights. The address names the one that is open, as #flight=3. It needs no game.

import { ask } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { clock, joined } from "./format.js";
import { outcomeOf, showFlight, showNoFlight } from "./player.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const rows = new Map();
let flights = [];
let chosen = null;
let loaded = null;
let opensLatest = false;

const flightInAddress = () => new URLSearchParams(location.hash.slice(1)).get("flight");

export async function listFlights() {
  flights = (await ask("flights").catch(() => ({ flights }))).flights;
  await show();
}

// While the page has no game to show, it opens the latest flight unasked.
export function openLatestFlight(isWanted) {
  if (opensLatest === isWanted) return;
  opensLatest = isWanted;
  show();
}

async function show() {
  const latest = opensLatest && flights.length ? String(flights[0].flight) : null;
  chosen = flightInAddress() ?? chosen ?? latest;
  showList();
  if (!chosen) return;
  // A flight that is still being flown is loaded again as it grows.
  const listed = flights.find((each) => String(each.flight) === chosen);
  const wanted = joined(chosen, listed?.entry_count, listed?.outcome);
  if (wanted === loaded) return;
  loaded = wanted;
  const flight = await ask(`flights/${encodeURIComponent(chosen)}`).catch((error) => ({ error }));
  if (wanted !== loaded) return;
  if (flight.samples?.length) return showFlight(flight);
  const isRefused = flight.error?.name === "Error";
  if (flight.error && !isRefused) loaded = null;
  else showNoFlight(isRefused ? flight.error.message : "Nothing of this flight was recorded.");
}

// Each row stays the same element, so that new flights do not take the focus from it.
function showList() {
  const list = byId("flights");
  const wanted = flights.map(rowOf);
  for (const row of [...list.children]) if (!wanted.includes(row)) row.remove();
  wanted.forEach((row, place) => list.children[place] === row || list.insertBefore(row, list.children[place] ?? null));
}

function rowOf(flight) {
  const { flight: number, craft, at, start_ut: start, last_ut: last } = flight;
  if (!rows.has(number)) rows.set(number, make("li", "", Object.assign(make("a"), { href: `#flight=${number}` })));
  const link = rows.get(number).firstChild;
  const [outcome, tone] = outcomeOf(flight);
  const facts = make("small", "", outcome && make("span", tone, `${outcome} · `), `${clock(last - start)} long`);
  fill(link, make("span", "", `${number}. ${craft}`), facts, make("small", "", DATE.format(new Date(at))));
  link.ariaCurrent = String(number) === chosen ? "true" : null;
  return rows.get(number);
}

async function followAddress() {
  await show();
  if (flightInAddress() && !document.body.classList.contains("gameless")) byId("replay").scrollIntoView();
}

addEventListener("hashchange", followAddress);
if (flightInAddress()) followAddress();
