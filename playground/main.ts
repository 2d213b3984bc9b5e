import type { Locale } from "../src/common/locale.ts";
import { el, fill } from "../src/hosts/dom/element.ts";
import { render } from "../src/index.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { commentCount, converted, drawGutter, showProblems, source, withSpec } from "./editor.ts";
import { showLive } from "./live.ts";
import { byId } from "./page.ts";
import { markStale, showPreview } from "./preview.ts";

/** The text of each file in examples/specs, put in by the build. */
declare const EXAMPLES: Record<string, string>;

const FAMILIES = { type: "Breakpoints", tier: "Checkpoints", kind: "Questions" };
const TYPING_MS = 250;

const example = byId<HTMLSelectElement>("example");
const locale = byId<HTMLSelectElement>("locale");
const drafts = new Drafts({ example: "plan-review", source: EXAMPLES["plan-review"] as string, records: [] });
let typing: ReturnType<typeof setTimeout> | undefined;
/** Whether the current draft was made by typing. More typing then joins it, so that Undo takes back all of it. */
let typed = false;

function preview(): void {
  showPreview(drafts.current.spec, locale.value);
}

function save(): void {
  fill(byId("kept"), drafts.save() ? "Survives a reload" : "Too large to survive a reload");
  byId("undo").disabled = !drafts.canMove(-1);
  byId("redo").disabled = !drafts.canMove(1);
}

/** Takes the editor's spec into the draft, with a new journal if it is another spec. Gives false if it is not valid. */
function readSpec(): boolean {
  const warnings: string[] = [];
  try {
    const spec = withSpec((read) => {
      render(read, { locale: locale.value as Locale, onWarning: (warning) => warnings.push(warning) });
      return read;
    });
    if (JSON.stringify(spec) !== JSON.stringify(drafts.current.spec)) drafts.amend({ spec, records: [] });
    showProblems(warnings);
    return true;
  } catch (error) {
    showProblems([], error);
    return false;
  }
}

/** Brings the page up to date with the editor. Gives false if its spec is not valid. */
function refresh(focus = false): boolean {
  clearTimeout(typing);
  const valid = readSpec();
  const { spec, records } = drafts.current;
  markStale(!valid);
  preview();
  save();
  if (spec !== undefined) showLive({ spec, records, locale: locale.value as Locale, focus, onRecord });
  return valid;
}

function onRecord(): void {
  // The next edit starts a new journal, so it must be a step of its own for Undo to bring this one back.
  if (hasReply(drafts.current)) typed = false;
  save();
}

function showDraft({ notice = "", focus = false } = {}): void {
  typed = false;
  example.value = drafts.current.example;
  source.value = drafts.current.source;
  fill(byId("notice"), notice);
  refresh(focus);
}

function hasReply({ records }: Draft): boolean {
  return records.some(({ type }) => type === "answer" || type === "cancel");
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
  const hadWork = drafts.current.source !== EXAMPLES[drafts.current.example] || hasReply(drafts.current);
  drafts.add({ example: example.value, source: EXAMPLES[example.value] as string });
  showDraft({ notice: hadWork ? "Undo brings back your spec and its journal." : "" });
};
source.oninput = () => {
  if (typed) drafts.amend({ source: source.value });
  else drafts.add({ source: source.value });
  typed = true;
  fill(byId("notice"));
  drawGutter();
  clearTimeout(typing);
  typing = setTimeout(refresh, TYPING_MS);
};
locale.onchange = () => {
  sessionStorage.setItem("locale", locale.value);
  refresh();
};
byId("again").onclick = () => {
  drafts.add({ records: [] });
  showDraft({ focus: true });
};
byId("convert").onclick = () => {
  // The last keys typed may not have been checked yet.
  if (!refresh()) return;
  const lost = commentCount();
  drafts.add({ source: converted() });
  const comments = lost === 1 ? "1 comment. Undo brings it back." : `${lost} comments. Undo brings them back.`;
  showDraft({ notice: lost > 0 ? `Converting dropped ${comments}` : "" });
};
for (const [id, step] of [
  ["undo", -1],
  ["redo", 1],
] as const) {
  byId(id).onclick = () => {
    drafts.move(step);
    showDraft();
  };
}
byId("formats").oninput = byId("text-options").oninput = window.onresize = preview;

locale.value = sessionStorage.getItem("locale") ?? "en";
showDraft();
