import type { Block, View } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import { callWording } from "../../locales/calls.ts";
import { asQuestion } from "../checkpoints/common.ts";
import type { Call } from "../spec/call.ts";
import { redrawn } from "../spec/redraw.ts";
import type { Settings } from "../spec/settings.ts";
import { type Control, footerOf, type Stop } from "../spec/stop.ts";
import { describeCall, summaryOf } from "./describe.ts";

/** The fields that a checkpoint is warned for lacking. The call itself says what they would. */
const SAID_BY_CALL: readonly unknown[] = ["rationalizations", "next", "details", "risk"];

/** Parses a checkpoint that holds a tool call. The call leads, and is drawn only when the view is read. */
export function callStop(
  call: Call,
  spec: JsonObject,
  parse: (spec: JsonObject, settings: Settings) => Stop,
  { locale, warn }: Settings,
): Stop {
  const summary = summaryOf(call, locale);
  const worded = {
    ...spec,
    description: spec.description ?? callWording[locale].call(call.tool),
    ...(spec.tier !== "MUST" && { action: spec.action ?? summary }),
  };
  const stop = parse(worded, {
    locale,
    warn: (path, message) => (SAID_BY_CALL.includes(path[0]) && spec[path[0] as string] == null) || warn(path, message),
  });

  const title = spec.title == null ? summary : String(spec.title);
  const description: Block[] = spec.description == null ? [] : [{ block: "paragraph", text: String(spec.description) }];
  let shown: Block[] | undefined;
  function withCall(view: View): View {
    shown ??= [...description, ...describeCall(call, locale)];
    return { ...view, title, sections: [shown, ...view.sections] };
  }
  const asking = stop.name === "MUST" ? askingAbout(stop, summary, { locale, warn }) : stop;
  return Object.assign(redrawn(asking, withCall, "costly"), { call });
}

/** A MUST's own questions do not name what they are about, and a dialog or a listing may show nothing else. */
function askingAbout(stop: Stop, summary: string, { locale }: Settings): Stop {
  const about = asQuestion(summary, locale);
  const ask: Stop["ask"] = (part, reason) => {
    const asked = (stop.ask as NonNullable<Stop["ask"]>)(part, reason);
    if (part === "retry") return asked;
    const control: Control = {
      ...asked.control,
      question: part === "phrase" ? `${about} ${asked.control.question}` : about,
    };
    return { ...asked, control, view: { ...asked.view, footer: footerOf(control, "", locale) } };
  };
  const first = (["phrase", "confirm"] as const).find((part) => stop.rules?.requires?.includes(part));
  return { ...stop, ask, view: first ? ask(first).view : stop.view };
}
