import type { Part, Rules } from "../../../machines/terms.ts";
import type { Block, View } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { menuWording } from "../../locales/menu.ts";
import type { Call } from "./call.ts";
import type { Hold } from "./hold.ts";
import { menuPanel } from "./menu.ts";
import type { Input } from "./prompt.ts";

type WithoutHint<Each> = Each extends Input ? Omit<Each, "hint"> : never;

/** An `Input` without its `hint`, which is added when the prompt is built. */
export type Control = WithoutHint<Input>;

/** One question that a stop asks. Most stops have one; a MUST or a decomposition may have more. */
export interface Asked {
  readonly view: View;
  readonly control: Control;
  /** Only this text is accepted. */
  readonly phrase?: string;
  /** The option that a plain no means. */
  readonly no?: string;
}

export type Answers = Partial<Record<Part, Json>>;

/** A parsed spec. */
export interface Stop {
  /** Its type, tier or kind, which names its machine. */
  readonly name: string;
  readonly view: View;
  readonly rules?: Rules;
  readonly hold?: Hold;
  readonly call?: Call;
  /** Absent if it is display-only. `reason` is why a check failed. */
  readonly ask?: ((part: Part, reason?: string) => Asked) | undefined;
  /** What the caller gets. */
  readonly result: (answers: Answers, timestamp: string) => unknown;
  readonly skipLine?: (unattended: boolean) => string;
}

/** A control as text. The question is left out where the title has said it. */
export function footerOf(control: Control, title: string, locale: Locale): Block[] {
  const keys = control.control === "confirm" ? ` ${yesNo(control.default, locale)}` : "";
  const said = control.question === title && !keys;
  const footer: Block[] = said ? [] : [{ block: "paragraph", text: control.question + keys, tone: "strong" }];
  if ("options" in control) footer.push(menuPanel(control, locale));
  return footer;
}

/** `(Y/n)`, with the default in capitals. */
export function yesNo(preset: boolean | undefined, locale: Locale): string {
  const [yes = "", no = ""] = menuWording[locale].yesNo;
  return `(${preset === true ? yes.toUpperCase() : yes}/${preset === false ? no.toUpperCase() : no})`;
}
