// A flight's events in words. An old journal may lack any field.

import { byId, fill, make } from "./dom.js";
import { clock, counted, described, distance, speed, titled } from "./format.js";

const SAME_CRASH_S = 3;

// m/s. Few parts bear more.
const CRASH_SPEED = 20;

function touchdown({ situation, vertical_speed: sink, horizontal_speed: drift }) {
  const isWet = situation === "SPLASHED";
  const at = speed(Math.hypot(sink, drift));
  if (-sink > CRASH_SPEED) return [`Hit the ${isWet ? "water" : "ground"} at ${at}`, "fault"];
  return [`${isWet ? "Splashdown" : "Touchdown"} at ${at}`];
}

function endOfGuidance({ state, reason = "" }) {
  if (state === "succeeded") return [reason || "Guidance met its goal"];
  return [`Guidance ${state}. ${reason}`, state === "failed" ? "fault" : "warning"];
}

// For each type, its words and its tone.
const EVENTS = {
  "flight.liftoff": () => ["Lift-off"],
  "flight.stage.changed": (data) => [`Stage ${data.stage} fired`],
  "flight.flameout": (data) => [`Flame-out of ${counted(data.part_ids?.length ?? 1, "engine")}`],
  "flight.soi.changed": (data) => [`Entered the sphere of ${data.body}`],
  "flight.touchdown": touchdown,
  "flight.docked": () => ["Docked", "good"],
  "flight.undocked": () => ["Undocked"],
  "flight.boarded": (data) => [`${data.kerbal} came aboard`],
  "flight.recovered": (data) => [data.crew?.length ? `Recovered, with ${described(data.crew)}` : "Recovered", "good"],
  "flight.guidance.finished": endOfGuidance,
  "flight.manual_override": () => ["The player took the controls", "warning"],
  "flight.link.lost": () => ["The signal was lost", "warning"],
  "flight.link.regained": () => ["The signal came back"],
  "flight.attitude_lost": (data) => [`It tumbled at ${distance(data.altitude)}`, "fault"],
  "flight.commandability_lost": () => ["Control was lost", "fault"],
  "flight.joint_broke": (data) => [`The joint of ${data.part_id} broke`, "fault"],
  "flight.part_lost": (data) => [`Lost ${counted(data.lost, "part")}`, "fault"],
  "flight.vessel_lost": () => ["The vessel was destroyed", "fault"],
  "flight.crew_lost": (data) => [`Killed: ${described(data.crew ?? [])}`, "fault"],
  "flight.science.lost": () => ["Science was lost", "warning"],
  "contract.completed": (data) => [`Contract completed: ${data.goal}`, "good"],
  "contract.failed": (data) => [`Contract failed: ${data.goal}`, "fault"],
  "mission.decision": (data) => [`The mission stopped. ${data.message}`, data.cause === "ask" ? "" : "warning"],
  "mission.warning": (data) => [data.message, "warning"],
};

export function told(entry) {
  const [text, tone = ""] = EVENTS[entry.type]?.(entry.data) ?? [titled(entry.type)];
  return { ...entry, text: text.trim(), tone };
}

// The contents of its row in a log.
export const cellsOf = ({ ut, text, tone }, start) => [make("time", "", clock(ut - start)), make("span", tone, text)];

// Why a flight went wrong, the first cause first. Of guidance's failures, the last is the one that was not made good.
export function causesOf(events) {
  const lastEnd = events.findLast((each) => each.type === "flight.guidance.finished");
  const causeOf = (each) => {
    if (each === lastEnd && each.data.state === "failed") return each.data.reason;
    return each.type === "mission.warning" ? each.text : each.why;
  };
  const loss = events.findLast((each) => each.type === "flight.vessel_lost");
  // A part that went in the last crash has the same cause as the vessel.
  const isOfTheCrash = (each) => loss && each !== loss && each.why && loss.ut - each.ut < SAME_CRASH_S;
  return [...new Set(events.filter((each) => !isOfTheCrash(each)).map(causeOf).filter(Boolean))];
}

export function showLog({ log, editor }) {
  byId("logbook").hidden = !log || Boolean(editor);
  const row = (entry) => make("li", "", make("div", "", ...cellsOf(told(entry), log.start_ut)));
  fill(byId("log"), ...(log?.entries ?? []).map(row).reverse());
}
