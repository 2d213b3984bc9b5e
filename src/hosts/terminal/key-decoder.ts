// biome-ignore-all lint/suspicious/noControlCharactersInRegex: escape sequences are made of them
// `node:readline` cannot do this job. It gives up on a sequence that arrives in pieces, and types the rest as text, as
// it does with the kitty protocol and modifyOtherKeys.
import { StringDecoder } from "node:string_decoder";
import { type Key, keyOf } from "./key-names.ts";

const ESC = "\x1b";
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** How long a lone ESC waits to turn out the start of an arrow key. Any other key ends the wait at once. */
const ESCAPE_MS = 350;
/** For this long after that, a `[` on its own is still taken for the rest of a sequence. */
const LATE_MS = 2000;
/** More characters than this at once were not typed, and are far quicker to insert in one go. */
const BURST = 200;

/** A CSI sequence, an SS3 sequence, a terminal's report, Alt with a key that we use, or one character. */
const TOKEN =
  /\x1b\[\[?[0-?]*[ -#%-/]*[$@-~]|\x1bO\d*[@-~]|\x1b[\]P_][ -~]{0,256}(?:\x07|\x1b\\)|\x1b[bf\x7f\x03\r\n]|./suy;
/** The start of a sequence, at the end of what has come so far. */
const UNFINISHED = /\x1b(?:\[\[?[0-?]{0,64}|O)?$/y;

export interface KeyDecoder {
  write(chunk: Uint8Array): void;
  close(): void;
}

/** Turns bytes into keys, however they were cut on the way. Keys that arrived together are handed over together. */
export function keyDecoder(onKeys: (keys: Key[]) => void): KeyDecoder {
  const utf8 = new StringDecoder("utf8");
  let held = "";
  let previous = "";
  let releasedAt = 0;
  let paste: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** What is held was Esc after all, and perhaps a capital O. */
  function release(): void {
    const keys = [...held].flatMap((character) => keyOf(character) ?? []);
    [previous, held, releasedAt] = [held, "", performance.now()];
    onKeys(keys);
  }

  function decode(text: string): Key[] {
    const keys: Key[] = [];
    for (let at = 0; at < text.length; ) {
      UNFINISHED.lastIndex = TOKEN.lastIndex = at;
      if (UNFINISHED.test(text)) {
        held = text.slice(at);
        break;
      }
      const token = TOKEN.exec(text)?.[0] as string;
      const endsCrlf = previous === "\r" && token === "\n";
      at += token.length;
      previous = token;
      if (endsCrlf) continue;
      if (paste === undefined && token === PASTE_START) paste = "";
      else if (paste === undefined || token === "\x03") keys.push(...[keyOf(token) ?? []].flat());
      else if (token !== PASTE_END) paste += token === "\r" ? "\n" : token;
      else {
        keys.push({ name: "paste", text: paste });
        paste = undefined;
      }
    }
    return keys;
  }

  return {
    write(chunk) {
      const text = utf8.write(chunk as Buffer);
      if (text === "") return;
      clearTimeout(timer);
      const typedOn = held === ESC ? !/^[[O]/.test(text) : held === `${ESC}O` && !/^[A-DFHM]/.test(text);
      if (typedOn && paste === undefined) release();
      // The rest of a sequence may come even after its ESC was taken for a key. It must not be typed as "[A".
      const rest = /^(?:\[.|O[A-DFHM])/.test(text) || (text === "[" && performance.now() - releasedAt < LATE_MS);
      const late = held === "" && previous === ESC && rest;
      const whole = (late ? ESC : held) + text;
      held = "";
      const keys = decode(whole);
      if (keys.length > 0) onKeys(joinUnmarkedPaste(keys));
      if (paste === undefined && (held === ESC || held === `${ESC}O`)) timer = setTimeout(release, ESCAPE_MS);
    },
    close: () => clearTimeout(timer),
  };
}

/** Some terminals do not mark a paste. Nobody types text, Enter and more text in one instant. */
function joinUnmarkedPaste(keys: Key[]): Key[] {
  const pieces = keys.map((key) => (key.name === "enter" ? "\n" : key.name === "tab" ? "\t" : key.text));
  if (pieces.includes(undefined) || keys.some(({ name }) => name === "paste")) return keys;
  const text = pieces.join("");
  return /\n[^\n]/.test(text) || (text.length > BURST && !text.endsWith("\n")) ? [{ name: "paste", text }] : keys;
}
