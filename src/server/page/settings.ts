// What this browser remembers, and what the server wrote into the page.
import { LOCALES, type Locale } from "../../common/locale.ts";
import { inboxWording } from "../../locales/inbox.ts";

type Remembered = "locale" | "theme" | "wanted";

/** The path that the inbox is mounted under, with no slash at its end. */
export const base: string = document.documentElement.dataset.base ?? "";

export function recall(name: Remembered): string | undefined {
  try {
    return localStorage.getItem(`holdpoint${base}:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: Remembered, value: string): void {
  try {
    localStorage.setItem(`holdpoint${base}:${name}`, value);
  } catch {
    // A browser may refuse storage. The page works without it.
  }
}

export const locale: Locale =
  [recall("locale"), ...navigator.languages]
    .map((tag) => LOCALES.find((known) => known === tag?.split("-")[0]))
    .find(Boolean) ?? "en";

export const words: (typeof inboxWording)["en"] = inboxWording[locale];
