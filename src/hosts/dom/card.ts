import { domWording } from "../../locales/dom.ts";
import type { Prompt } from "../../stops/spec/prompt.ts";
import { drawSections } from "./blocks.ts";
import { type Child, el, withCode } from "./element.ts";

function title({ view, call, spec }: Prompt, id?: string): Child {
  const icon = view.icon && el("span", { class: "hp-icon", "data-icon": view.icon }, view.icon);
  if (!call || spec.title != null) return [icon, el("h2", { id }, view.title)];
  // A call's own title only repeats what the card shows in full, so a long one is cut.
  return [icon, el("h2", { id, class: "hp-brief" }, withCode(view.title))];
}

/** The question, which for a tool call starts with its summary. */
export function question({ call, input }: Prompt): Child {
  return call && input ? withCode(input.question) : input?.question;
}

function sections({ view, locale }: Prompt): Child {
  return drawSections(view, domWording[locale]);
}

/** The stop that is waiting. */
export function liveCard(prompt: Prompt, titleId: string, form: HTMLElement): HTMLElement {
  const attributes = { class: "hp-card hp-live", lang: prompt.locale, role: "group", "aria-labelledby": titleId };
  return el("div", attributes, el("div", "hp-title", title(prompt, titleId)), sections(prompt), form);
}

/** A display-only box, open. With nothing but a title, it is one line. */
export function shownCard(prompt: Prompt): HTMLElement {
  const { view, locale: lang } = prompt;
  if (view.sections.length === 0) return el("p", { class: "hp-card hp-notice", lang }, view.title);
  const summary = el("summary", "hp-title", title(prompt));
  return el("details", { class: "hp-card", lang, open: true }, summary, sections(prompt));
}

/** A stop that has ended, folded to its title and how it ended. */
export function endedCard(prompt: Prompt, ending: HTMLElement): HTMLElement {
  const { input, view, locale: lang } = prompt;
  return el(
    "details",
    { class: "hp-card hp-ended", lang },
    el("summary", "hp-title", title(prompt), ending),
    sections(prompt),
    input?.question !== view.title && el("p", "hp-section hp-question", question(prompt)),
  );
}
