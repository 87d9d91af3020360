// Weekly reports as a grid of people by periods.

import { get } from "./api.js";
import { html } from "./dom.js";
import { badge, card, empty, inRepository, period, personLink, spaced, threadLink } from "./parts.js";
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
  return html("th", { scope: "col", title: `${one.start} – ${one.end}` }, title, html("small", {}, `${handedIn.length} / ${expected.length}`));
}

export async function reportsView({ full_name: name }, query) {
  const page = Number(query.get("page")) || 1;
  const { periods, total } = await get(`repos/${name}/reports`, { page, per_page: PERIODS_SHOWN });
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
  const turns = spaced(page > 1 && turn("newer", page - 1), page * PERIODS_SHOWN < total && turn("older", page + 1));
  return card(say("tab.reports"), turns, html("div.scrolls", { tabindex: 0 }, grid));
}
