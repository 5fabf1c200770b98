// The craft, its stages and resources, and its instruments.

import { byId, fill, gauge } from "./dom.js";
import { counted, number, parted, withUnit } from "./format.js";
import { instruments } from "./instruments.js";
import { showPicture } from "./picture.js";

const LOW = 0.1;
const showInstruments = instruments(byId("instruments"));

export function showVessel({ craft, stages = [], flight }) {
  byId("flight").hidden = byId("vessel").hidden = byId("aboard").hidden = !flight;
  byId("staging").hidden = !craft || (flight?.engine_summary.count === 0 && !stages.length);
  byId("live").classList.toggle("flying", Boolean(flight));
  byId("stages").dataset.empty = craft?.built < craft?.total ? "The craft is being built" : "No stage has fuel to burn";
  showStages(stages);
  showPicture(byId("inset"), flight && craft?.picture, "The craft as it is now");
  if (!flight) return;
  fill(byId("craft-name"), flight.vessel_name);
  fill(byId("craft-parts"), craft && counted(craft.total, "part"));
  showResources(flight.resources);
  showInstruments({ ...flight, ...flight.orbit, throttle: flight.requested_throttle });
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
    const share = amount / capacity;
    return gauge(parted(name), share, number(amount), `of ${number(capacity)}`, share < LOW ? "low" : "");
  };
  fill(byId("resources"), ...Object.entries(resources).filter(([, each]) => each.capacity > 0).map(row));
}
