import { menuWording } from "../../locales/menu.ts";
import { keyWording } from "../../locales/replies.ts";
import type { Key, KeyState, StepExtras } from "../../replies/keys/state.ts";
import type { MultiselectInput, Option, SelectInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, EXACT, el, fill, newId } from "./element.ts";
import { keyboardFor, keyOf } from "./keyboard.ts";
import { longList } from "./long-list.ts";

/** A list of more options than this scrolls. */
const SHORT_LIST = 26;

/** Radio buttons or checkboxes. They only show the keyboard's state, which holds what is chosen. */
export function selectControl(input: (SelectInput | MultiselectInput) & StepExtras, frame: Frame): Widget {
  const { words, locale } = frame;
  const many = input.control === "multiselect";
  const free: Option | undefined = !many && input.free ? { ...input.free, key: "?", value: "" } : undefined;
  const long = input.filter || input.options.length > SHORT_LIST;
  const boxes = new Map<number, HTMLInputElement>();
  const name = newId();

  const list = el("div", { class: long && "hp-long", role: many ? "group" : "radiogroup", ...frame.labelled });
  const search =
    input.filter && el("input", { type: "search", "aria-label": words.filter, placeholder: words.filter, ...EXACT });
  const freeText = el("textarea", { "aria-label": free?.label, enterkeyhint: "send" });
  const status = el("p", { class: "hp-hint", role: "status" });
  const rows = longList(list, createRow);
  const keyboard = keyboardFor(input, frame, (before, key) => {
    draw(before);
    follow(before, key);
  });
  const { press } = keyboard;

  function createRow(row: number): HTMLElement {
    const option = keyboard.state.shown[row] ?? (free as Option);
    const box = el("input", { type: many ? "checkbox" : "radio", name });
    box.onchange = () => press({ name: "pick", row });
    box.onfocus = () => many && row !== keyboard.state.cursor && press({ name: "focus", row });
    box.onkeydown = (event) => {
      const key = keyOf(event);
      // A short list leaves these keys to scroll the page.
      if (!key || (!long && key.name.startsWith("page"))) return;
      event.preventDefault();
      press(event.key === " " ? { name: "space", row } : key);
    };
    boxes.set(row, box);
    const { label, recommended, description, key } = option;
    const badge = recommended && el("span", "hp-badge", menuWording[locale].recommended);
    const text = el("span", {}, el("bdi", {}, label), " ", badge, description && el("small", {}, description));
    const element = el("label", "hp-option", box, text, !input.filter && el("kbd", { "aria-hidden": "true" }, key));
    drawBox(row, box);
    return element;
  }

  function drawBox(row: number, box: HTMLInputElement): void {
    const { shown, cursor, ticked } = keyboard.state;
    box.checked = many ? ticked.has(shown[row]?.value as string) : row === cursor;
    box.parentElement?.classList.toggle("hp-current", row === cursor);
  }

  function draw(before?: KeyState): void {
    const { shown, cursor, text, ticked, writing } = keyboard.state;
    if (shown !== before?.shown) {
      boxes.clear();
      rows.show(shown.length + (free ? 1 : 0));
    }
    rows.drawRow(cursor);
    for (const [row, box] of boxes) drawBox(row, box);
    const onFree = free !== undefined && cursor === shown.length;
    freeText.hidden = !onFree;
    // Setting a field to the value that it has would end a composition.
    const field = onFree ? freeText : search;
    if (field && field.value !== text) field.value = text;
    const parts = [
      !field && text && words.typed(text),
      onFree && text && !writing && keyWording[locale].asFree,
      search && words.shown(shown.length, input.options.length),
      range(),
      many ? words.selected(ticked.size) : long && shown[cursor]?.label,
    ];
    fill(status, parts.filter(Boolean).join(" · "));
  }

  function range(): string | false {
    return many && (input.min > 0 || input.max < input.options.length) && words.range(input.min, input.max);
  }

  /** Puts the focus where the person is now typing or choosing. Arrows pass over the free response's field. */
  function follow(before: KeyState, { name }: Key): void {
    const { cursor, text, writing } = keyboard.state;
    if (name === "edit" || name === "write" || name === "focus") return;
    if (writing && /^(?:text|space|pick|enter|submit)/.test(name)) freeText.focus();
    else if (search && (text !== before.text || name === "escape")) search.focus();
    else if (name !== "enter" && name !== "submit") boxes.get(cursor)?.focus();
  }

  freeText.oninput = () => press({ name: "write", text: freeText.value });
  freeText.onkeydown = (event) => {
    const key = keyOf(event);
    const leaves = freeText.value === "" && /^(?:up|down|backspace)$/.test(key?.name ?? "");
    if (!key || !(leaves || key.name === "escape" || (key.name === "enter" && !event.shiftKey))) return;
    event.preventDefault();
    press(key);
  };
  if (search) {
    search.oninput = () => press({ name: "edit", text: search.value });
    search.onkeydown = (event) => {
      const key = keyOf(event);
      const spaceAtEnd = event.key === " " && search.selectionStart === search.value.length;
      if (!key || !(spaceAtEnd || /^(?:up|down|enter|escape)$/.test(key.name))) return;
      event.preventDefault();
      press(key);
    };
  }

  const current = (): HTMLElement | undefined => boxes.get(keyboard.state.cursor) ?? boxes.get(0);
  draw();
  // The list has no layout until its card is on the page.
  requestAnimationFrame(() => list.scrollTo(0, (current()?.offsetTop ?? 0) - list.clientHeight / 2));

  return {
    body: [search, list, free && freeText, status],
    buttons: button(input.approves ? words.approve : words.submit, "hp-primary"),
    target: () => (freeText.hidden ? search || current() : freeText),
    submit(): void {
      const { cursor, text, ticked } = keyboard.state;
      press({ name: "submit" });
      // The keyboard's notices name keys, which someone who taps a button may not have.
      if (many ? ticked.size < input.min : cursor === -1 && !text) frame.complain(range() || words.chooseOne);
    },
  };
}
