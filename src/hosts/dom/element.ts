import { undisguised } from "../../../renderers/disguises.ts";

export type Child = Node | string | false | undefined | readonly Child[];

export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** For a field whose text must stay as it is typed, which a phone would otherwise correct. */
export const EXACT: Attributes = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/** Every string reaches the page through here, as cleaned text. A string in place of the attributes is the class. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: string | Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : undisguised(`${value}`));
  }
  fill(element, children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  const add = (child: Child): void => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) element.append(typeof child === "string" ? undisguised(child) : (child as Node));
  };
  element.replaceChildren();
  add(children);
}

/** Without an action, it submits its form. */
export function button(label: Child, style: string, action?: () => void): HTMLButtonElement {
  const element = el("button", { type: action ? "button" : "submit", class: style }, label);
  if (action) element.onclick = action;
  return element;
}

/** Random, since a page may hold two copies of this module. */
export function newId(): string {
  return `hp-${Math.random().toString(36).slice(2)}`;
}

/**
 * Draws a tool call's summary, such as "Run `ls`", with the command or the path as code. Backticks anywhere else, or more
 * than one pair, may be a shell's own, and stay.
 */
export function withCode(summary: string): Child {
  const [, lead, code, rest] = /^([\p{L}\s:]+ )`([^`]+)`([^`]*)$/u.exec(summary) ?? [];
  return code ? [lead, el("code", {}, code), rest] : summary;
}
