// Unicode properties take time to load, so this is compiled on first use.
let firstVisible: RegExp | undefined;

/**
 * Matches what looks like our own drawing: an option marker such as `[B]`, a top corner, or a rule. It does not match
 * the branches of a tree (`├── src`) or the head of a diff (`--- a`).
 */
const FORGERY =
  /[[［] {0,3}[\w?>\x80-\uffff]{1,16} {0,3}[\]］]|[┌┏╔╭╒╓]|\+-[-+ ]|[├└┣┗╠╚╰]?[-=_─━═—]{4}|[├└┣┗╠╚╰][─━═]*[┤┘┫┛╣╝╯]/y;
const SIDES = /^[|│┃║].*[|│┃║]$/s;

/** Whether a line of the user's text begins like an option or a border. */
export function forges(line: string): boolean {
  if (line === "" || isLetter(line.charCodeAt(0))) return false;
  firstVisible ??= /[^\s\u2800|│┃║\p{M}]/u;
  FORGERY.lastIndex = Math.max(0, line.search(firstVisible));
  return FORGERY.test(line) || SIDES.test(line.trim());
}

/** The commonest starts of a line: Latin letters and digits, ideographs and Hangul. */
function isLetter(code: number): boolean {
  if (code < 0x80) return ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || (code >= 0x30 && code <= 0x39);
  return (code >= 0xc0 && code < 0x250) || (code >= 0x4e00 && code < 0xa000) || (code >= 0xac00 && code < 0xd7a4);
}

/** Puts a backslash before a line of the user's text that could be mistaken for an option or a border. */
export function defuse(line: string): string {
  return forges(line) ? line.replace(/^ */, "$&\\") : line;
}
