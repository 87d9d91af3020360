// Small pieces that several views show.

import { ApiError } from "./api.js";
import { html } from "./dom.js";
import { preferences, say } from "./preferences.js";

/** From furthest to untouched, as a progress bar fills. */
export const TASK_STATUSES = ["done", "approved", "in_review", "claimed", "deferred", "open"];

/** `githubUrl` is set once the service has said where its GitHub is. */
export const site = { githubUrl: "" };

export const percent = (part, whole) => `${whole ? Math.floor((100 * part) / whole) : 0}%`;
export const count = (number) => number.toLocaleString(preferences.lang);

const dayFormat = () => new Intl.DateTimeFormat(preferences.lang, { dateStyle: "medium", timeZone: "UTC" });

/** `day` is YYYY-MM-DD. */
export const dayText = (day) => dayFormat().format(new Date(day));

export const period = ({ start, end }) => dayFormat().formatRange(new Date(start), new Date(end));

/** In the reader's time zone. */
const momentText = (time) => new Date(time).toLocaleString(preferences.lang, { dateStyle: "medium", timeStyle: "short" });

/** It names the zone, which need not be the repository's. */
export function deadline(time) {
  const fields = { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
  return new Date(time).toLocaleString(preferences.lang, fields);
}

export const moment = (time) => html("time", { datetime: time }, momentText(time));

/** How long ago `time` was, in the largest unit that fits. */
export function age(time) {
  const minutes = Math.max(0, (Date.now() - Date.parse(time)) / 60_000);
  const [unit, size] = [["day", 1440], ["hour", 60]].find(([, least]) => minutes >= least) ?? ["minute", 1];
  const text = Math.floor(minutes / size).toLocaleString(preferences.lang, { style: "unit", unit, unitDisplay: "long" });
  return html("time", { datetime: time, title: momentText(time) }, text);
}

/** An address within the page. */
export function place(parts, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export const inRepository = (name, parts = [], query = {}) => place(["repo", ...name.split("/"), ...parts], query);

/** A deleted account has no login, and GitHub calls it "ghost". */
export const personLink = (login) => (login ? html("a", { href: place(["person", login]) }, login) : "ghost");

export function threadLink(repository, number, ...label) {
  return html("a", { href: `${site.githubUrl}/${repository}/issues/${number}` }, label);
}

export const numberLink = (repository, number) => threadLink(repository, number, html("span.whole", {}, `#${number}`));

/** `kind` is "task" or "report". */
export const badge = (kind, status) => html(`span.badge.${status}`, {}, say(`${kind}.${status}`));

export const spaced = (...items) => html("span.spaced", {}, items);

export const empty = (key) => html("p.empty", {}, say(key));

export function failure(error, again) {
  if (!(error instanceof ApiError)) console.error(error);
  const key = { 401: "error.token", 404: "error.missing" }[error.status] ?? "error.other";
  return [html("p.empty", { role: "alert" }, say(key)), html("p.empty", {}, html("button", { id: "again", onclick: again }, say("again")))];
}

export const unlessMissing = (request) => request.catch((error) => (error.status === 404 ? null : Promise.reject(error)));

let underWay = 0;

/** Shows the sign of loading until all such work is done. */
export async function loading(work) {
  const step = (by) => {
    underWay += by;
    document.body.ariaBusy = underWay > 0;
    document.getElementById("loading").textContent = underWay > 0 ? say("loading") : "";
  };
  step(1);
  await work().finally(() => step(-1));
}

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
