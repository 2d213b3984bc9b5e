import type { Locale } from "../common/locale.ts";
import { printable } from "../common/messages.ts";
import { replyWording } from "../locales/replies.ts";
import type { Option } from "../stops/spec/prompt.ts";
import type { Control } from "../stops/spec/stop.ts";

/** What to type in answer to a control. */
export function hintFor(control: Control, locale: Locale): string {
  const { hints } = replyWording[locale];
  switch (control.control) {
    case "select":
      return (control.free ? hints.selectOrFree : hints.select)(keysOf(control.options));
    case "multiselect":
      return hints.multiselect(keysOf(control.options), control.min === 0);
    case "text":
      return control.declinable ? hints.phrase : hints.text;
    default:
      return hints[control.control];
  }
}

function keysOf(options: readonly Option[]): string {
  const keys = options.map(({ key }) => printable(key));
  return (keys.length > 8 ? [...keys.slice(0, 2), "...", keys.at(-1)] : keys).join(", ");
}
