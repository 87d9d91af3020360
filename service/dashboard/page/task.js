// One task, with its history.

import { get } from "./api.js";
import { html } from "./dom.js";
import { badge, card, inRepository, moment, numberLink, personLink, spaced, table, unlessMissing } from "./parts.js";
import { say } from "./preferences.js";
import { campaignsOf, taskColumns } from "./tasks.js";

/** A change's detail is a login, or a pull request and what became of it: "#12 merged". */
function detailOf(name, { by, detail }) {
  const [, number, stage] = /^#(\d+) (\w+)$/.exec(detail) ?? [];
  if (number) return [numberLink(name, number), html("span.muted", {}, say(`stage.${stage}`))];
  return detail !== "" && detail !== by && personLink(detail);
}

export async function taskView(repository, campaignId, id) {
  const name = repository.full_name;
  const task = await unlessMissing(get(`repos/${name}/tasks/${encodeURIComponent(campaignId)}/${encodeURIComponent(id)}`));
  if (!task) {
    const search = html("a", { href: inRepository(name, ["tasks"], { q: id }) }, say("find-task"));
    return html("p.empty", {}, say("no-task", { id, campaign: campaignId }), " ", search);
  }
  const campaign = campaignsOf(repository).find((one) => one.id === task.campaign);
  const history = table(task.history, [
    ["column.when", (change) => moment(change.at)],
    ["column.who", (change) => (change.by ? personLink(change.by) : "docent")],
    ["column.what", (change) => spaced(say(`action.${change.action}`), detailOf(name, change))],
    ["column.status", (change) => badge("task", change.status)],
  ]);
  const notice = campaign.ended ? say("campaign-ended") : task.removed && say("task-removed");
  return [
    card(
      `${task.campaign} ${task.id}`,
      html("a", { href: campaign.board_url }, say("board")),
      notice && html("p.muted", {}, notice),
      table([task], taskColumns(() => name, () => campaign)),
    ),
    card(say("history"), null, history),
  ];
}
