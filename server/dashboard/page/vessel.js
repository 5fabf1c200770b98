// The craft, its stages and resources, and where it is going.

import { byId, fill, gauge } from "./dom.js";
import { counted, joined, number, titled, withUnit, words } from "./format.js";
import { instruments } from "./instruments.js";

const LOW = 0.1;
const FULL_SIGNAL = 0.995;
const showInstruments = instruments(byId("instruments"));

export function showVessel({ editor, craft, stages, flight, biome, trajectory }) {
  const isGrowing = Boolean(craft) && craft.built < craft.total;
  Object.assign(byId("build"), { hidden: !isGrowing, max: craft?.total ?? 1, value: craft?.built ?? 0 });
  byId("flight").hidden = byId("vessel").hidden = byId("aboard").hidden = !flight;
  byId("live").classList.toggle("flying", Boolean(flight));
  fill(byId("view-title"), flight ? "Trajectory" : "Craft");
  byId("view").dataset.empty = flight || craft ? "" : editor ? "The editor is empty" : "No vessel is flying";
  showStages(stages ?? []);
  showResources(flight?.resources ?? {});
  if (flight) return showFlight(flight, biome, craft, trajectory);
  fill(byId("situation"), craft?.name);
  fill(byId("activity"), craft && `${isGrowing ? `Building: ${craft.built} of ` : ""}${counted(craft.total, "part")}`);
  showPicture("view", craft?.picture, "The craft from the side and from above");
  showPicture("inset", null);
}

function showFlight(flight, biome, craft, trajectory) {
  const guidance = flight.guidance.state === "running" ? titled(flight.guidance.phase) : "Guidance off";
  fill(byId("situation"), joined(flight.body, words(flight.situation).replace("sub ", "sub"), biome, signalOf(flight)));
  fill(byId("activity"), joined(guidance, flight.warp_rate > 1 && `warp ×${number(flight.warp_rate)}`));
  fill(byId("craft-name"), flight.vessel_name);
  fill(byId("craft-parts"), craft && counted(craft.total, "part"));
  showPicture("view", trajectory, "The vessel's trajectory");
  showPicture("inset", craft?.inset, "The craft as it is now");
  showInstruments({ ...flight, ...flight.orbit, throttle: flight.requested_throttle });
}

// A full signal is no news, and is all that there is where CommNet is off.
function signalOf({ signal }) {
  if (!signal || signal.strength > FULL_SIGNAL) return null;
  return signal.strength > 0 ? `signal ${withUnit(100 * signal.strength, "%")}` : "no signal";
}

// The old picture stays until the new one is ready, and one is fetched at a time.
async function showPicture(id, source, description) {
  const frame = byId(id);
  frame.wanted = source;
  if (!source) return frame.replaceChildren();
  if (frame.isLoading || frame.firstChild?.getAttribute("src") === source) return;
  const image = Object.assign(new Image(), { src: source, alt: description });
  frame.isLoading = true;
  const isSound = await image.decode().then(() => true, () => false);
  frame.isLoading = false;
  if (isSound && frame.wanted) frame.replaceChildren(image);
}

function showStages(stages) {
  const amounts = stages.map((stage) => stage.delta_v_vacuum);
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  const row = ({ stage, delta_v_vacuum: amount, burn_time: seconds }) =>
    gauge(`Stage ${stage}`, amount / Math.max(...amounts), withUnit(amount, "m/s"), withUnit(seconds, "s"));
  fill(byId("stages-total"), stages.length && `Δv ${withUnit(total, "m/s")} in vacuum`);
  fill(byId("stages"), ...stages.map(row));
}

function showResources(resources) {
  const row = ([name, { amount, capacity }]) => {
    const [label, share] = [titled(name.replace(/(?<=[a-z])(?<!Mono)(?=[A-Z])/g, " ")), amount / capacity];
    return gauge(label, share, number(amount), `of ${number(capacity)}`, share < LOW ? "low" : "");
  };
  fill(byId("resources"), ...Object.entries(resources).filter(([, each]) => each.capacity > 0).map(row));
}
