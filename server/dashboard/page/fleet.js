// The fleet: a map round one body, and a list with each vessel's way home.

import { ask } from "./api.js";
import { byId, fill, make, tabs } from "./dom.js";
import { counted, joined, titled, whereIs, withUnit } from "./format.js";
import { showPicture } from "./picture.js";

// As on the map.
const WEAK_LINK = 0.25;

const KEY = "Green lines are links to home, and yellow ones are weak. A red vessel has no signal.";
const NO_COMMNET = "CommNet is off in this game, so no vessel needs a link.";

let centre = "";

export async function refreshFleet() {
  if (byId("fleet").hidden) return;
  const fleet = await ask(`fleet?centre=${encodeURIComponent(centre)}`).catch(() => null);
  if (!fleet) return;
  tabs(byId("centres"), fleet.centres.length > 1 ? fleet.centres : [], fleet.centre, choose);
  fill(byId("vessels"), ...fleet.vessels.map(row));
  fill(byId("fleet-key"), fleet.has_commnet ? KEY : NO_COMMNET);
  await showPicture(byId("fleet-map"), fleet.picture, `The fleet round ${fleet.centre}`);
}

function choose(body) {
  centre = body;
  refreshFleet();
}

function row(vessel) {
  const { name, kind, crew_count: crew, is_active: isActive } = vessel;
  const title = make("span", "", make("b", "", name), isActive && make("small", "", " · being flown"));
  const facts = joined(titled(kind), crew && counted(crew, "kerbal"), whereIs(vessel));
  return make("li", "", title, make("small", "", facts), linkOf(vessel));
}

function linkOf({ strength, route }) {
  if (strength === null) return null;
  if (strength === 0) return make("small", "fault", "No signal");
  const text = `Signal ${withUnit(Math.max(1, 100 * strength), "%")} → ${route.join(" → ")}`;
  return make("small", strength < WEAK_LINK ? "warning" : "good", text);
}
