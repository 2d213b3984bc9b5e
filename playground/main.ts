import type { Locale } from "../src/common/locale.ts";
import { el, fill } from "../src/hosts/dom/element.ts";
import { type RenderOptions, render } from "../src/index.ts";
import { inCells } from "./cells.ts";
import { convertSource, drawGutter, showProblems, source, withSpec } from "./editor.ts";
import { runLive } from "./live.ts";
import { byId } from "./page.ts";

/** The text of each file in examples/specs, put in by the build. */
declare const EXAMPLES: Record<string, string>;

const FAMILIES = { type: "Breakpoints", tier: "Checkpoints", kind: "Questions" };
const TYPING_MS = 250;

const example = byId<HTMLSelectElement>("example");
const locale = byId<HTMLSelectElement>("locale");
/** The last spec that was valid, which stays on show while the editor holds a bad one. */
let spec: unknown;
let liveRun = new AbortController();
let running = Promise.resolve();
let typing: ReturnType<typeof setTimeout> | undefined;

function preview(): void {
  const format = (document.querySelector("[name=format]:checked") as HTMLInputElement).value;
  const width = byId("width").valueAsNumber;
  byId("web").hidden = byId("web-options").hidden = format !== "web";
  byId("text").hidden = byId("text-options").hidden = format === "web";
  fill(byId("columns"), `${width}`);
  if (format === "web" || spec === undefined) return;
  const options = { format, width, ascii: byId("ascii").checked, locale: locale.value };
  const text = render(spec, options as RenderOptions);
  byId("rendered").replaceChildren(format === "box" ? inCells(text) : text);
}

/** Checks the editor's spec and, if it is valid, asks it: in a new journal, unless this is a reload. */
function start({ focus = false, resume = false } = {}): void {
  clearTimeout(typing);
  sessionStorage.setItem("page", JSON.stringify([example.value, locale.value, source.value]));
  const warnings: string[] = [];
  try {
    spec = withSpec((read) => {
      render(read, { locale: locale.value as Locale, onWarning: (warning) => warnings.push(warning) });
      return read;
    });
    showProblems(warnings);
  } catch (error) {
    showProblems([], error);
    return;
  }
  preview();

  const old = sessionStorage.getItem("journal");
  const name = (resume && old) || `playground-${crypto.randomUUID()}`;
  sessionStorage.setItem("journal", name);
  liveRun.abort();
  liveRun = new AbortController();
  const next = { spec, locale: locale.value as Locale, name, focus, signal: liveRun.signal };
  running = running.then(() => {
    if (old && old !== name) indexedDB.deleteDatabase(`holdpoint:${old}`);
    return runLive(next);
  });
}

fill(
  example,
  Object.entries(FAMILIES).map(([key, label]) => {
    const names = Object.keys(EXAMPLES).filter((name) => new RegExp(`^${key}:`, "m").test(EXAMPLES[name] as string));
    return el(
      "optgroup",
      { label },
      names.map((name) => el("option", {}, name)),
    );
  }),
);

example.onchange = () => {
  source.value = EXAMPLES[example.value] as string;
  start();
};
source.oninput = () => {
  drawGutter();
  clearTimeout(typing);
  typing = setTimeout(start, TYPING_MS);
};
locale.onchange = () => start();
byId("again").onclick = () => start({ focus: true });
byId("convert").onclick = () => {
  convertSource();
  start();
};
byId("formats").oninput = byId("text-options").oninput = preview;

const saved = sessionStorage.getItem("page");
[example.value, locale.value, source.value] = saved
  ? JSON.parse(saved)
  : ["plan-review", "en", EXAMPLES["plan-review"]];
start({ resume: true });
