// Draws the view that the address names: #/, #/repo/OWNER/NAME/TAB, #/person/LOGIN, or #/runners.

import { ApiError, getAll, token } from "./api.js";
import { branchView } from "./branch.js";
import { html } from "./dom.js";
import { header } from "./header.js";
import { overviewView, repositoriesView } from "./overview.js";
import { failure, inRepository, loading, site } from "./parts.js";
import { personView } from "./person.js";
import { keepingPosition } from "./position.js";
import { say } from "./preferences.js";
import { pullsView } from "./pulls.js";
import { reportsView } from "./reports.js";
import { rulesView } from "./rules.js";
import { runnersLink, runnersView } from "./runners.js";
import { taskView } from "./task.js";
import { tasksView } from "./tasks.js";

const TABS = new Map([
  ["overview", overviewView],
  ["tasks", tasksView],
  ["pulls", pullsView],
  ["branch", branchView],
  ["reports", reportsView],
  ["rules", rulesView],
]);

async function repositoryView(repository, [tab = "overview", campaign, task], query) {
  if (!repository || !TABS.has(tab)) throw new ApiError(404);
  const name = repository.full_name;
  const link = (one) =>
    html("a", { id: `tab-${one}`, href: inRepository(name, [one]), "aria-current": one === tab && "page" }, say(`tab.${one}`));
  const main = [
    html("h1", {}, html("a", { href: `${site.githubUrl}/${name}` }, name)),
    html("nav", {}, [...TABS.keys()].map(link)),
    await (task ? taskView(repository, campaign, task) : TABS.get(tab)(repository, query)),
  ];
  return { title: `${task ? `${campaign} ${task}` : say(`tab.${tab}`)} · ${name}`, main };
}

async function viewAt(address, { repositories, runners }) {
  const [path, search] = address.split("?");
  const [kind, ...parts] = path.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  const query = new URLSearchParams(search);
  if (kind === "person" && parts[0]) return { title: parts[0], main: await personView(parts[0]) };
  if (kind === "runners" && runners) return { title: say("runners"), main: runnersView(runners) };
  if (kind === "repo") {
    const name = parts.slice(0, 2).join("/").toLowerCase();
    return repositoryView(repositories.find((one) => one.full_name.toLowerCase() === name), parts.slice(2), query);
  }
  if (repositories.length === 1) return repositoryView(repositories[0], [], query);
  return { title: say("repositories"), main: repositoriesView(repositories) };
}

async function content() {
  try {
    const dashboard = await getAll("dashboard", "repositories");
    site.githubUrl = dashboard.github_url;
    const footer = [say("queue", dashboard.queue), ...(dashboard.runners ? [" · ", runnersLink(dashboard.runners)] : [])];
    return { ...(await viewAt(location.hash, dashboard)), footer };
  } catch (error) {
    if (error.status === 401) token.set(null);
    return { title: say("error.title"), main: failure(error instanceof URIError ? new ApiError(404) : error, draw) };
  }
}

let latestDrawing = 0;

function draw() {
  const drawing = ++latestDrawing;
  return loading(async () => {
    const { title, main, footer } = await content();
    if (drawing !== latestDrawing) return;
    keepingPosition(() => {
      document.querySelector("header").replaceWith(html("header", {}, header(draw)));
      document.querySelector("main").replaceWith(html("main", { id: "main", tabindex: -1 }, main));
      document.querySelector("footer").replaceChildren(...(footer ?? []));
    });
    document.title = `${title} · docent`;
  });
}

addEventListener("hashchange", draw);
draw();
