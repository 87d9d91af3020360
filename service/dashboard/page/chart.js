// The burn-up chart: tasks done against tasks in all, day by day.

import { html, svg } from "./dom.js";
import { count, dayText } from "./parts.js";
import { say } from "./preferences.js";

/** The least round number that holds `value` and halves evenly. */
function roundUp(value) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.ceil(value / step) * step;
}

/** A campaign that is not finished runs on until today. */
function untilToday(days) {
  const last = days.at(-1);
  const today = new Date().toISOString().slice(0, 10);
  const runsOn = last.done < last.total && last.day < today;
  return runsOn || days.length === 1 ? [...days, { ...last, day: runsOn ? today : last.day }] : days;
}

export function burnUp(changes) {
  const days = untilToday(changes);
  const [first, last] = [days[0], days.at(-1)];
  const top = roundUp(last.total);
  const span = Date.parse(last.day) - Date.parse(first.day);
  // The last day keeps a little width, so that today's work shows.
  const x = ({ day }) => (span ? (98 * (Date.parse(day) - Date.parse(first.day))) / span : 0);
  const y = (tasks) => 100 - (100 * tasks) / top;
  const steps = (field) => `M0,${y(first[field])}${days.map((day) => `H${x(day)}V${y(day[field])}`).join("")}H100`;

  const label = say("chart", { done: last.done, total: last.total, since: dayText(first.day) });
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "grid", d: "M0,0H100M0,50H100M0,100H100" }),
    svg("path", { class: "area", d: `${steps("done")}V100H0Z` }),
    svg("path", { class: "scope", d: steps("total") }),
    svg("path", { class: "line", d: steps("done") }),
  );
  const ticks = (name, labels) => html(`div.${name}`, {}, labels.map((text) => html("span", {}, text)));
  return html(
    "figure.chart",
    {},
    ticks("y-axis", [top, top / 2, 0].map(count)),
    plot,
    ticks("x-axis", [dayText(first.day), dayText(last.day)]),
    html("figcaption", {}, say("chart-legend")),
  );
}
