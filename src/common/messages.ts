import { HoldpointError } from "./error.ts";

/** The keys that lead to a value in a spec. */
export type Path = readonly (string | number)[];

const QUOTED_LENGTH = 60;

/** A user's value inside a message: on one line, short, and unable to act on a terminal. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? String(value);
  return printable(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text);
}

/**
 * Escapes control characters as `quote` does, but cuts nothing. For text that must be shown whole, such as a phrase or
 * a pattern.
 */
export function printable(text: string): string {
  // Unicode properties take time to load, and most messages need none.
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** `ask.options[2].label: message` */
export function located(path: Path, message: string): string {
  const place = path
    .map((key, index) => {
      if (typeof key === "number" || !/^[\w-]{1,60}$/.test(key)) return `[${quote(key)}]`;
      return index === 0 ? key : `.${key}`;
    })
    .join("");
  return place ? `${place}: ${message}` : message;
}

export function invalid(path: Path, message: string): HoldpointError {
  return new HoldpointError("invalid", located(path, printable(message)), { path });
}
