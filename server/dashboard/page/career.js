// Where the career stands: its balance, its active contracts, and the missions that wait for their turn.

import { byId, fill, make } from "./dom.js";
import { clock, counted, joined, number, titled } from "./format.js";

export function showCareer({ career, parked = [], game }) {
  byId("career").hidden = !career;
  byId("agenda").hidden = !parked.length;
  fill(byId("parked"), ...parked.map((each) => parkedRow(each, game.ut)));
  if (!career) return;
  const balance = Object.entries({ Funds: career.funds, Science: career.science, Reputation: career.reputation });
  const figure = ([label, value]) => make("div", "", make("dt", "", label), make("dd", "", number(Math.floor(value))));
  fill(byId("balance"), ...balance.filter(([, value]) => value !== null).map(figure));
  fill(byId("researched"), `${counted(career.nodes_researched, "node")} researched`);
  byId("contracts").hidden = career.funds === null;
  fill(byId("contracts"), ...career.contracts.map((each) => contractRow(each, game.ut)));
}

function contractRow({ goal, conditions, funds, deadline_ut: deadline }, ut) {
  const met = conditions.filter((each) => each.state === "met").length;
  const progress = `${met} of ${counted(conditions.length, "condition")} met`;
  const detail = joined(progress, `${number(funds)} funds`, deadline && `${clock(deadline - ut)} left`);
  return make("li", "", make("span", "", goal), make("small", "", detail));
}

function parkedRow({ mission_id: id, step, do: kind, next_ut: next, due_ut: due, last_ut: last }, ut) {
  const title = `Mission ${id}, step ${step}: ${titled(kind)}`;
  // Only a mission with a time of its own has a last moment.
  const overdue = last == null ? "Waits for its turn" : "Due: the clock waits for it to be flown";
  const detail = due > ut ? `Goes on in ${clock(next - ut)}` : overdue;
  return make("li", "", make("span", "", title), make("small", "", detail));
}
