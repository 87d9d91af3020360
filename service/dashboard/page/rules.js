// The rules that fire most, with the share of their findings that were then fixed.

import { getAll } from "./api.js";
import { html } from "./dom.js";
import { bar, card, count, empty, percent } from "./parts.js";
import { say } from "./preferences.js";

/** `rules` has the most frequent first. */
export function ruleBars(rules) {
  if (rules.length === 0) return empty("no-findings");
  const row = ({ rule, found, fixed }) => [
    html("code", {}, rule),
    bar([["done", fixed], ["open", found - fixed]], rules[0].found),
    html("span.muted", {}, say("rule-totals", { found: count(found), share: percent(fixed, found) })),
  ];
  return html("div.bars", {}, rules.map(row));
}

export async function rulesView({ full_name: name }) {
  const { rules } = await getAll(`repos/${name}/rules`, "rules");
  return card(say("top-rules"), html("span.muted", {}, say("rules-hint")), ruleBars(rules));
}
