import { isObject } from "../../../common/json.ts";
import { menuWording } from "../../../locales/menu.ts";
import { terminalWording } from "../../../locales/terminal.ts";
import { asJson } from "../../../replies/reading.ts";
import { yesOrNo } from "../../../replies/yes-no.ts";
import type { FormField, FormInput, Refusal, Reply } from "../../../stops/spec/prompt.ts";
import { expectation, faultOf, formValue, shownValue } from "../controls/fields.ts";
import type { Dialogue } from "./dialogue.ts";

/** An endless pipe must not spin: on refused lines, of which the core too allows ten, or on going round the review. */
const MAX_FAULTS = 10;
const LINES_PER_FIELD = 100;

/** Asks field by field, then reviews. `raws` is filled in place, so that a refused form goes on from it. */
export async function formByLine(
  { say, read, locale }: Dialogue,
  { fields }: FormInput,
  raws: string[],
  refusal: Refusal | undefined,
): Promise<Reply> {
  const words = terminalWording[locale];
  const [y = "y"] = menuWording[locale].yesNo;
  const shown = (at: number): string => (fields[at] ? shownValue(fields[at], raws[at] ?? "", locale) : "");
  let reviewed = raws.length === fields.length;
  let at = reviewed ? fields.findIndex(({ name }) => refusal?.fields?.some((fault) => fault.name === name)) : 0;
  if (at === -1) at = fields.length;
  say(words.line.form);

  let spare = LINES_PER_FIELD * fields.length;
  for (let faults = 0; faults < MAX_FAULTS && spare-- > 0; ) {
    const field = fields[at];
    if (field) {
      const fallback = !raws[at] && shown(at) ? `, ${words.default}: ${shown(at)}` : "";
      say(`${at + 1}/${fields.length} ${field.label} (${expectation(field, locale)}${fallback})`);
      if (field.description) say(field.description);
      if (raws[at]) say(words.line.current(shown(at)));
    } else {
      reviewed = true;
      say(words.review);
      for (const [index, { label }] of fields.entries()) say(`${index + 1}. ${label}: ${shown(index) || "-"}`);
      say(words.line.review(y));
    }

    const line = await read();
    if (typeof line !== "string") return line;
    const typed = line.trim();
    if (raws.length === 0 && isWholeForm(typed, fields)) return { text: line };
    if (typed === "<") {
      at = Math.max(at - 1, 0);
    } else if (field) {
      const raw = typed === "" ? (raws[at] ?? "") : typed === "-" && raws[at] ? "" : line;
      const fault = faultOf(field, raw, locale);
      if (fault) say(fault);
      else [raws[at], at] = [raw, reviewed ? fields.length : at + 1];
      faults = fault ? faults + 1 : 0;
    } else {
      const sure = yesOrNo(typed, locale);
      if (sure) return { value: formValue(fields, raws, locale) };
      if (sure === false) [at, reviewed] = [0, false];
      else if (/^\d+$/.test(typed) && fields[Number(typed) - 1]) at = Number(typed) - 1;
      else faults++;
    }
  }
  return { defer: true };
}

/** A script may give every field on the first line, as it would to `holdpoint answer`. */
function isWholeForm(line: string, fields: readonly FormField[]): boolean {
  const json = asJson(line);
  return fields.some(({ name }) => (isObject(json) ? Object.hasOwn(json, name) : line.startsWith(`${name}=`)));
}
