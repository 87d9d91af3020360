// Where the reader is on a page: the scroll, the focus and what is unfolded. Each entry of the history has its own.

const STOPS = "a[href], button, input, select, summary, [tabindex]";

/** Elements are drawn anew, so one is known by its name and its rank among those of that name. */
const nameOf = (element) => element.id || element.getAttribute("href") || element.name || element.textContent;
const named = (name) => [...document.querySelectorAll(STOPS)].filter((element) => nameOf(element) === name);

export function position() {
  const focused = document.activeElement;
  const name = focused.matches(STOPS) ? nameOf(focused) : null;
  return {
    top: scrollY,
    focus: name && [name, named(name).indexOf(focused)],
    unfolded: [...document.querySelectorAll("details[open]")].map(({ id }) => id),
  };
}

export function resume({ top, focus, unfolded }) {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focus) (named(focus[0])[focus[1]] ?? document.querySelector("main")).focus({ preventScroll: true });
  scrollTo(0, top);
}

/** The key of the history's present entry. */
function entry() {
  if (!history.state) history.replaceState(`position ${Math.random()}`, "");
  return history.state;
}

let shown = null;
history.scrollRestoration = "manual";

function remember() {
  if (shown) sessionStorage.setItem(shown, JSON.stringify(position()));
}

addEventListener("pagehide", remember);

/** A page that was seen before is as it was left. A new one starts at its top, with the focus on its tab or content. */
export function keepingPosition(replaceContent) {
  const focused = document.activeElement;
  const start = { top: 0, focus: shown && [focused.closest("nav") ? nameOf(focused) : "main", 0], unfolded: [] };
  remember();
  replaceContent();
  shown = entry();
  resume(JSON.parse(sessionStorage.getItem(shown)) ?? start);
}
