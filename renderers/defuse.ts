// Unicode properties take time to load, so this is compiled on first use.
let firstInk: RegExp | undefined;

/** `[B]`, a top corner, or a rule. The branches of a tree (`├── src`) and the head of a diff (`--- a`) are neither. */
const FORGERY =
  /[[［] {0,3}[\w?>\x80-\uffff]{1,16} {0,3}[\]］]|[┌┏╔╭╒╓]|\+-[-+ ]|[├└┣┗╠╚╰]?[-=_─━═—]{4}|[├└┣┗╠╚╰][─━═]*[┤┘┫┛╣╝╯]/y;
const SIDES = /^[|│┃║].*[|│┃║]$/s;

/** Whether a line of the user's text begins like an option or a border. */
export function forges(line: string): boolean {
  const first = line.charCodeAt(0) | 0x20;
  if (line === "" || (first >= 0x61 && first <= 0x7a) || (first >= 0x30 && first <= 0x39)) return false;
  firstInk ??= /[^\s\u2800|│┃║\p{M}]/u;
  FORGERY.lastIndex = Math.max(0, line.search(firstInk));
  return FORGERY.test(line) || SIDES.test(line.trim());
}

/** Puts a backslash before a line that would pass for one of ours. */
export function defuse(line: string): string {
  return forges(line) ? line.replace(/^ */, "$&\\") : line;
}
