// The text of a dialog. Claude Code shows only its first three lines, so what is being decided comes first.
import { type Block, renderView, type View } from "../../../renderers/index.ts";
import { plainView } from "../../guard/plain.ts";
import { checkpointWording } from "../../locales/checkpoints.ts";
import type { Asking } from "./form.ts";

/** What fits on one line of a dialog in a terminal of 80 columns. Claude Code cuts off a longer line. */
const LINE = 72;
const SHOWN_LINES = 3;

/** `before` is what was shown since the last form. It goes last, where it cannot push the question out of sight. */
export function formMessage(prompt: Asking, before: readonly View[]): string {
  const refusal = prompt.refusal ? wrapped(prompt.refusal.message, "!") : [];
  const lead = leadOf(prompt);
  const top = lead.length < SHOWN_LINES ? [...lead, ...refusal] : [...refusal, ...lead];
  return [[...top, ...bodyOf(prompt)].join("\n"), ...before.map(plainView)].join("\n\n");
}

/** The page has the rest. */
export function linkMessage(prompt: Asking): string {
  return leadOf(prompt).join("\n");
}

/** What is being decided, with the title on the same line if both fit, and else on the next. */
function leadOf(prompt: Asking): string[] {
  const { view, spec, call } = prompt;
  const { icon, title } = view;
  // A call's title says what would happen.
  if (call) return wrapped(title, icon);
  const decision = decisionOf(prompt);
  // A checkpoint that has no title of its own is called "Checkpoint", which says nothing.
  const untitled = spec.type == null && !spec.title && !spec.description;
  if (untitled || decision.startsWith(title)) return wrapped(decision, icon);
  const both = wrapped(`${title}: ${decision}`, icon);
  return both.length === 1 ? both : [...wrapped(decision, icon), ...wrapped(title)];
}

function wrapped(title: string, icon?: string): string[] {
  return linesOf({ icon, title, sections: [] });
}

function linesOf(view: View): string[] {
  return renderView(view, { format: "plain", width: LINE }).split("\n");
}

/** A MUST's own question is the same every time. Its condition is what the person agrees to. */
function decisionOf({ spec, input, view, locale }: Asking): string {
  if (spec.tier !== "MUST" || spec.type != null || input.control === "select") return input.question;
  if (spec.condition == null) return view.title;
  return checkpointWording[locale].until(String(spec.condition).trim().replace(/\.$/, ""));
}

/** The rest of the view, without what the lead has said, and with no line spent on a gap at its top. */
function bodyOf(prompt: Asking): string[] {
  const { view, call, input } = prompt;
  const decision = call ? undefined : decisionOf(prompt);
  const isNew = (block: Block): boolean => block.block !== "paragraph" || block.text !== decision;
  // A footer starts with its question, to which a yes or no adds the keys to type.
  const asks = (block: Block): boolean =>
    decision === input.question && block.block === "paragraph" && String(block.text).startsWith(decision);
  const sections = view.sections.map((section) => section.filter(isNew)).filter((section) => section.length > 0);
  const footer = view.footer?.filter((block, index) => index > 0 || !asks(block));
  const lines = linesOf({ title: "-", sections, footer }).slice(1);
  const filled = lines.flatMap((line, index) => (line.trim() ? index : []));
  return lines.filter((line, index) => line.trim() || index > (filled[1] ?? lines.length));
}
