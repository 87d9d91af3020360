// Small pieces that several views show.

import { html } from "./dom.js";
import { preferences, say } from "./preferences.js";

/** From furthest to untouched, as a progress bar fills. */
export const TASK_STATUSES = ["done", "approved", "in_review", "claimed", "deferred", "open"];

/** `githubUrl` is set once the service has said where its GitHub is. */
export const site = { githubUrl: "" };

export const percent = (part, whole) => `${whole ? Math.floor((100 * part) / whole) : 0}%`;
export const count = (number) => number.toLocaleString(preferences.lang);

/** `day` is YYYY-MM-DD. */
export function shortDay(day) {
  return new Date(day).toLocaleDateString(preferences.lang, { month: "short", day: "numeric", timeZone: "UTC" });
}

export const period = ({ start, end }) => `${shortDay(start)} – ${shortDay(end)}`;

export function moment(time) {
  const text = new Date(time).toLocaleString(preferences.lang, { dateStyle: "medium", timeStyle: "short" });
  return html("time", { datetime: time }, text);
}

/** An address within the page. */
export function place(parts, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export const inRepository = (name, parts = [], query = {}) => place(["repo", ...name.split("/"), ...parts], query);

export const personLink = (login) => html("a", { href: place(["person", login]) }, login);

export function threadLink(repository, number, ...label) {
  const href = `${site.githubUrl}/${repository}/issues/${number}`;
  return html("a", { href }, label.length ? label : `#${number}`);
}

/** `kind` is "task" or "report". */
export const badge = (kind, status) => html(`span.badge.${status}`, {}, say(`${kind}.${status}`));

export const spaced = (...items) => html("span.spaced", {}, items);

export const empty = (key) => html("p.empty", {}, say(key));

export function card(title, aside, ...content) {
  return html("section.card", {}, html("div.card-head", {}, html("h2", {}, title), aside), content);
}

/** Each column is `[key of its heading, item => content]`. On a phone each row becomes a block. */
export function table(items, columns) {
  const heading = ([key]) => html("th", { scope: "col" }, say(key));
  const cell = (item, [key, content]) => html("td", { "data-label": say(key) }, content(item));
  const row = (item) => html("tr", {}, columns.map((column) => cell(item, column)));
  return html("table.list", {}, html("thead", {}, html("tr", {}, columns.map(heading))), html("tbody", {}, items.map(row)));
}

/** Each share is `[class, number]`, of `whole`. */
export function bar(shares, whole) {
  const share = ([name, number]) => html(`span.${name}`, { style: { width: `${(100 * number) / whole}%` } });
  return html("div.bar", { "aria-hidden": true }, shares.filter(([, number]) => number > 0).map(share));
}

export function progress(campaign) {
  return bar(TASK_STATUSES.map((status) => [status, campaign.tasks[status]]), campaign.total);
}

export function tile(number, key) {
  return html("div.tile", {}, html("strong", {}, number), html("span", {}, say(key)));
}
