import { HoldpointError } from "../common/error.ts";
import { isPlain } from "../stops/calls/literal.ts";

const MAX_LENGTH = 200;

/** One character or class of them, and how often it repeats. */
const PIECE = /(\[(?:\\.|[^\]\\])*\]|\\[dDwWsS]|\\[^\w]|[^\\()|[\]{}*+?^$])([*+?]|\{\d+(?:,\d*)?\})?/guy;

interface Piece {
  readonly atom: string;
  readonly varies: boolean;
  readonly optional: boolean;
}

/** A model's pattern runs in our process, so one that could stall it is sent back with the fix. */
export function refuseSlowPatterns(spec: Readonly<Record<string, unknown>>): void {
  const fields: unknown[] = Array.isArray(spec.fields) ? spec.fields : [];
  [spec, ...fields].forEach((holder, index) => {
    if (!isPlain(holder) || typeof holder.pattern !== "string" || isLinear(holder.pattern)) return;
    throw new HoldpointError(
      "invalid",
      `${index > 0 ? `fields[${index - 1}].` : ""}pattern: could take too long to match. Start it with ^, use no ( ) or |, ` +
        "and end each repeat with a character that it cannot match, as in ^v\\d+\\.\\d+$. Or say the format in words.",
    );
  });
}

/**
 * Whether a pattern is of a kind that takes linear time on any text: anchored at its start, with no groups, and with
 * each repeat ended by a character that it cannot itself match. A regular expression cannot be interrupted.
 */
export function isLinear(pattern: string): boolean {
  if (pattern.length > MAX_LENGTH || !pattern.startsWith("^")) return false;
  const body = pattern.slice(1);
  const matches = [...body.matchAll(PIECE)];
  if (!["", "$"].includes(body.slice(matches.reduce((length, [text]) => length + text.length, 0)))) return false;
  const pieces = matches.map(([, atom = "", count = ""]) => ({
    atom,
    varies: /[*+?,]/.test(count),
    optional: /^(?:[*?]|\{0+[,}])/.test(count),
  }));
  return pieces.every((piece, index) => {
    const next = pieces[index + 1];
    return !piece.varies || !next || (!next.optional && (excludes(piece, next) || excludes(next, piece)));
  });
}

/** Whether `single` is one literal character, which `other` does not match. */
function excludes(other: Piece, single: Piece): boolean {
  const [, literal] = /^(?:\\(?=\W)|(?![.[\\]))(.)$/su.exec(single.atom) ?? [];
  try {
    return literal !== undefined && !new RegExp(other.atom, "u").test(literal);
  } catch {
    return false;
  }
}
