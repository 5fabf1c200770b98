// A mission's step in words: what it is, what shows that it was done, and what went wrong in it.

import { clock, counted, described, distance, joined, parted, speed } from "./format.js";
import { titled, whereIs, withUnit, words } from "./format.js";

// For each kind of step, the word and the field that complete its title.
const OBJECTS = {
  launch: ["", "craft"],
  transfer: ["to", "body"],
  flyby: ["of", "body"],
  rendezvous: ["with", "target"],
  dock: ["with", "target"],
  rescue: ["", "target"],
  switch: ["to", "vessel"],
  checkpoint: ["", "name"],
};

// Evidence that is told as a warning, or that only a model has use for.
const UNTOLD = /^(state|ut|warning|cause|crew\w*|contracts_\w+|delta_v\w*|\w+_id|target|science|notes|actions|fields)$/;

const without = (record, isLeftOut) => Object.fromEntries(Object.entries(record).filter(([key]) => !isLeftOut(key)));

const placeOf = ({ latitude, longitude }) => described({ latitude, longitude });

export function titleOf({ step, evidence }) {
  const [word, field] = OBJECTS[step.do] ?? [];
  const met = field === "target" && (evidence.target_name ?? evidence.target);
  const object = met || step[field];
  if (step.do === "maneuver") return titled(step.goal);
  return [titled(step.do), object && word, object].filter(Boolean).join(" ");
}

export function detailOf({ step, evidence, state }) {
  const isInTitle = (key) => ["do", "goal", OBJECTS[step.do]?.[1]].includes(key);
  const settings = step.do === "ask" ? step.message : described(without(step, isInTitle));
  const cost = evidence.delta_v && `Δv ${withUnit(evidence.delta_v, "m/s")}`.replaceAll(" ", "\u00a0");
  const completed = Object.values(evidence.contracts_completed ?? {}).map((goal) => `Contract completed: ${goal}`);
  return joined((state === "succeeded" && proofOf(step, evidence)) || settings, cost, ...completed);
}

function proofOf(step, evidence) {
  const { orbit, touchdown, body, crew } = evidence;
  if (orbit) return whereIs({ body, orbit, situation: orbit.apoapsis == null ? "ESCAPING" : "ORBITING" });
  if (touchdown) {
    const miss = touchdown.miss_distance != null && `${distance(touchdown.miss_distance)} from the spot`;
    return joined(`Down on ${body} at ${speed(Math.abs(touchdown.vertical_speed))}`, parted(evidence.biome), miss);
  }
  if (step.do === "rendezvous") return `${distance(evidence.distance)} away, at ${speed(evidence.relative_speed)}`;
  if (evidence.flag) return joined(`Planted on ${body} by ${evidence.kerbal}`, placeOf(evidence.flag));
  if (step.do === "checkpoint") return `Saved at UT ${clock(evidence.ut)}`;
  if (step.do === "wait") return `Until UT ${clock(evidence.ut)}`;
  if (crew?.length) return described(crew);
  return described(without(evidence, (key) => UNTOLD.test(key)));
}

// What a step that is done has cost beyond its fuel. Any of these takes away its green tick.
export function warningsOf({ evidence, state, parts_lost: lostInFlight = 0 }) {
  const lost = Math.max(lostInFlight, evidence.touchdown?.parts_lost ?? 0);
  const isLossTold = /It (has )?lost /.test(evidence.warning ?? "");
  const warnings = [
    state === "skipped" && `Skipped${evidence.cause ? `, after: ${words(evidence.cause)}` : ""}.`,
    evidence.warning,
    lost > 0 && !isLossTold && `It lost ${counted(lost, "part")}.`,
    evidence.crew_lost?.length && `Killed: ${described(evidence.crew_lost)}.`,
    ...Object.values(evidence.contracts_failed ?? {}).map((goal) => `Contract failed: ${goal}`),
  ];
  return warnings.filter(Boolean);
}
