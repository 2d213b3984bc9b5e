import { normalize } from "../../common/normalize.ts";
import { menuWording } from "../../locales/menu.ts";
import type { MultiselectInput, Option, SelectInput } from "../../stops/spec/prompt.ts";
import type { Frame, Widget } from "./control.ts";
import { button, el, fill, newId } from "./element.ts";
import { longList } from "./long-list.ts";

/** A list of more options than this scrolls. */
const SHORT_LIST = 26;

/** Radio buttons or checkboxes. What is chosen is kept apart from them, as a long list draws only some. */
export function selectControl(input: SelectInput | MultiselectInput, frame: Frame): Widget {
  const { words, labelled, send, complain } = frame;
  const many = input.control === "multiselect";
  const free: Option | undefined = !many && input.free ? { ...input.free, key: "?", value: "" } : undefined;
  const options = free ? [...input.options, free] : input.options;
  const presets = new Set([input.default].flat());
  const chosen = new Set(input.options.filter(({ value }) => presets.has(value)));
  const long = input.filter || options.length > SHORT_LIST;
  const boxes = new Map<Option, HTMLInputElement>();
  const name = newId();
  let touched = false;
  let shown = options;

  const list = el("div", { class: long && "hp-long", role: many ? "group" : "radiogroup", ...labelled });
  const search = input.filter && el("input", { type: "search", "aria-label": words.filter, placeholder: words.filter });
  const freeText = el("textarea", { "aria-label": free?.label, enterkeyhint: "send" });
  const status = el("p", { class: "hp-hint", role: "status" });

  const show = longList<Option>(list, (option) => {
    const box = el("input", { type: many ? "checkbox" : "radio", name, checked: chosen.has(option) });
    box.onchange = () => {
      touched = true;
      if (!many) chosen.clear();
      if (box.checked) chosen.add(option);
      else chosen.delete(option);
      update();
    };
    boxes.set(option, box);
    const { label, recommended, description, key } = option;
    const badge = recommended && el("span", "hp-badge", menuWording[frame.locale].recommended);
    const text = el("span", {}, el("bdi", {}, label), " ", badge, description && el("small", {}, description));
    const row = el("label", "hp-option", box, text, !long && el("kbd", { "aria-hidden": "true" }, key));
    // Arrow keys click too, with a `detail` of 0, and must be able to pass by.
    if (option === free) row.onclick = ({ detail }) => detail && setTimeout(() => freeText.focus());
    return row;
  });

  function update(): void {
    freeText.hidden = !(free && chosen.has(free));
    const parts = [
      search && words.shown(shown.length, options.length),
      many && (input.min > 0 || input.max < options.length) && words.range(input.min, input.max),
      many ? words.selected(chosen.size) : long && [...chosen][0]?.label,
    ];
    fill(status, parts.filter(Boolean).join(" · "));
  }

  function current(): HTMLInputElement | undefined {
    return boxes.get([...chosen].find((option) => boxes.has(option)) ?? (shown[0] as Option));
  }

  if (search) {
    const texts = options.map(({ label, description = "" }) => searchable(`${label} ${description}`));
    search.oninput = () => {
      const terms = searchable(search.value).split(" ");
      shown = options.filter((option, index) => option === free || terms.every((term) => texts[index]?.includes(term)));
      // Enter must not send a single choice that is out of sight.
      if (!many && !shown.some((option) => chosen.has(option))) chosen.clear();
      boxes.clear();
      show(shown);
      update();
    };
    search.onkeydown = (event) => {
      if (event.key !== "ArrowDown" || event.isComposing) return;
      event.preventDefault();
      current()?.focus();
      if (!many) current()?.click();
    };
  }

  let typed = "";
  list.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = many && { ArrowUp: -1, ArrowDown: 1 }[key];
    const keyed = (text: string): Option | undefined => options.find((option) => option.key.toLowerCase() === text);
    let option: Option | undefined;
    if (step) option = shown[shown.findIndex((each) => boxes.get(each) === target) + step];
    else if (!long && key.length === 1) {
      // A key may have several letters, so try the longest run that was typed.
      typed = (typed + key.toLowerCase()).slice(-8);
      option = [...typed].map((_, start) => keyed(typed.slice(start))).find(Boolean);
    }
    const box = option && boxes.get(option);
    if (!box) return;
    event.preventDefault();
    if (!step) box.click();
    (option === free ? freeText : box).focus();
  });

  show(options, options.indexOf([...chosen][0] as Option));
  update();
  // The list has no layout until its card is on the page.
  requestAnimationFrame(() => list.scrollTo(0, (current()?.offsetTop ?? 0) - list.clientHeight / 2));

  return {
    body: [search, list, free && freeText, (many || long) && status],
    buttons: button(words.submit, "hp-primary"),
    target: () => (freeText.hidden ? search || current() : freeText),
    submit(): void {
      const picked = options.filter((option) => chosen.has(option));
      const said = picked.map(({ label }) => label).join(", ") || words.none;
      if (!touched && input.default !== undefined && (many || picked[0])) send({ default: true }, said);
      else if (many) send({ value: picked.map(({ value }) => value) }, said);
      else if (!picked[0]) complain(words.chooseOne);
      else if (picked[0] !== free) send({ value: picked[0].value }, said);
      else if (freeText.value.trim()) send({ value: { freeText: freeText.value } }, freeText.value);
      else complain(words.typeOne);
    },
  };
}

function searchable(text: string): string {
  return normalize(text, "NFD").replace(/\p{M}/gu, "").toLowerCase();
}
