// A tool call's arguments as text that a person can edit, and back.
import { messageOf } from "../../common/error.ts";
import { isObject, type JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { settlingWording } from "../../locales/settling.ts";
import { wayWording } from "../../locales/ways.ts";
import { readKnownCall } from "../../stops/calls/known-tools.ts";
import type { Call } from "../../stops/spec/call.ts";
import { type Reading, refused } from "../reading.ts";

/** The name of one argument, or null for all of the arguments as JSON. */
export type Part = string | null;

/** The arguments that can be edited on their own: texts and numbers. */
export function simpleArguments(input: JsonObject): string[] {
  return Object.keys(input).filter((name) => typeof input[name] === "string" || typeof input[name] === "number");
}

/** The part that can be opened without asking which: a shell's command, or the only one that there is. */
export function obviousPart(call: Call, input: JsonObject): Part | undefined {
  const names = simpleArguments(input);
  if (names.length === 0 || Object.keys(input).length === 1) return names[0] ?? null;
  const known = readKnownCall({ ...call, input });
  return known?.sort === "shell" ? names.find((name) => !Object.hasOwn(known.rest, name)) : undefined;
}

/** Text whose lines all end in CRLF is edited with plain line breaks, and gets its own back. */
function usesCrlf(text: string): boolean {
  return text.includes("\r\n") && !/(?<!\r)\n|\r\r\n/.test(text);
}

export function textOfPart(input: JsonObject, part: Part): string {
  if (part === null) return JSON.stringify(input, null, 2);
  const text = `${input[part]}`;
  return usesCrlf(text) ? text.replaceAll("\r\n", "\n") : text;
}

/** The arguments with this part replaced by what was typed. */
export function withPart(input: JsonObject, part: Part, text: string, locale: Locale): Reading<JsonObject> {
  if (part !== null && typeof input[part] === "number") {
    const isNumber = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text.trim()) && Number.isFinite(Number(text));
    return isNumber ? { value: { ...input, [part]: Number(text) } } : refused(wayWording[locale].notNumber);
  }
  if (part !== null)
    return { value: { ...input, [part]: usesCrlf(input[part] as string) ? text.replace(/\r?\n/g, "\r\n") : text } };
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? { value } : refused(settlingWording[locale].notArguments);
  } catch (error) {
    return refused(wayWording[locale].notJson(messageOf(error)));
  }
}
