// Small pieces that several views draw.
import { button, type Child, el, fill, withCode } from "../../hosts/dom/element.ts";
import type { Failure, Status } from "./api.ts";
import { type IconName, icon } from "./icons.ts";
import { words } from "./settings.ts";

export type Tone = "good" | "bad" | "warn" | "plain" | "accent";

export function tile(name: IconName, tone: Tone): HTMLElement {
  return el("span", `tile ${tone}`, icon(name));
}

export function chip(text: string, tone: Tone = "plain"): HTMLElement {
  return el("span", `chip ${tone}`, text);
}

export function logo(): HTMLElement {
  return el("span", "logo", icon("logo"));
}

/** Who asks, and where. A run that no agent's token wrote goes by its own name. */
export function source({ run, agent, project }: { run: string; agent?: string; project?: string }): HTMLElement {
  return el("span", "source", el("b", {}, agent ?? project ?? run), agent && project && ` · ${project}`);
}

/** What a request would do. */
export function summaryLine(text: string): HTMLElement {
  return el("span", "summary", withCode(text));
}

export function projectOf(call: { readonly cwd?: string | undefined } | undefined): string | undefined {
  return call?.cwd?.split(/[\\/]/).findLast(Boolean);
}

/** What a view shows when it has nothing to list. */
export function blank(name: IconName, title: string, lead?: Child): HTMLElement {
  return el("div", "blank", tile(name, "plain"), el("h2", {}, title), lead && el("p", {}, lead));
}

export function failed({ error }: Failure, retry: () => void): HTMLElement {
  announce(error.message);
  return blank("info", error.message, button(words.retry, "button", retry));
}

/** A line to paste into a shell. The clipboard is only there on https and on localhost. */
export function command(text: string): HTMLElement {
  const copy = button(icon("copy"), "icon-button", async () => {
    await navigator.clipboard.writeText(text);
    fill(copy, icon("yes"));
    announce(words.empty.copied);
  });
  copy.ariaLabel = words.empty.copy(text);
  copy.onblur = () => fill(copy, icon("copy"));
  return el("div", "command", el("code", {}, text), "clipboard" in navigator && copy);
}

export const announcer: HTMLElement = el("p", { class: "unseen", role: "status" });

/** Tells a screen reader, and does not move its focus. */
export function announce(text: string): void {
  fill(announcer, text);
}

export interface Outcome {
  readonly text: string;
  readonly icon: IconName;
  readonly tone: Tone;
}

const LOOKS: Readonly<Record<keyof typeof words.outcomes, [IconName, Tone]>> = {
  approved: ["yes", "good"],
  approval: ["yes", "warn"],
  answered: ["yes", "accent"],
  declined: ["no", "bad"],
  denied: ["no", "bad"],
  cancelled: ["no", "plain"],
  expired: ["history", "warn"],
  withdrawn: ["ended", "plain"],
  stale: ["ended", "plain"],
};

/** How a request ended, and by whom. `me` is the name of the person who reads it. */
export function outcomeOf({ state, value, by }: Status, me: string): Outcome {
  const yesOrNo = state === "answered" && typeof value === "boolean" && (value ? "approved" : "declined");
  const name = yesOrNo || (Object.hasOwn(LOOKS, state) ? (state as keyof typeof LOOKS) : "stale");
  const said = words.outcomes[name];
  const [icon, tone] = LOOKS[name];
  return { text: by === undefined ? said : by === me ? words.byYou(said) : words.by(said, by), icon, tone };
}
