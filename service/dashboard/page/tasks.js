// The task list, which the service filters and pages, and one task's history.

import { get } from "./api.js";
import { html } from "./dom.js";
import { TASK_STATUSES, badge, card, count, empty, inRepository, moment, personLink, spaced, table, threadLink } from "./parts.js";
import { say } from "./preferences.js";

const PER_PAGE = 50;
const TYPING_PAUSE_MS = 200;

function subject({ title, paths }) {
  const ownTitle = title && !paths.includes(title.replaceAll("`", ""));
  return spaced(ownTitle && html("span", {}, title), paths.map((path) => html("code", {}, path)));
}

/** `repositoryOf` gives a task's repository. */
export function taskColumns(repositoryOf) {
  const link = (task) => html("a.id", { href: inRepository(repositoryOf(task), ["tasks", task.campaign, task.id]) }, task.id);
  const pulls = (task) => [
    task.prs.map((number) => threadLink(repositoryOf(task), number)),
    task.other_prs.map((reference) => threadLink(...reference.split("#"), reference)),
  ];
  return [
    ["column.task", (task) => spaced(link(task), html("span.muted", {}, task.campaign))],
    ["column.subject", subject],
    ["column.status", (task) => badge("task", task.status)],
    ["column.claimants", (task) => spaced(task.claimants.map(personLink))],
    ["column.pulls", (task) => spaced(pulls(task))],
  ];
}

function pager(page, total, turnTo) {
  const pages = Math.ceil(total / PER_PAGE);
  const button = (key, target) =>
    pages > 1 && html("button", { id: key, disabled: target < 1 || target > pages, onclick: () => turnTo(target) }, say(key));
  const text = say("task-count", { total: count(total), page, pages });
  return html("div.pager", {}, html("span.muted", {}, text), button("previous", page - 1), button("next", page + 1));
}

function filterControls(campaigns, filters, change) {
  const select = (name, options) => {
    const option = ([value, label]) => html("option", { value, selected: value === filters[name] }, label);
    const onchange = (event) => change({ [name]: event.target.value });
    const all = say(`all.${name}`);
    return html("select", { name, "aria-label": all, onchange }, [["", all], ...options].map(option));
  };
  let pause;
  const oninput = ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => change({ q: target.value }), TYPING_PAUSE_MS);
  };
  return html(
    "div.filters",
    { role: "search" },
    html("input", { type: "search", value: filters.q, placeholder: say("search"), "aria-label": say("search"), oninput }),
    campaigns.length > 1 && select("campaign", campaigns.map(({ id }) => [id, id])),
    select("status", TASK_STATUSES.toReversed().map((status) => [status, say(`task.${status}`)])),
  );
}

export async function tasksView({ full_name: name, campaigns }, query) {
  if (campaigns.length === 0) return empty("no-campaigns");
  const results = html("div", { "aria-live": "polite" });
  let filters = Object.fromEntries(["q", "campaign", "status", "page"].map((key) => [key, query.get(key) ?? ""]));

  async function load() {
    const asked = filters;
    const page = Number(asked.page) || 1;
    const { tasks, total } = await get(`repos/${name}/tasks`, { ...asked, page, per_page: PER_PAGE });
    if (asked !== filters) return; // A later change has its own request.
    const turnTo = (target) => change({ page: target }).then(() => scrollTo(0, 0));
    const content = total ? [table(tasks, taskColumns(() => name)), pager(page, total, turnTo)] : [empty("no-tasks")];
    results.replaceChildren(...content);
  }

  // Only the results are drawn again, so the search box keeps its cursor.
  async function change(changes) {
    if (!results.isConnected) return;
    filters = { ...filters, page: "", ...changes };
    history.replaceState(null, "", inRepository(name, ["tasks"], filters));
    await load().catch(() => results.replaceChildren(empty("error.other")));
  }

  await load();
  return html("section.card", {}, filterControls(campaigns, filters, change), results);
}

export async function taskView({ full_name: name }, campaign, id) {
  const task = await get(`repos/${name}/tasks/${encodeURIComponent(campaign)}/${encodeURIComponent(id)}`);
  const history = table(task.history, [
    ["column.when", (change) => moment(change.at)],
    ["column.who", (change) => (change.by ? personLink(change.by) : "docent")],
    ["column.what", (change) => spaced(say(`action.${change.action}`), html("span.muted", {}, change.detail))],
    ["column.status", (change) => badge("task", change.status)],
  ]);
  return [html("section.card", {}, table([task], taskColumns(() => name))), card(say("history"), null, history)];
}
