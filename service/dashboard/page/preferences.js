// The reader's language and theme, and the wording that goes with the language.

const wording = await (await fetch("page/wording.json")).json();

/** The address wins, as in `?lang=zh&theme=dark`; then the last choice; then the browser's own setting. */
function preferred(name, choices, usual) {
  const candidates = [new URLSearchParams(location.search).get(name), localStorage.getItem(name), ...usual];
  return candidates.find((candidate) => choices.includes(candidate));
}

export const languages = Object.keys(wording);

export const preferences = {
  lang: preferred("lang", languages, [...navigator.languages.map((tag) => tag.split("-")[0]), "en"]),
  theme: preferred("theme", ["light", "dark"], []),
};

export function isDark() {
  return preferences.theme ? preferences.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function apply() {
  document.documentElement.lang = preferences.lang;
  document.documentElement.style.colorScheme = preferences.theme ?? "";
}

export function prefer(name, value) {
  preferences[name] = value;
  localStorage.setItem(name, value);
  // Left in the address, the old choice would win at the next reload.
  const address = new URL(location);
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  apply();
}

/** The catalogue's `page.KEY`, with its placeholders filled. */
export function say(key, values = {}, language = preferences.lang) {
  if (!(key in wording[language])) console.error(`The catalogue lacks page.${key}`);
  return (wording[language][key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

apply();
