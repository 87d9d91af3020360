// Draws the view that the address names: #/, #/repo/OWNER/NAME/TAB, or #/person/LOGIN.

import { ApiError, getAll, token } from "./api.js";
import { html } from "./dom.js";
import { header } from "./header.js";
import { overviewView, repositoriesView } from "./overview.js";
import { empty, inRepository, site } from "./parts.js";
import { personView } from "./person.js";
import { say } from "./preferences.js";
import { pullsView } from "./pulls.js";
import { reportsView } from "./reports.js";
import { rulesView } from "./rules.js";
import { taskView, tasksView } from "./tasks.js";

const TABS = new Map([
  ["overview", overviewView],
  ["tasks", tasksView],
  ["pulls", pullsView],
  ["reports", reportsView],
  ["rules", rulesView],
]);

async function repositoryView(repository, [tab = "overview", campaign, task], query) {
  if (!repository || !TABS.has(tab)) throw new ApiError(404);
  const name = repository.full_name;
  const link = (one) => html("a", { href: inRepository(name, [one]), "aria-current": one === tab && "page" }, say(`tab.${one}`));
  return [
    html("h1", {}, html("a", { href: `${site.githubUrl}/${name}` }, name)),
    html("nav", {}, [...TABS.keys()].map(link)),
    await (task ? taskView(repository, campaign, task) : TABS.get(tab)(repository, query)),
  ];
}

function viewAt(address, repositories) {
  const [path, search] = address.split("?");
  const [kind, ...parts] = path.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  const query = new URLSearchParams(search);
  if (kind === "person") return personView(parts[0]);
  if (kind === "repo") {
    const name = parts.slice(0, 2).join("/").toLowerCase();
    return repositoryView(repositories.find((one) => one.full_name.toLowerCase() === name), parts.slice(2), query);
  }
  return repositories.length === 1 ? repositoryView(repositories[0], [], query) : repositoriesView(repositories);
}

async function content() {
  try {
    const dashboard = await getAll("dashboard", "repositories");
    site.githubUrl = dashboard.github_url;
    return { main: await viewAt(location.hash, dashboard.repositories), footer: say("queue", dashboard.queue) };
  } catch (error) {
    if (!(error instanceof ApiError)) console.error(error);
    if (error.status === 401) token.set(null);
    const key = { 401: "error.token", 404: "error.missing" }[error.status] ?? "error.other";
    return { main: [empty(key), html("p.empty", {}, html("button", { onclick: draw }, say("again")))] };
  }
}

let latestDrawing = 0;

async function draw() {
  const drawing = ++latestDrawing;
  document.body.ariaBusy = true;
  const parts = await content();
  if (drawing !== latestDrawing) return;
  const focused = document.activeElement.id;
  for (const [tag, children] of Object.entries({ header: header(draw), footer: null, ...parts })) {
    document.querySelector(tag).replaceWith(html(tag, {}, children));
  }
  if (focused) document.getElementById(focused)?.focus();
  document.title = [document.querySelector("h1")?.textContent, "docent"].filter(Boolean).join(" · ");
  document.body.ariaBusy = false;
}

addEventListener("hashchange", () => draw().then(() => scrollTo(0, 0)));
draw();
