import { isObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { quote } from "../../common/messages.ts";
import { optionFinder } from "../../replies/options.ts";
import { yesOrNo } from "../../replies/yes-no.ts";
import type { Option } from "../../stops/spec/prompt.ts";
import type { Stop } from "../../stops/spec/stop.ts";
import { usage } from "../exit.ts";

/** Whether a stop's value earns exit 0. */
export type Expectation = (value: unknown) => boolean;

const MOST_LISTED = 8;

/** Reads `--expect` against the stop before anyone is asked, so that a slip in it cannot waste their answer. */
export function expectationOf(stop: Stop, written: string | undefined, locale: Locale): Expectation {
  const control = stop.name === "MUST" ? undefined : stop.ask?.("answer").control;
  if (written === undefined) return (value) => control?.control !== "confirm" || value === true;
  if (stop.name === "MUST")
    throw usage("--expect has no use on a MUST, which exits 0 only once it is met. Leave it out.");
  if (!control) throw usage(`--expect cannot be met, as ${stop.name} is only shown and takes no answer. Leave it out.`);
  const words = written.split(",").map((word) => word.trim());

  switch (control.control) {
    case "confirm": {
      const wanted = words.map((word) => yesOrNo(word, locale));
      if (wanted.includes(undefined)) throw usage(`--expect must be yes or no for this stop, not ${quote(written)}.`);
      return (value) => wanted.includes(value as boolean);
    }
    case "select": {
      const wanted = valuesOf(control.options, written, words, locale);
      // A breakpoint's outcome is an object, and its free response is never one of the options.
      return (value) =>
        isObject(value)
          ? value.freeText === undefined && wanted.has(String(value.selected))
          : wanted.has(String(value));
    }
    case "multiselect": {
      const wanted = valuesOf(control.options, written, words, locale);
      return (value) =>
        Array.isArray(value) && value.length === wanted.size && value.every((each) => wanted.has(String(each)));
    }
    case "text":
      return (value) => value === written;
    case "form":
      throw usage("--expect has no use on a form. Read its values from the JSON on stdout.");
  }
}

/** A label may hold a comma, so the text is first tried whole. */
function valuesOf(options: readonly Option[], written: string, words: readonly string[], locale: Locale): Set<string> {
  const find = optionFinder(options, locale);
  const values = (find(written) ? [written] : words).map((word) => {
    const found = find(word);
    if (found?.refusal) throw usage(`--expect: ${found.refusal.message}`);
    if (found) return found.value.value;
    const listed = options.slice(0, MOST_LISTED).map(({ key, label }) => `${key} ${quote(label)}`);
    throw usage(
      `--expect ${quote(word)} is not an option.\nName a key or a label: ${listed.join(", ")}${options.length > MOST_LISTED ? ", ..." : "."}`,
    );
  });
  return new Set(values);
}
