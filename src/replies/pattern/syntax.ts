/** A regular expression as a tree. What matches one character or one place is left as source, for the engine to test. */
export type Term =
  | { readonly is: "character" | "place"; readonly source: string; readonly flags: string }
  | { readonly is: "reference"; readonly name: string; readonly flags: string }
  | { readonly is: "either"; readonly branches: readonly (readonly Term[])[] }
  | { readonly is: "capture"; readonly group: number; readonly body: Term }
  | { readonly is: "look"; readonly behind: boolean; readonly negated: boolean; readonly body: Term }
  | Repeat;

export interface Repeat {
  readonly is: "repeat";
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
  readonly body: Term;
  /** The numbers of the groups inside it: the first, and the one after the last. */
  readonly groups: readonly [number, number];
}

export interface Syntax {
  readonly root: Term;
  /** The groups that each name or number stands for. Empty if the pattern refers to none, so none need be captured. */
  readonly groups: ReadonlyMap<string, readonly number[]>;
}

const GROUP = /\((?:\?(?:(<?)([=!])|<([^>]+)>|([a-z]*)-?([a-z]*):))?/y;
const REFERENCE = /\\(?:([1-9]\d*)|k<([^>]+)>)/y;
const PLACE = /[$^]|\\b/iy;
const CHARACTER = /\[(?:\\.|[^\\\]])*\]|\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|x..|c.|.)|[^|)]/suy;
const QUANTIFIER = /(?:([*+?])|\{(\d+)(,?)(\d*)\})(\??)/y;

/** Parses a pattern that the engine has accepted with the `u` flag, whose grammar has no special cases. */
export function parsePattern(pattern: string): Syntax {
  const groups = new Map<string, number[]>();
  let offset = 0;
  let nextGroup = 1;
  let refers = false;

  function take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = offset;
    const found = token.exec(pattern);
    offset += found?.[0].length ?? 0;
    return found;
  }

  /** Reads up to and past the bracket that closes a group, or to the end. */
  function either(flags: string): Term {
    const branches: Term[][] = [];
    do {
      const branch: Term[] = [];
      for (let term = repeated(flags); term; term = repeated(flags)) branch.push(term);
      branches.push(branch);
    } while (pattern[offset++] === "|");
    return { is: "either", branches };
  }

  function repeated(flags: string): Term | undefined {
    const firstGroup = nextGroup;
    const body = single(flags);
    const quantifier = body && take(QUANTIFIER);
    if (!quantifier) return body;
    const [, sign, least, comma, most, lazy] = quantifier;
    const min = Number(least ?? sign === "+");
    const max = sign === "?" ? 1 : sign || comma ? Number(most || Infinity) : min;
    return { is: "repeat", min, max, lazy: lazy === "?", body, groups: [firstGroup, nextGroup] };
  }

  function single(flags: string): Term | undefined {
    const opening = take(GROUP);
    if (opening) return group(opening, flags);
    const reference = take(REFERENCE);
    refers ||= reference !== null;
    if (reference) return { is: "reference", name: unescaped(reference[1] ?? reference[2] ?? ""), flags };
    const place = take(PLACE);
    const source = (place ?? take(CHARACTER))?.[0];
    return source === undefined ? undefined : { is: place ? "place" : "character", source, flags };
  }

  function group([, behind, look, name, added, removed = ""]: RegExpExecArray, flags: string): Term {
    if (look) return { is: "look", behind: behind === "<", negated: look === "!", body: either(flags) };
    // Newer engines let a group change flags, as in `(?i:yes)`.
    if (added !== undefined)
      return either([...new Set(flags + added)].filter((flag) => !removed.includes(flag)).join(""));
    const number = nextGroup++;
    for (const key of name ? [`${number}`, unescaped(name)] : [`${number}`]) {
      if (!groups.get(key)?.push(number)) groups.set(key, [number]);
    }
    return { is: "capture", group: number, body: either(flags) };
  }

  const root = either("u");
  return { root, groups: refers ? groups : new Map() };
}

/** A group's name may spell its letters as escapes. */
function unescaped(name: string): string {
  return name.replace(/\\u(?:\{(\w+)\}|(\w{4}))/g, (_, long, short) =>
    String.fromCodePoint(Number.parseInt(long ?? short, 16)),
  );
}
