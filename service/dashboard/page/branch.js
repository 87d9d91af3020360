// The examples that fail on the default branch, under the commit since which they do.

import { getAll } from "./api.js";
import { html } from "./dom.js";
import { card, count, empty, moment, site, spaced } from "./parts.js";
import { preferences, say } from "./preferences.js";
import { withCode } from "./pulls.js";

const worded = (byLanguage) => withCode(byLanguage[preferences.lang] ?? "");

function commitLink(name, commit, after) {
  const path = after && after !== commit ? `compare/${after}...${commit}` : `commit/${commit}`;
  return html("a", { href: `${site.githubUrl}/${name}/${path}` }, html("code", {}, commit.slice(0, 7)));
}

function failure({ id, rule, path, line, symbol, message, excerpts, url }) {
  const excerpt = ({ label, text }) => [html("p.muted", {}, worded(label)), html("pre.excerpt", { tabindex: 0 }, text)];
  return html(
    "details",
    { id: `failure-${id}` },
    html("summary", {}, html("code", {}, symbol), " ", html("span.badge.missing", {}, rule)),
    html("p", {}, html("a", { href: url }, html("code", {}, `${path}:${line}`)), " ", worded(message)),
    excerpts.map(excerpt),
  );
}

function failuresSince(name, failures) {
  const [{ since, since_at: at, after }] = failures;
  const title = spaced(say(after ? "branch.since" : "branch.from-the-start"), commitLink(name, since, after));
  return card(title, html("span.muted", {}, moment(at)), failures.map(failure));
}

function notChecked({ not_checked: gaps, not_checked_total: total }) {
  const gap = ({ path, reason }) => html("li", {}, path && [html("code", {}, path), " "], worded(reason));
  return total > 0 && card(say("branch.not-checked", { count: count(total) }), null, html("ul", {}, gaps.map(gap)));
}

export async function branchView({ full_name: name }) {
  const { branch, failures } = await getAll(`repos/${name}/failures`, "failures");
  const trouble = branch.trouble && card(say("branch.trouble"), null, html("p", {}, worded(branch.trouble)));
  if (!branch.commit) return trouble || empty("branch.never");
  const groups = Map.groupBy(failures, ({ since, since_at: at }) => since + at);
  return [
    trouble,
    card(
      spaced(html("code", {}, branch.name), commitLink(name, branch.commit)),
      html("span.muted", {}, moment(branch.checked_at)),
      html("p", {}, failures.length > 0 ? say("branch.failures", { count: count(failures.length) }) : say("branch.no-failures")),
      html("p.muted", {}, spaced(say("branch.all-run"), moment(branch.all_run_at))),
    ),
    [...groups.values()].map((group) => failuresSince(name, group)),
    notChecked(branch),
  ];
}
