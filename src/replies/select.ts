import { isObject, type Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import { replyWording } from "../locales/replies.ts";
import type { SelectInput } from "../stops/spec/prompt.ts";
import { halfWidth } from "./half-width.ts";
import { optionFinder, unbracketed, valueFinder } from "./options.ts";
import { type Reading, refused } from "./reading.ts";

type Select = Omit<SelectInput, "hint">;

export function readSelection({ options, free }: Select, value: Json, locale: Locale): Reading {
  const words = replyWording[locale];
  if (free && isObject(value) && typeof value.freeText === "string") {
    const freeText = value.freeText.trim();
    return freeText ? { value: { freeText } } : refused(words.empty);
  }
  const option = valueFinder(options)(value);
  return option ? { value: option.value } : refused(words.notAnOption(quote(value)));
}

export function readTypedSelection({ options, free }: Select, text: string, locale: Locale): Reading {
  const found = optionFinder(options, locale)(text);
  if (found) return found.refusal ? found : { value: found.value.value };
  // A lone letter or number is taken for a typo and not for a free response. A lone ideograph is not, as it can be a
  // whole word.
  const typo = /^(?:\p{LC}|[#+-]?\d+|)$/u.test(unbracketed(halfWidth(text)));
  if (free && !typo) return { value: { freeText: text.trim() } };
  return refused(replyWording[locale].notAnOption(quote(text.trim())));
}
