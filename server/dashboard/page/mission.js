// The model's mission: its steps, any decision that waits, and the troubles that it and earlier ones have met.

import { byId, centreOn, fill, make } from "./dom.js";
import { clock, described, joined, situationOf, titled, words } from "./format.js";
import { detailOf, titleOf, warningsOf } from "./steps.js";

const TONES = { running: "busy", parked: "busy", succeeded: "good", failed: "fault" };

const ANSWERS = {
  resume: "The model resumed.",
  retry: "The model tried again.",
  skip: "The model skipped the step.",
  replace: "The model replaced the steps.",
  cancelled: "The model cancelled the mission.",
  failed: "The mission ended there.",
};

// A question that the mission was told to ask, and a person's Stop, are not faults.
const NO_FAULT = ["ask", "interrupted"];

export function showMissions({ mission, earlier_missions: earlier = [], game }) {
  const [state, tone] = mission ? standing(mission) : [];
  fill(byId("mission-id"), mission?.mission_id);
  fill(byId("mission-state"), make("i", tone, state));
  fill(byId("mission-note"), mission && noteOn(mission, game));
  const [list, steps] = [byId("steps"), mission?.steps ?? []];
  if (fill(list, ...steps.map((each) => stepRow(each, mission)))) {
    centreOn(list, list.children[steps.findLastIndex((each) => each.state !== "not_begun")]);
  }
  fill(byId("setbacks"), ...(mission ? troubleRows(mission) : []));
  byId("history").hidden = !earlier.length;
  fill(byId("earlier"), ...earlier.map(earlierRow));
  showDecision(mission);
}

// Its state in words, and their tone.
function standing({ state, steps, warnings }) {
  const hasWarnings = warnings.length || steps.some((each) => warningsOf(each).length);
  if (state === "succeeded" && hasWarnings) return ["Succeeded, with warnings", "warning"];
  return [state === "needs_decision" ? "Needs a decision" : titled(state), TONES[state] ?? "warning"];
}

function noteOn({ is_past: isPast, is_unattended: isUnattended, state }, game) {
  if (isUnattended) return "Its server is gone. Another can take it over.";
  if (!isPast || !game) return null;
  if (state === "interrupted") return `The ${game.backend} was restarted while this mission was under way.`;
  return `This is from before the ${game.backend} was last started.`;
}

function stepRow(line, { failure }) {
  const warnings = warningsOf(line);
  const reason = ["failed", "cancelled"].includes(line.state) && failure?.reason;
  return make(
    "li",
    line.state === "succeeded" && warnings.length ? "warned" : line.state,
    make("span", "", titleOf(line)),
    make("small", "", detailOf(line)),
    ...warnings.map((each) => make("small", "warning", each)),
    reason && make("small", "fault", reason),
  );
}

function troubleRows({ setbacks, warnings, failure, steps }) {
  const row = (tone, title, text) => make("li", "", make("span", tone, title), text && make("small", "", text));
  const setbackRow = ({ step, cause, message, answer }) =>
    row(NO_FAULT.includes(cause) ? "" : "warning", `Step ${step} stopped: ${words(cause)}`, told(message, answer));
  // A mission can fail with all its steps over, as when one was skipped.
  const isFailureUntold = failure && !steps.some((each) => ["failed", "cancelled"].includes(each.state));
  return [
    ...setbacks.filter((each) => each.cause !== "ask").map(setbackRow),
    ...warnings.map((each) => row("warning", each)),
    isFailureUntold && row("fault", failure.reason),
    failure?.crew_lost?.length && row("fault", `Killed: ${described(failure.crew_lost)}.`),
  ];
}

const told = (message, answer) => `${message} ${ANSWERS[answer] ?? ""}`.trim();

function earlierRow(mission) {
  const { mission_id: id, steps, setbacks, failure } = mission;
  const [state, tone] = standing(mission);
  const setback = setbacks.findLast((each) => !NO_FAULT.includes(each.cause));
  const trouble = failure?.reason ?? setback?.message ?? steps.flatMap(warningsOf)[0];
  const title = make("span", "", `Mission ${id} · `, make("span", tone, state));
  const plan = make("small", "", steps.map(titleOf).join(", "));
  return make("li", "", title, plan, trouble && make("small", "warning", trouble));
}

function showDecision(mission) {
  const decision = mission?.decision;
  byId("decision").hidden = !decision;
  if (!decision) return;
  const { body, situation, scene, ut, stop_pressed: _, ...figures } = decision.facts;
  const facts = joined(body, situationOf({ situation }), described(figures), ut != null && `UT ${clock(ut)}`);
  fill(
    byId("decision"),
    make("h2", "", "The model must decide", make("span", "", titled(decision.cause))),
    make("p", "", decision.message),
    make("small", "", facts),
    make("p", "", `Its options: ${decision.options.map(words).join(", ")}`),
  );
}
