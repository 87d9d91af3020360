// The machines that take checks from the queue.

import { html } from "./dom.js";
import { card, empty } from "./parts.js";
import { say } from "./preferences.js";

const totals = (runners) => say(runners.reachable ? "runners.footer" : "runners.unreachable", runners);

export function runnersLink(runners) {
  return html("a", { id: "runners", href: "#/runners" }, totals(runners));
}

export function runnersView(runners) {
  const machine = (one) =>
    card(
      one.name,
      one.capabilities.map((name) => html("span.badge.open", {}, name)),
      html("p.muted", {}, say("runners.slots", one)),
      one.environments.length > 0 && html("p", {}, say("runners.environments", { names: one.environments.join(", ") })),
    );
  return [
    html("h1", {}, say("runners")),
    html("p", {}, totals(runners)),
    runners.machines ? html("div.columns", {}, runners.machines.map(machine)) : empty("runners.locked"),
  ];
}
