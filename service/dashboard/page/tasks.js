// The task list, which the service filters and pages.

import { getPage } from "./api.js";
import { html } from "./dom.js";
import { TASK_STATUSES, badge, count, empty, failure, inRepository, loading } from "./parts.js";
import { numberLink, personLink, spaced, table, threadLink } from "./parts.js";
import { say } from "./preferences.js";

const PER_PAGE = 50;
const TYPING_PAUSE_MS = 200;

export const campaignsOf = (repository) => [
  ...repository.campaigns,
  ...repository.ended_campaigns.map((campaign) => ({ ...campaign, ended: true })),
];

function subject({ title, paths }) {
  const ownTitle = title && !paths.includes(title.replaceAll("`", ""));
  return spaced(ownTitle && html("span", {}, title), paths.map((path) => html("code", {}, path)));
}

function invitation(task, campaign) {
  const command = html("code.command", {}, `/claim ${task.id}`);
  const onclick = async ({ target }) => {
    // Browsers give no clipboard to a page on plain HTTP. There the reader copies the selection.
    getSelection().selectAllChildren(command);
    const copied = await navigator.clipboard?.writeText(command.textContent).then(() => true, () => false);
    target.textContent = say(copied ? "copied" : "selected");
  };
  const copy = html("button.small", { onclick, "aria-live": "polite" }, say("copy"));
  return spaced(command, copy, html("a.whole", { href: campaign.board_url }, say("post-on-board")));
}

/** The functions give a task's repository and, where it may be offered, its campaign. */
export function taskColumns(repositoryOf, campaignOf = () => null) {
  const link = (task) => html("a.id", { href: inRepository(repositoryOf(task), ["tasks", task.campaign, task.id]) }, task.id);
  const pulls = (task) => [
    task.prs.map((number) => numberLink(repositoryOf(task), number)),
    task.other_prs.map((reference) => threadLink(...reference.split("#"), reference)),
  ];
  const isWithdrawn = (task) => task.removed || campaignOf(task)?.ended;
  const isFree = (task) => task.status === "open" && campaignOf(task) && !isWithdrawn(task);
  const status = (task) =>
    isWithdrawn(task) && task.status !== "done" ? html("span.badge.open", {}, say("part.withdrawn")) : badge("task", task.status);
  return [
    ["column.task", (task) => spaced(link(task), html("span.muted", {}, task.campaign))],
    ["column.subject", subject],
    ["column.status", status],
    ["column.claimants", (task) => (isFree(task) ? invitation(task, campaignOf(task)) : spaced(task.claimants.map(personLink)))],
    ["column.pulls", (task) => spaced(pulls(task))],
  ];
}

/** A button with nowhere to go is not `disabled`, since it would lose the focus. */
function pager({ page, pages, total }, turnTo) {
  const button = (name, target) => {
    const idle = target < 1 || target > pages;
    return pages > 1 && html("button", { name, "aria-disabled": idle, onclick: () => idle || turnTo(target, name) }, say(name));
  };
  const text = say("task-count", { total: count(total), page, pages });
  return html("div.pager", {}, html("span.muted", { role: "status" }, text), button("previous", page - 1), button("next", page + 1));
}

function filterControls(choices, filters, change) {
  const select = (name) => {
    const option = ([value, label]) => html("option", { value, selected: value === filters[name] }, label);
    const onchange = (event) => change({ [name]: event.target.value });
    const all = say(`all.${name}`);
    return html("select", { name, "aria-label": all, onchange }, [["", all], ...choices[name]].map(option));
  };
  let pause;
  const oninput = ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => change({ q: target.value }), TYPING_PAUSE_MS);
  };
  return html(
    "div.filters",
    { role: "search" },
    html("input", { name: "q", type: "search", value: filters.q, placeholder: say("search"), "aria-label": say("search"), oninput }),
    select("campaign"),
    select("status"),
  );
}

export async function tasksView(repository, query) {
  const name = repository.full_name;
  const campaigns = campaignsOf(repository);
  if (campaigns.length === 0) return empty("no-campaigns");
  const columns = taskColumns(() => name, (task) => campaigns.find(({ id }) => id === task.campaign));
  const choices = {
    campaign: new Map(campaigns.map(({ id, ended }) => [id, ended ? say("ended", { id }) : id])),
    status: new Map(TASK_STATUSES.toReversed().map((status) => [status, say(`task.${status}`)])),
  };
  const chosen = (key) => (choices[key].has(query.get(key)) ? query.get(key) : "");
  let filters = { q: query.get("q") ?? "", campaign: chosen("campaign"), status: chosen("status"), page: query.get("page") };
  const results = html("div.results");

  async function turnTo(page, button) {
    await change({ page });
    results.querySelector(`[name=${button}]`)?.focus();
  }

  async function load() {
    const asked = filters;
    const listed = (reply) =>
      reply.total ? [pager(reply, turnTo), table(reply.tasks, columns), reply.pages > 1 ? pager(reply, turnTo) : ""] : [empty("no-tasks")];
    const again = () => loading(load).then(() => view.querySelector("input").focus());
    const content = await getPage(`repos/${name}/tasks`, asked, PER_PAGE).then(listed, (error) => failure(error, again));
    if (asked === filters) results.replaceChildren(...content); // A later change has its own request.
  }

  // Only the results are drawn again, so the search box keeps its cursor.
  async function change(changes) {
    if (!results.isConnected || location.hash.split("?")[0] !== path) return;
    filters = { ...filters, page: "", ...changes };
    history.replaceState(history.state, "", inRepository(name, ["tasks"], filters).replace(/^[^?]*/, path));
    await loading(load);
  }

  const path = location.hash.split("?")[0];
  const view = html("section.card", {}, filterControls(choices, filters, change), results);
  await load();
  return view;
}
