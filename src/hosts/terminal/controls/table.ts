import type { Locale } from "../../../common/locale.ts";
import type { Input } from "../../../stops/spec/prompt.ts";
import { drawConfirm } from "./confirm.ts";
import type { KeyControl } from "./control.ts";
import { form } from "./form.ts";
import { keyed } from "./keyed.ts";
import { drawMultiselect } from "./multiselect.ts";
import { drawSelect } from "./select.ts";
import { drawText } from "./text.ts";
import { drawWays } from "./ways.ts";

export function controlFor(input: Input, locale: Locale): KeyControl<unknown> {
  switch (input.control) {
    case "select":
      return keyed(input, locale, drawWays(input, drawSelect(input)));
    case "multiselect":
      return keyed(input, locale, drawMultiselect(input));
    case "confirm":
      return keyed(input, locale, drawWays(input, drawConfirm));
    case "text":
      return keyed(input, locale, drawWays(input, drawText(input)));
    case "form":
      return form(input, locale);
  }
}
