// One contributor's tasks, pull requests and weekly reports, across repositories.

import { get } from "./api.js";
import { html } from "./dom.js";
import { card, count, deadline, empty, inRepository, moment, period, site, table, tile, unlessMissing } from "./parts.js";
import { say } from "./preferences.js";
import { pullSubject } from "./pulls.js";
import { reportMark } from "./reports.js";
import { taskColumns } from "./tasks.js";

const LOOKS = { done: "done", partly_done: "approved", under_way: "claimed", deferred: "deferred" };

function pullState({ state, waits_for: wait }) {
  if (wait) return html("span.badge.in_review", {}, say(`wait.${wait}`));
  return html(`span.badge.${state === "merged" ? "done" : "open"}`, {}, say(`pull.${state}`));
}

export async function personView(login) {
  const person = await unlessMissing(get(`contributors/${encodeURIComponent(login)}`));
  const { tasks = [], former_tasks: former = [], pulls = [], reports = [] } = person ?? {};
  const heading = [
    html("h1", {}, person?.login ?? login),
    html("p", {}, html("a", { href: `${site.githubUrl}/${encodeURIComponent(login)}` }, say("profile"))),
  ];
  if ([tasks, former, pulls, reports].flat().length === 0) return [heading, empty("no-work")];

  const part = ["column.part", (task) => html(`span.badge.${LOOKS[task.part] ?? "open"}`, {}, say(`part.${task.part}`))];
  const columnsOfTasks = taskColumns((task) => task.repository).map((column) => (column[0] === "column.status" ? part : column));
  const where = ["column.repository", ({ repository }) => html("a", { href: inRepository(repository) }, repository)];
  const section = (key, items, columns) => items.length > 0 && card(say(key), null, table(items, [...columns, where]));
  const tally = (items, test) => count(items.filter(test).length);
  return [
    heading,
    html(
      "div.tiles",
      {},
      tile(tally(tasks, (task) => task.part === "done"), "tile.done"),
      tile(tally(tasks, (task) => task.part === "under_way"), "tile.held"),
      tile(tally(pulls, ({ state }) => state === "merged"), "tile.merged"),
      tile(tally(reports, ({ status }) => status === "submitted" || status === "merged"), "tile.reports"),
    ),
    section("tab.tasks", tasks, columnsOfTasks),
    section("former-tasks", former, columnsOfTasks),
    section("tab.pulls", pulls, [
      ["column.pull", (pull) => pullSubject(pull.repository, pull)],
      ["column.status", pullState],
      ["column.updated", (pull) => moment(pull.updated_at)],
    ]),
    section("tab.reports", reports, [
      ["column.period", period],
      ["column.deadline", (report) => report.deadline && deadline(report.deadline)],
      ["column.status", (report) => reportMark(report.repository, report)],
    ]),
  ];
}
