// Open pull requests, by whom they wait for.

import { getAll } from "./api.js";
import { html } from "./dom.js";
import { bar, card, count, empty, inRepository, moment, personLink, spaced, table, threadLink } from "./parts.js";
import { say } from "./preferences.js";

const WAITS = ["reviewer", "maintainer", "author", "blocker", "docent"];

function byWait(pulls) {
  return WAITS.map((wait) => [wait, pulls.filter((pull) => pull.waits_for === wait)]);
}

export function waitingBars(pulls) {
  if (pulls.length === 0) return empty("no-pulls");
  const groups = byWait(pulls);
  const most = Math.max(...groups.map(([, group]) => group.length));
  const row = ([wait, group]) => [
    html("span", {}, say(`wait.${wait}`)),
    bar([["claimed", group.length]], most),
    html("span.muted", {}, count(group.length)),
  ];
  return html("div.bars", {}, groups.map(row));
}

function notes(name, pull) {
  const rules = [...new Set(pull.findings.map((finding) => finding.rule))].join(", ");
  const note = (look, key, values, title) => html(`span.badge.${look}`, { title }, say(key, values));
  return [
    pull.draft && note("open", "draft"),
    pull.approved && note("approved", "task.approved"),
    pull.check === "held" && note("deferred", "held"),
    pull.findings.length > 0 &&
      note(pull.check === "failure" ? "missing" : "open", "findings", { count: pull.findings.length }, rules),
    pull.blocked_by.map((number) => threadLink(name, number, say("blocked-by", { number }))),
  ].flat().filter(Boolean);
}

export function pullTitle(name, pull) {
  return threadLink(name, pull.number, html("span.muted", {}, `#${pull.number} `), pull.title);
}

export async function pullsView({ full_name: name }) {
  const { pulls } = await getAll(`repos/${name}/pulls`, "pulls");
  if (pulls.length === 0) return empty("no-pulls");
  const taskLink = (pull, id) => html("a", { href: inRepository(name, ["tasks", pull.campaign, id]) }, id);
  const columns = [
    ["column.pull", (pull) => pullTitle(name, pull)],
    ["column.author", (pull) => personLink(pull.author)],
    ["column.task", (pull) => spaced(pull.tasks.map((id) => taskLink(pull, id)))],
    ["column.status", (pull) => spaced(notes(name, pull))],
    ["column.updated", (pull) => moment(pull.updated_at)],
  ];
  const group = ([wait, members]) =>
    members.length > 0 && card(say(`wait.${wait}`), html("span.muted", {}, count(members.length)), table(members, columns));
  return html("div.pulls", {}, byWait(pulls).map(group));
}
