// The bar on top: the way home, the token for private repositories, the language and the theme.

import { token } from "./api.js";
import { html } from "./dom.js";
import { isDark, languages, prefer, preferences, say } from "./preferences.js";

function askForToken(redraw) {
  // A header can carry no other characters.
  const input = html("input", { id: "token", type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    token.set(input.value.trim());
    dialog.close();
    redraw();
  };
  const form = html(
    "form",
    { onsubmit },
    html("label", { for: "token" }, say("token-prompt")),
    input,
    html(
      "div.pager",
      {},
      html("button", { type: "button", onclick: () => dialog.close() }, say("cancel")),
      html("button.primary", {}, say("unlock")),
    ),
  );
  const dialog = html("dialog", { onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

export function header(redraw) {
  const button = (id, label, act) => {
    const onclick = () => {
      act();
      redraw();
    };
    return html("button", { id, onclick }, label);
  };
  const language = languages[(languages.indexOf(preferences.lang) + 1) % languages.length];
  const theme = isDark() ? "light" : "dark";
  return [
    html("a.brand", { href: "#/" }, html("img", { src: "page/icon.svg", alt: "" }), "docent"),
    token.get()
      ? button("access", say("lock"), () => token.set(null))
      : html("button", { id: "access", onclick: () => askForToken(redraw) }, say("unlock")),
    button("language", say("language", {}, language), () => prefer("lang", language)),
    button("theme", say(`theme.${theme}`), () => prefer("theme", theme)),
  ];
}
