import { emitKeypressEvents, type Interface, type Key as Keypress } from "node:readline";
import { PassThrough } from "node:stream";

const NAMES = {
  up: ["up", "ctrl-p"],
  down: ["down", "ctrl-n"],
  left: ["left", "ctrl-b"],
  right: ["right", "ctrl-f"],
  wordLeft: ["ctrl-left", "alt-left", "alt-b"],
  wordRight: ["ctrl-right", "alt-right", "alt-f"],
  home: ["home"],
  end: ["end", "ctrl-e"],
  all: ["ctrl-a"],
  pageUp: ["pageup"],
  pageDown: ["pagedown"],
  enter: ["return", "enter"],
  tab: ["tab"],
  backTab: ["shift-tab"],
  escape: ["escape", "alt-escape"],
  backspace: ["backspace", "shift-backspace"],
  delete: ["delete"],
  deleteWord: ["ctrl-w", "alt-backspace"],
  deleteToStart: ["ctrl-u"],
  deleteToEnd: ["ctrl-k"],
  cancel: ["ctrl-c", "ctrl-alt-c"],
  close: ["ctrl-d"],
} as const;

type KeyName = keyof typeof NAMES;

/** What a person did. A paste is one key, so that its line breaks are never Enter. */
export type Key =
  { readonly name: "text" | "paste"; readonly text: string } | { readonly name: KeyName; readonly text?: undefined };

const BY_CHORD = new Map<string, KeyName>(
  Object.entries(NAMES).flatMap(([name, chords]) => chords.map((chord) => [chord, name as KeyName] as const)),
);

const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** How long a lone ESC waits to turn out the start of an arrow key. readline's own half second feels stuck. */
const ESCAPE_MS = 50;
/** More characters than this at once were not typed, and are far quicker to insert in one go. */
const BURST = 200;

/** Returns a function that takes bytes. Keys that arrived together are handed over together. */
export function keyDecoder(onKeys: (keys: Key[]) => void): (chunk: Uint8Array) => void {
  // readline never takes its listeners off a stream, so it gets one of its own.
  const source = new PassThrough();
  emitKeypressEvents(source, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  let keys: Key[] = [];
  let paste: string | undefined;
  let previous = "";

  const push = (key: Key | undefined): void => {
    if (key === undefined || keys.push(key) > 1) return;
    queueMicrotask(() => {
      const batch = keys;
      keys = [];
      onKeys(joinUnmarkedPaste(batch));
    });
  };

  source.on("keypress", (_: unknown, press: Keypress) => {
    // Deno's readline reports a paste mark in two pieces.
    const sequence = (isCutMark(previous) ? previous : "") + (press.sequence ?? "");
    const endsCrlf = previous === "\r" && sequence === "\n";
    previous = sequence;
    if (endsCrlf || isCutMark(sequence)) return;
    if (paste === undefined && sequence === PASTE_START) paste = "";
    else if (paste === undefined || sequence === "\x03") push(toKey(press, sequence));
    else if (!sequence.endsWith(PASTE_END)) paste += sequence === "\r" ? "\n" : sequence;
    else {
      push({ name: "paste", text: paste });
      paste = undefined;
    }
  });
  return (chunk) => void source.write(chunk);
}

function isCutMark(sequence: string): boolean {
  return `${sequence}~` === PASTE_START || `${sequence}~` === PASTE_END;
}

function toKey({ name, ctrl, meta, shift }: Keypress, sequence: string): Key | undefined {
  if (/^\P{Cc}+$/u.test(sequence)) return { name: "text", text: sequence };
  const known = BY_CHORD.get(`${ctrl ? "ctrl-" : ""}${meta ? "alt-" : ""}${shift ? "shift-" : ""}${name}`);
  return known && { name: known };
}

/** Some terminals do not mark a paste. Nobody types text, Enter and more text in one instant. */
function joinUnmarkedPaste(keys: Key[]): Key[] {
  const pieces = keys.map((key) => (key.name === "enter" ? "\n" : key.name === "tab" ? "\t" : key.text));
  if (pieces.includes(undefined) || keys.some(({ name }) => name === "paste")) return keys;
  const text = pieces.join("");
  return /\n[^\n]/.test(text) || (text.length > BURST && !text.endsWith("\n")) ? [{ name: "paste", text }] : keys;
}
