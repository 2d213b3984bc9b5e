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
  read: ["ctrl-r"],
  editor: ["ctrl-g"],
  enter: ["enter", "shift-enter", "ctrl-enter", "ctrl-m", "ctrl-j"],
  tab: ["tab", "ctrl-i"],
  backTab: ["shift-tab"],
  escape: ["escape", "ctrl-["],
  backspace: ["backspace", "shift-backspace", "ctrl-backspace", "ctrl-h"],
  delete: ["delete"],
  deleteWord: ["ctrl-w", "alt-backspace"],
  deleteToStart: ["ctrl-u"],
  deleteToEnd: ["ctrl-k"],
  cancel: ["ctrl-c", "ctrl-alt-c"],
  close: ["ctrl-d"],
  suspend: ["ctrl-z"],
  quit: ["ctrl-\\"],
} as const;

/** `resumed` is no key: it says that the process was stopped and has the terminal again. */
type KeyName = keyof typeof NAMES | "resumed";

/** What a person did. A paste is one key, so that its line breaks are never Enter. */
export type Key =
  { readonly name: "text" | "paste"; readonly text: string } | { readonly name: KeyName; readonly text?: undefined };

const BY_CHORD = new Map<string, KeyName>(
  Object.entries(NAMES).flatMap(([name, chords]) => chords.map((chord) => [chord, name as KeyName] as const)),
);

type Names = Readonly<Record<string, string>>;

/** By the letter that ends `ESC [ A` or `ESC O A`. */
const BY_LETTER: Names = { A: "up", B: "down", C: "right", D: "left", F: "end", H: "home" };
/** By the number in `ESC [ 5 ~`. */
const BY_NUMBER: Names = { 1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end" };
const BY_CODE: Names = { 9: "tab", 13: "enter", 27: "escape", 127: "backspace" };
/** The kitty protocol numbers the keypad's keys from here, in this order. */
const KITTY_KEYPAD_FROM = 57399;
const KITTY_KEYPAD = [
  ..."0123456789./*-+",
  ..."enter = , left right up down pageup pagedown home end insert delete".split(" "),
];

/** The bits of a sequence's modifiers, after taking 1 from them. */
const [SHIFT, ALT, CTRL, LOCKS] = [1, 2, 4, 64 + 128];
const RELEASED = "3";

/** The key that one character or one whole escape sequence stands for. Undefined if it is none of ours. */
export function keyOf(sequence: string): Key | undefined {
  if (sequence[0] !== "\x1b" || sequence.length === 1) return byCharacter(sequence, 0);
  if (sequence.length === 2) return byCharacter(sequence.slice(1), ALT);
  const last = sequence.slice(-1);
  // A keypad in application mode sends its own character, plus 64.
  if (/^O[MXj-y]$/.test(sequence.slice(1))) return byCharacter(String.fromCharCode(last.charCodeAt(0) - 64), 0);
  const fields = sequence.slice(2, -1);
  if (!/^[\d:;]*$/.test(fields)) return undefined;
  const [[first = "", shifted] = [], [held, event] = [], [third] = []] = fields.split(";").map((it) => it.split(":"));
  if (event === RELEASED) return undefined;
  const modifiers = (Number(held || 1) - 1) & ~LOCKS;
  if (last === "Z") return chord("tab", SHIFT);
  // The kitty protocol, and then xterm's modifyOtherKeys.
  if (last === "u") return byCode(Number(third || (modifiers === SHIFT && shifted) || first), modifiers);
  if (last === "~" && first === "27") return byCode(Number(third), modifiers);
  return chord((last === "~" ? BY_NUMBER[first] : BY_LETTER[last]) ?? "", modifiers);
}

function byCharacter(character: string, modifiers: number): Key | undefined {
  const code = character.codePointAt(0) ?? 0;
  // Ctrl with a letter sends the letter's place in the alphabet.
  if (code < 32 && !BY_CODE[code]) return chord(String.fromCharCode(code + 64).toLowerCase(), modifiers | CTRL);
  return modifiers === 0 && /\P{Cc}/u.test(character) ? { name: "text", text: character } : byCode(code, modifiers);
}

function byCode(code: number, modifiers: number): Key | undefined {
  const name = BY_CODE[code] ?? KITTY_KEYPAD[code - KITTY_KEYPAD_FROM];
  if (name && name.length > 1) return chord(name, modifiers);
  const character = name ?? (code <= 0x10ffff ? String.fromCodePoint(code) : "");
  // Kitty's other private-use codes are keys such as Caps Lock.
  if (!/[^\p{Cc}\p{Co}\p{Cs}]/u.test(character)) return undefined;
  if (modifiers & ~SHIFT) return chord(character.toLowerCase(), modifiers);
  return { name: "text", text: modifiers ? character.toUpperCase() : character };
}

function chord(name: string, modifiers: number): Key | undefined {
  const held = (bit: number, prefix: string): string => (modifiers & bit ? prefix : "");
  const known = BY_CHORD.get(held(CTRL, "ctrl-") + held(ALT, "alt-") + held(SHIFT, "shift-") + name);
  return known && modifiers <= (SHIFT | ALT | CTRL) ? { name: known } : undefined;
}
