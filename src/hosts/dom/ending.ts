import type { Tone } from "../../../renderers/view.ts";
import { isObject, type Json } from "../../common/json.ts";
import { domWording } from "../../locales/dom.ts";
import { menuWording } from "../../locales/menu.ts";
import type { StepPrompt } from "../../replies/keys/call-steps.ts";
import { holdNews } from "../../replies/people.ts";
import type { PromptEnd, Reply } from "../../stops/spec/prompt.ts";
import type { Replied } from "./ask.ts";
import { type Child, el } from "./element.ts";

/** How a stop ended: a status, the answer in words, and its note. Without `end`, all that is known is what was sent. */
export function drawEnding(
  prompt: StepPrompt,
  [reply, ownWords]: Replied,
  end: PromptEnd | undefined,
  by?: string,
): Child {
  const words = domWording[prompt.locale];
  const [status, tone] = statusOf(prompt, reply, end);
  const said = end?.elsewhere ? inWords(prompt, end.value) : ownWords;
  const note = end?.elsewhere ? end.note : (end?.note ?? reply.note);
  const news = end && holdNews(prompt, end, by);
  return [
    badge(words.ended[status], tone),
    said && el("span", "hp-said", said),
    end?.elsewhere && el("small", {}, words.elsewhere(end.by)),
    news && el("small", {}, news),
    end?.refusal && el("small", {}, `${end.refusal.message} ${words.stillOpen}`),
    note && el("small", "hp-note", words.noted(note)),
  ];
}

/** For a request that the person at this host cannot answer, and was not asked. */
export function drawNotTheirs({ locale }: StepPrompt, why: string): Child {
  return [badge(domWording[locale].ended.open, "warn"), el("small", {}, why)];
}

function badge(status: string, tone: Tone): HTMLElement {
  return el("span", { class: "hp-badge hp-status", "data-tone": tone }, status);
}

type Status = keyof (typeof domWording)["en"]["ended"];

function statusOf({ input }: StepPrompt, reply: Reply, end: PromptEnd | undefined): [Status, Tone] {
  if (end?.state === "declined") return ["declined", "bad"];
  if (end?.state === "cancelled") return ["cancelled", "warn"];
  if (end?.counted) return ["counted", "warn"];
  if (end?.why) return [end.why, end.why === "expired" ? "bad" : "muted"];
  if (end?.state === "answered") {
    // The policy, or a quorum, may yet ask about the edited call.
    if (reply.input !== undefined && !end.elsewhere) return ["edited", "strong"];
    const yesOrNo = input.control === "confirm" || (input.control === "text" && input.declinable);
    return yesOrNo ? ["confirmed", "good"] : ["answered", "strong"];
  }
  if (end?.refusal) return ["refused", "bad"];
  if ("back" in reply) return ["back", "muted"];
  if (end?.state === "open") return ["open", "warn"];
  if (end || "defer" in reply) return ["closed", "muted"];
  if ("cancel" in reply) return ["cancelled", "warn"];
  return "value" in reply && reply.value === false ? ["declined", "bad"] : ["sent", "muted"];
}

/** An answer that was given elsewhere, as this card would have said it. */
function inWords({ input, locale }: StepPrompt, answer: Json | undefined): string {
  const labels = new Map("options" in input ? input.options.map(({ value, label }) => [value, label]) : []);
  function spell(value: Json | undefined): string {
    if (typeof value === "boolean") return menuWording[locale][value ? "yes" : "no"];
    if (Array.isArray(value)) return value.map(spell).join(", ") || domWording[locale].none;
    if (!isObject(value)) return labels.get(value as string) ?? `${value ?? ""}`;
    if (input.control !== "form") return `${value.freeText}`;
    const given = input.fields.filter(({ name }) => Object.hasOwn(value, name));
    return given.map(({ name, label }) => `${label}: ${spell(value[name])}`).join("\n");
  }
  return spell(answer);
}
