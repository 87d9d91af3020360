// The rules that fire most, with the share of their findings that were then fixed, and what maintainers dismissed.

import { getAll } from "./api.js";
import { html } from "./dom.js";
import { bar, card, count, empty, moment, numberLink, percent, table } from "./parts.js";
import { say } from "./preferences.js";

/** `rules` has the most frequent first. */
export function ruleBars(rules) {
  if (rules.length === 0) return empty("no-findings");
  const row = ({ rule, found, fixed, dismissed }) => [
    html("code", {}, rule),
    bar([["done", fixed], ["missing", dismissed], ["open", found - fixed - dismissed]], rules[0].found),
    html("span.muted", {}, say(dismissed ? "rule-totals-dismissed" : "rule-totals", { found: count(found), share: percent(fixed, found), dismissed })),
  ];
  return html("div.bars", {}, rules.map(row));
}

function dismissalsOf(name, { rule, found, dismissed, dismissals }) {
  const summary = say("dismissed-of", { dismissed: count(dismissed), found: count(found), share: percent(dismissed, found) });
  const latest = table(dismissals, [
    ["column.when", ({ at }) => moment(at)],
    ["column.pull", ({ pr }) => numberLink(name, pr)],
    ["column.who", ({ by }) => by],
    ["column.reason", ({ reason }) => reason],
  ]);
  return html("details", { id: `dismissed-${rule}` }, html("summary", {}, html("code", {}, rule), " ", summary), latest);
}

export async function rulesView({ full_name: name }) {
  const { rules } = await getAll(`repos/${name}/rules`, "rules");
  const noisy = rules.filter(({ dismissed }) => dismissed > 0).sort((a, b) => b.dismissed - a.dismissed);
  return [
    card(say("top-rules"), html("span.muted", {}, say("rules-hint")), ruleBars(rules)),
    noisy.length > 0 && card(say("dismissals"), null, noisy.map((rule) => dismissalsOf(name, rule))),
  ];
}
