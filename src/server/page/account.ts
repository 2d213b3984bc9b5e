import { LOCALES } from "../../common/locale.ts";
import { button, el, fill } from "../../hosts/dom/element.ts";
import { api, type Me } from "./api.ts";
import { base, locale, recall, remember, words } from "./settings.ts";

const LANGUAGES = { en: "English", fr: "Français" };
const THEMES = ["auto", "light", "dark"] as const;

export function applyTheme(theme: string = recall("theme") ?? "auto"): void {
  document.documentElement.dataset.theme = theme;
}

/** The person's initial, and the menu that it opens. */
export function accountMenu({ name, groups }: Me): HTMLElement[] {
  const { account } = words;
  const error = el("p", { class: "error", role: "alert" });
  const signOut = button(account.signOut, "button", async () => {
    const sent = await api("/sign-out", {});
    if (sent.ok || sent.status === 401) location.assign(`${base}/`);
    else fill(error, sent.error.message);
  });
  const themes = THEMES.map((theme) => [theme, account.themes[theme]] as const);
  const languages = LOCALES.map((each) => [each, LANGUAGES[each]] as const);
  return [
    el(
      "button",
      { class: "avatar", popovertarget: "account", "aria-label": account.menu(name) },
      el("span", {}, [...name][0]),
    ),
    el(
      "div",
      { id: "account", popover: true },
      el("p", {}, el("b", {}, name), el("small", {}, groups.join(", "))),
      choice(account.theme, themes, recall("theme") ?? "auto", (theme) => {
        remember("theme", theme);
        applyTheme(theme);
      }),
      choice(account.language, languages, locale, (chosen) => {
        remember("locale", chosen);
        location.reload();
      }),
      signOut,
      error,
    ),
  ];
}

function choice(
  name: string,
  options: readonly (readonly [value: string, label: string])[],
  current: string,
  choose: (value: string) => void,
): HTMLElement {
  const labels = options.map(([value, label]) => {
    const radio = el("input", { type: "radio", name, checked: value === current });
    radio.onchange = () => choose(value);
    return el("label", {}, radio, label);
  });
  return el("fieldset", {}, el("legend", {}, name), el("div", "segments", labels));
}
