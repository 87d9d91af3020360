// One contributor's tasks, pull requests and weekly reports, across repositories.

import { get } from "./api.js";
import { html } from "./dom.js";
import { card, count, inRepository, moment, period, table, tile } from "./parts.js";
import { say } from "./preferences.js";
import { pullTitle } from "./pulls.js";
import { reportMark } from "./reports.js";
import { taskColumns } from "./tasks.js";

function pullState({ state, waits_for: wait }) {
  if (wait) return html("span.badge.in_review", {}, say(`wait.${wait}`));
  return html(`span.badge.${state === "merged" ? "done" : "open"}`, {}, say(`pull.${state}`));
}

export async function personView(login) {
  const { tasks, pulls, reports, ...person } = await get(`contributors/${encodeURIComponent(login)}`);
  const where = ["column.repository", ({ repository }) => html("a", { href: inRepository(repository) }, repository)];
  const section = (key, items, columns) => items.length > 0 && card(say(key), null, table(items, [...columns, where]));
  const tally = (items, test) => count(items.filter(test).length);
  return [
    html("h1", {}, person.login),
    html(
      "div.tiles",
      {},
      tile(tally(tasks, ({ status }) => status === "done"), "tile.done"),
      tile(tally(tasks, ({ status }) => status !== "done"), "tile.held"),
      tile(tally(pulls, ({ state }) => state === "merged"), "tile.merged"),
      tile(tally(reports, ({ status }) => status === "submitted" || status === "merged"), "tile.reports"),
    ),
    section("tab.tasks", tasks, taskColumns((task) => task.repository)),
    section("tab.pulls", pulls, [
      ["column.pull", (pull) => pullTitle(pull.repository, pull)],
      ["column.status", pullState],
      ["column.updated", (pull) => moment(pull.updated_at)],
    ]),
    section("tab.reports", reports, [
      ["column.period", (report) => html("span", { title: `${report.start} – ${report.end}` }, period(report))],
      ["column.status", (report) => reportMark(report.repository, report)],
    ]),
  ];
}
