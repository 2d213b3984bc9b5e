import { quote } from "../../common/messages.ts";
import { madeUpKey } from "../../common/shown-key.ts";
import type { Block } from "../../index.ts";
import type { OrchestrationWords } from "../../locales/orchestration.ts";
import { list, paragraph } from "../blocks.ts";
import type { Context } from "../visit.ts";
import type { Workflow } from "./progress.ts";

/** The most options that a menu can have, minus one for going back. */
const MOST_OPTIONS = 9_999;
const BACK = "(back)";

/** Asks which workflow to jump to. If no `code` is returned, the person goes back to the menu, which shows `notice`. */
export async function askJump(
  ctx: Context,
  key: string,
  workflows: readonly Workflow[],
  words: OrchestrationWords,
): Promise<{ readonly code?: string | undefined; readonly notice: Block[] }> {
  const common = { id: "orchestration-jump", ...madeUpKey(key), question: words.jumpQuestion };
  const codes = workflows.map(({ code }) => code);
  const options = workflows.map(({ code, name, phase, status }) => ({
    label: code,
    value: code,
    description: [...(name === code ? [] : [name]), phase, words.statuses[status]].join(", "),
  }));
  if (fitMenu(codes, words.back)) {
    const back = { label: words.back, value: BACK };
    const code = await ctx.ask({ ...common, kind: "choice", options: [...options, back] });
    return { code: code === BACK ? undefined : code, notice: [] };
  }
  const blocks = [list(options.map(({ label, description }) => `${label} (${description})`))];
  const typed = (await ctx.ask({ ...common, kind: "freeText", blocks })).trim();
  const alike = codes.filter((code) => code.toLowerCase() === typed.toLowerCase());
  const code = alike.length === 1 ? alike[0] : alike.find((each) => each === typed);
  return { code, notice: code === undefined ? [paragraph(words.noSuchCode(quote(typed)), "warn")] : [] };
}

/**
 * Whether the codes can be offered as a menu. A menu also accepts letters and positions, so with the codes `2` and `1`
 * it could not tell which "1" means.
 */
function fitMenu(codes: readonly string[], back: string): boolean {
  const misread = (code: string, index: number): boolean => {
    const place = /^[a-z]$/i.test(code) ? Number.parseInt(code, 36) - 9 : Number(/^#?(\d+)$/.exec(code)?.[1]);
    return code === back || code === BACK || (place <= codes.length + 1 && place !== index + 1);
  };
  return codes.length <= MOST_OPTIONS && !codes.some(misread);
}
