// The list of repositories, and one repository at a glance.

import { getAll } from "./api.js";
import { burnUp } from "./chart.js";
import { html } from "./dom.js";
import { TASK_STATUSES, card, count, empty, inRepository, percent, progress, spaced, tile } from "./parts.js";
import { say } from "./preferences.js";
import { waitingBars } from "./pulls.js";
import { ruleBars } from "./rules.js";

const TOP_RULES = 5;

function doneOf({ tasks, total }) {
  return say("done-of", { done: count(tasks.done), total: count(total), share: percent(tasks.done, total) });
}

export function repositoriesView(repositories) {
  if (repositories.length === 0) return empty("no-repositories");
  const campaign = (one) => [html("p.caption", {}, html("b", {}, one.id), doneOf(one)), progress(one)];
  const summary = ({ full_name: name, private: hidden, campaigns, reviews }) =>
    card(
      html("a", { href: inRepository(name) }, name),
      hidden && html("span.badge.open", {}, say("private")),
      html("p.muted", {}, say("review-totals", reviews)),
      campaigns.map(campaign),
    );
  return [html("h1", {}, say("repositories")), html("div.columns", {}, repositories.map(summary))];
}

function campaignCard(name, campaign) {
  const key = (status) =>
    html(
      `a.key.${status}`,
      { href: inRepository(name, ["tasks"], { campaign: campaign.id, status }) },
      say(`task.${status}`),
      html("b", {}, count(campaign.tasks[status])),
    );
  return card(
    campaign.id,
    html("a", { href: campaign.board_url }, say("board")),
    html("p.caption.muted", {}, doneOf(campaign)),
    progress(campaign),
    html("div.legend", {}, TASK_STATUSES.filter((status) => campaign.tasks[status] > 0).map(key)),
    campaign.burn_up.length > 0 && burnUp(campaign.burn_up),
  );
}

export async function overviewView({ full_name: name, reviews, ended_campaigns: ended }) {
  const [{ campaigns }, { pulls }, { rules }] = await Promise.all(
    ["campaigns", "pulls", "rules"].map((list) => getAll(`repos/${name}/${list}`, list)),
  );
  const sum = (status) => campaigns.reduce((total, campaign) => total + campaign.tasks[status], 0);
  const more = (tab) => html("a", { href: inRepository(name, [tab]) }, say("see-all"));
  const free = html("a", { href: inRepository(name, ["tasks"], { status: "open" }) }, count(sum("open")));
  const past = ({ id }) => html("a", { href: inRepository(name, ["tasks"], { campaign: id }) }, id);
  return [
    html(
      "div.tiles",
      {},
      campaigns.length > 0 && [tile(count(sum("done")), "tile.done"), tile(free, "tile.free")],
      tile(count(reviews.pulls), "tile.reviewed"),
      tile(reviews.found ? percent(reviews.fixed, reviews.found) : "–", "tile.fixed"),
    ),
    html("div.columns", {}, campaigns.map((campaign) => campaignCard(name, campaign))),
    html(
      "div.columns",
      {},
      card(say("waiting"), more("pulls"), waitingBars(pulls)),
      card(say("top-rules"), more("rules"), ruleBars(rules.slice(0, TOP_RULES))),
    ),
    ended.length > 0 && html("p.muted", {}, spaced(say("ended-campaigns"), ended.map(past))),
  ];
}
