// The model's last calls.

import { byId, fill, make } from "./dom.js";
import { joined, withUnit, words } from "./format.js";

const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function showCalls({ calls, journal_problem: problem }) {
  byId("calls").dataset.empty = problem ?? "No call yet";
  fill(byId("calls"), ...calls.map(row));
}

function row({ tool, arguments: given, outcome, seconds, at }) {
  const result = make("small", "", joined(words(outcome), withUnit(seconds, "s", 2), TIME.format(new Date(at))));
  const code = given && Object.assign(make("code", "", given), { title: given });
  return make("li", outcome === "ok" ? "" : "fault", make("span", "", tool), result, code);
}
