import type { Repeat, Syntax, Term } from "./syntax.ts";

/** Counts work, in steps of the search, and throws a `RangeError` when there has been too much. */
export type Spend = (steps: number) => void;

/** Where each group began and ended, and where each turn of a repeat began. */
export type Marks = readonly (number | undefined)[];

/** A pattern as a graph. To reach `undefined` is to match. */
export type State =
  | undefined
  /** Tries `next`, and `other` if that fails. */
  | { readonly is: "fork"; readonly id: number; readonly other: State; readonly next: State }
  /** Gives the offset to go on from, or -1 to fail. */
  | { readonly is: "move"; readonly move: Move; readonly next: State }
  /** Changes a copy of the marks. */
  | { readonly is: "mark"; readonly mark: (offset: number, marks: Marks[number][]) => unknown; readonly next: State }
  | { readonly is: "look"; readonly negated: boolean; readonly body: State; readonly next: State };

type Move = (offset: number, marks: Marks) => number;

/** The characters and classes that have been compiled, by flags and source. Each tests a code point. */
export type Classes = Map<string, (point: number) => boolean>;

/** What building a state, and what compiling one character of a class, cost in steps. */
const STATE_STEPS = 20;
const COMPILE_STEPS = 300;

/** Builds the graph that matches a pattern against this text. Each term is built after the state that follows it. */
export function statesOf({ root, groups }: Syntax, text: string, spend: Spend, classes: Classes): State {
  const captures = groups.size > 0;
  const moves = new Map<string, Move>();
  let forks = 0;
  // Group n has the marks 2n and 2n + 1. Those of repeats come after them all.
  let nextMark = 2 * groups.size + 2;

  const fork = (next: State, other: State): State & { is: "fork" } => ({ is: "fork", id: forks++, other, next });
  const moving = (move: Move, next: State): State => ({ is: "move", move, next });
  const marking = (index: number, next: State): State => ({
    is: "mark",
    mark: (at, marks) => (marks[index] = at),
    next,
  });

  function build(term: Term, next: State, backward: boolean): State {
    spend(STATE_STEPS);
    switch (term.is) {
      case "character":
      case "place": {
        const key = `${backward} ${term.flags} ${term.source}`;
        const move = moves.get(key) ?? (term.is === "place" ? place : character)(term.source, term.flags, backward);
        moves.set(key, move);
        return moving(move, next);
      }
      case "reference":
        // Groups share a name only in different branches, and one that took no part matches the empty text.
        return (groups.get(term.name) ?? []).reduce(
          (rest, group) => moving(reference(group, term.flags, backward), rest),
          next,
        );
      case "either":
        return term.branches
          .map((terms) =>
            (backward ? terms : [...terms].reverse()).reduce((rest, each) => build(each, rest, backward), next),
          )
          .reduceRight((other, first) => {
            spend(STATE_STEPS);
            return fork(first, other);
          });
      case "capture": {
        if (!captures) return build(term.body, next, backward);
        const [first, last] = [2 * term.group + Number(backward), 2 * term.group + Number(!backward)];
        return marking(first, build(term.body, marking(last, next), backward));
      }
      case "look":
        return { is: "look", negated: term.negated, body: build(term.body, undefined, term.behind), next };
      case "repeat":
        return repeat(term, next, backward);
    }
  }

  function repeat({ min, max, lazy, body, groups: [first, end] }: Repeat, next: State, backward: boolean): State {
    const began = nextMark++;

    /** With captures, each turn forgets those of the last, and an optional turn must take some text. */
    function turn(then: State, optional: boolean): State {
      if (!captures) return build(body, then, backward);
      const rest = optional ? moving((at, marks) => (marks[began] === at ? -1 : at), then) : then;
      const mark = (at: number, marks: Marks[number][]): unknown =>
        (marks.fill(undefined, 2 * first, 2 * end)[began] = at);
      return { is: "mark", mark, next: build(body, rest, backward) };
    }

    const perhaps = (more: State): State => (lazy ? fork(next, more) : fork(more, next));
    let state = next;
    // A count that the text is too short to reach is no limit, and need not be spelt out.
    if (max - min >= text.length) {
      const loop = fork(undefined, undefined);
      state = Object.assign(loop, perhaps(turn(loop, true)));
    } else for (let count = min; count < max; count++) state = perhaps(turn(state, true));
    for (let count = Math.min(min, text.length + 1); count > 0; count--) state = turn(state, false);
    return state;
  }

  function place(source: string, flags: string): Move {
    if (source === "^" && !flags.includes("m")) return (at) => (at === 0 ? at : -1);
    if (source === "$" && !flags.includes("m")) return (at) => (at === text.length ? at : -1);
    const native = new RegExp(source, `${flags}y`);
    return (at) => {
      native.lastIndex = at;
      return native.test(text) ? at : -1;
    };
  }

  function character(source: string, flags: string, backward: boolean): Move {
    const fits = classes.get(`${flags} ${source}`) ?? compile(source, flags, spend);
    classes.set(`${flags} ${source}`, fits);
    return (at) => {
      const point = text.codePointAt(backward ? at - (splitsPair(text, at - 1) ? 2 : 1) : at);
      return point !== undefined && fits(point) ? at + (point > 0xffff ? 2 : 1) * (backward ? -1 : 1) : -1;
    };
  }

  function reference(group: number, flags: string, backward: boolean): Move {
    spend(STATE_STEPS);
    const fold = (part: string): string => (flags.includes("i") ? part.toUpperCase().toLowerCase() : part);
    return (at, { [2 * group]: start, [2 * group + 1]: end }) => {
      if (start === undefined || end === undefined) return at;
      const to = backward ? at - (end - start) : at + (end - start);
      if (to < 0 || to > text.length || splitsPair(text, to)) return -1;
      spend((end - start) / 8);
      return fold(text.substring(at, to)) === fold(text.slice(start, end)) ? to : -1;
    };
  }

  return build(root, undefined, false);
}

function compile(source: string, flags: string, spend: Spend): (point: number) => boolean {
  // A Unicode property stands for hundreds of ranges, and the engine sorts ranges in quadratic time.
  const properties = source.split(/\\p/i).length - 1;
  spend(COMPILE_STEPS * (source.length + 200 * properties) + source.length ** 2 / 100);
  const native = new RegExp(source, flags);
  const known = new Map<number, boolean>();
  return (point) => {
    let fits = known.get(point);
    if (fits === undefined) {
      spend(4);
      fits = native.test(String.fromCodePoint(point));
      known.set(point, fits);
    }
    return fits;
  };
}

/** Whether the offset is between the two halves of one code point. */
export function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}
