// Times that keep themselves up to date.
import { el } from "../../hosts/dom/element.ts";
import { locale, words } from "./settings.ts";

const MINUTE = 60_000;
const UNITS = [
  ["day", 1440 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
  ["second", 1000],
] as const;

/** With less time than this, a deadline is drawn as urgent. */
const SOON_MS = 5 * MINUTE;

const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
const exact = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const amounts = new Map(UNITS.map(([unit]) => [unit, new Intl.NumberFormat(locale, { style: "unit", unit })]));

/** How far the server's clock, which deadlines go by, is ahead of this device's. */
let skew = 0;

function inLargestUnit(ms: number): [count: number, unit: (typeof UNITS)[number][0], rest: number] {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? UNITS[3];
  return [Math.floor(ms / size), unit, ms % size];
}

/** Hours and days come with the next unit, since "3 hr" alone would be nearly an hour short of a fresh four. */
function spelled(ms: number): string {
  const [count, unit, rest] = inLargestUnit(ms);
  const amount = amounts.get(unit)?.format(count) ?? "";
  if (unit !== "day" && unit !== "hour") return amount;
  const [more, smaller] = inLargestUnit(rest);
  return smaller === "second" ? amount : `${amount} ${amounts.get(smaller)?.format(more)}`;
}

function draw(time: HTMLTimeElement): HTMLTimeElement {
  const ahead = Date.parse(time.dateTime) - Date.now() - skew;
  const [count, unit] = inLargestUnit(Math.abs(ahead));
  let text = -ahead < MINUTE ? words.justNow : relative.format(-count, unit);
  if (time.classList.contains("left")) {
    text = ahead > 0 ? words.left(spelled(ahead)) : words.overdue;
    time.classList.toggle("bad", ahead < SOON_MS);
  }
  if (time.textContent !== text) time.textContent = text;
  return time;
}

export const localTime = (iso: string): string => exact.format(new Date(iso));

function timeAt(iso: string, style: string): HTMLTimeElement {
  return draw(el("time", { class: style, datetime: iso, title: localTime(iso) }));
}

export const ago = (iso: string): HTMLElement => timeAt(iso, "ago");

export const timeLeft = (iso: string): HTMLElement => timeAt(iso, "chip left");

export function keepTimesFresh(serverTime: number): void {
  skew = serverTime - Date.now();
  setInterval(() => {
    if (!document.hidden) document.querySelectorAll<HTMLTimeElement>("time.ago, time.left").forEach(draw);
  }, 1000);
}
