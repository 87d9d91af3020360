// Weekly reports as a grid of people by periods.

import { getPage } from "./api.js";
import { html } from "./dom.js";
import { badge, card, deadline, empty, inRepository, period, personLink, spaced, threadLink } from "./parts.js";
import { say } from "./preferences.js";

const PERIODS_SHOWN = 8;

export function reportMark(name, entry) {
  const mark = badge("report", entry.status);
  return spaced(entry.pr ? threadLink(name, entry.pr, mark) : mark, entry.late && html("small.late", {}, say("late")));
}

function heading(name, one) {
  const expected = one.roster.filter(({ status }) => status !== "excused");
  const handedIn = expected.filter(({ status }) => status !== "missing");
  const title = one.issue ? threadLink(name, one.issue, period(one)) : period(one);
  const due = one.deadline && html("small", {}, say("due", { time: deadline(one.deadline) }));
  return html("th", { scope: "col" }, title, due, html("small", {}, `${handedIn.length} / ${expected.length}`));
}

export async function reportsView({ full_name: name }, query) {
  const { periods, page, pages } = await getPage(`repos/${name}/reports`, { page: query.get("page") }, PERIODS_SHOWN);
  if (periods.length === 0) return empty("no-reports");

  const rosters = periods.map(({ roster }) => new Map(roster.map((entry) => [entry.user, entry])));
  const people = [...new Set(rosters.flatMap((roster) => [...roster.keys()]))].sort((a, b) => a.localeCompare(b));
  const cell = (entry) => html("td", {}, entry && reportMark(name, entry));
  const row = (user) =>
    html("tr", {}, html("th", { scope: "row" }, personLink(user)), rosters.map((roster) => cell(roster.get(user))));
  const grid = html(
    "table.roster",
    {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, say("column.who")), periods.map((one) => heading(name, one)))),
    html("tbody", {}, people.map(row)),
  );
  const turn = (key, target) => html("a", { href: inRepository(name, ["reports"], { page: target }) }, say(key));
  const turns = spaced(page > 1 && turn("newer", page - 1), page < pages && turn("older", page + 1));
  return card(say("tab.reports"), turns, html("div.scrolls", { id: "grid", tabindex: 0 }, grid));
}
