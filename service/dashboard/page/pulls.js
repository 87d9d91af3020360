// Open pull requests, by whom they wait for.

import { getAll } from "./api.js";
import { html } from "./dom.js";
import { age, bar, card, count, empty, inRepository, personLink, spaced, table, threadLink } from "./parts.js";
import { preferences, say } from "./preferences.js";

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

/** The service marks code with backticks. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

function finding({ rule, severity, path, line, message, url }) {
  const look = severity === "error" ? "missing" : "open";
  const mark = html(`span.badge.${look}`, {}, say(`severity.${severity}`));
  const where = html("a", { href: url }, html("code", {}, `${path}:${line}`));
  return html("li", {}, spaced(mark, html("code", {}, rule), where), html("p", {}, withCode(message[preferences.lang] ?? "")));
}

function findings(name, pull) {
  if (pull.findings.length === 0) return null;
  const look = pull.findings.some(({ severity }) => severity === "error") ? "missing" : "open";
  const id = `findings-${name}-${pull.number}`;
  const summary = html(`span.badge.${look}`, {}, say("findings", { count: pull.findings.length }));
  return html("details", { id }, html("summary", {}, summary), html("ul", {}, pull.findings.map(finding)));
}

function notes(name, pull) {
  const note = (look, key) => html(`span.badge.${look}`, {}, say(key));
  return spaced(
    pull.draft && note("open", "draft"),
    pull.approved && note("approved", "task.approved"),
    pull.check === "held" && note("deferred", "held"),
    pull.blocked_by.map((number) => threadLink(name, number, html("span.whole", {}, say("blocked-by", { number })))),
  );
}

export function pullSubject(name, pull) {
  const title = threadLink(name, pull.number, html("span.muted.whole", {}, `#${pull.number}`), " ", pull.title);
  return html("div", {}, title, pull.state === "open" && findings(name, pull));
}

export async function pullsView({ full_name: name }) {
  const { pulls } = await getAll(`repos/${name}/pulls`, "pulls");
  if (pulls.length === 0) return empty("no-pulls");
  pulls.sort((a, b) => Date.parse(a.waiting_since) - Date.parse(b.waiting_since) || a.number - b.number);
  const taskLink = (pull, id) =>
    pull.unknown_tasks.includes(id)
      ? html("span.muted", {}, say("not-on-board", { id }))
      : html("a.whole", { href: inRepository(name, ["tasks", pull.campaign, id]) }, id);
  const columns = [
    ["column.pull", (pull) => pullSubject(name, pull)],
    ["column.author", (pull) => personLink(pull.author)],
    ["column.task", (pull) => spaced(pull.tasks.map((id) => taskLink(pull, id)))],
    ["column.status", (pull) => notes(name, pull)],
    ["column.waited", (pull) => pull.waiting_since && age(pull.waiting_since)],
  ];
  const group = ([wait, members]) =>
    members.length > 0 && card(say(`wait.${wait}`), html("span.muted", {}, count(members.length)), table(members, columns));
  return html("div.pulls", {}, byWait(pulls).map(group));
}
