// A `RegExp` cannot be interrupted, and `^(\w+\s?)*$` keeps one busy for years on an ordinary sentence. So a spec's
// pattern is run here. The search backtracks in the same order, but never tries a fork twice at one place, which makes
// it linear in the text. Backreferences and lookarounds can defeat that, so its steps are counted too.
import type { Matcher } from "../../stops/spec/settings.ts";
import { type Classes, type Marks, type Spend, type State, splitsPair, statesOf } from "./states.ts";
import { parsePattern } from "./syntax.ts";

/** The steps that a matcher starts with, and those that it gains for each text and each UTF-16 unit in it. */
const FREE_STEPS = 10_000_000;
const STEPS_PER_TEXT = 500;
const STEPS_PER_UNIT = 16;
/** What it costs to remember a fork in a new stretch of the text. This bounds memory as well. */
const MEMORY_STEPS = 16;

/** The forks that have been tried, with a bit for each place. */
type Tried = Map<number, number>;

/** All the texts that one matcher is given share its steps, so that a form of many fields is bounded as a whole. */
export function newMatcher(): Matcher {
  const classes: Classes = new Map();
  let steps = FREE_STEPS;
  const spend: Spend = (cost) => {
    steps -= cost;
    if (steps < 0) throw new RangeError("Out of steps");
  };
  return (pattern, text) => {
    steps = Math.max(steps, 0) + STEPS_PER_TEXT + STEPS_PER_UNIT * text.length;
    try {
      spend(10 * pattern.length);
      const syntax = parsePattern(pattern);
      return search(statesOf(syntax, text, spend, classes), text, syntax.groups.size > 0, spend);
    } catch (error) {
      // Groups nested thousands deep overflow the stack, and the engine may refuse to compile a huge class.
      if (error instanceof TypeError) throw error;
      return undefined;
    }
  };
}

/** With `captures`, what follows a fork depends on how it was reached, so having tried it before proves nothing. */
function search(start: State, text: string, captures: boolean, spend: Spend): boolean {
  const stretches = (text.length >> 5) + 1;
  const triedInLooks = new Map<State, Tried>();
  // The stack of forks to come back to, as pairs of an id and an offset. It can be millions high.
  let untried = new Int32Array(16);
  let height = 0;
  const untriedMarks: Marks[] = [];
  /** By a fork's id, its second way. */
  const others: State[] = [];

  function leaveForLater({ id, other }: State & { is: "fork" }, offset: number, marks: Marks): void {
    if (2 * height === untried.length) {
      const larger = new Int32Array(4 * height);
      larger.set(untried);
      untried = larger;
    }
    others[id] = other;
    untried[2 * height] = id;
    untried[2 * height + 1] = offset;
    if (captures) untriedMarks[height] = marks;
    height++;
  }

  function isFirstTry(tried: Tried, fork: number, offset: number): boolean {
    const key = fork * stretches + (offset >> 5);
    const bits = tried.get(key) ?? 0;
    const bit = 1 << (offset & 31);
    if (bits & bit) return false;
    spend(bits ? 1 : MEMORY_STEPS);
    tried.set(key, bits | bit);
    return true;
  }

  function look(body: State, offset: number, marks: Marks): Marks | undefined {
    const tried = triedInLooks.get(body) ?? new Map();
    const found = run(body, offset, marks, tried);
    // Only after a failure is every fork that was tried known to fail.
    triedInLooks.set(body, found ? new Map() : tried);
    spend(4);
    return found;
  }

  /** Gives the marks of the first match from this offset, if there is one. */
  function run(from: State, at: number, given: Marks, tried: Tried): Marks | undefined {
    const bottom = height;
    let [state, offset, marks] = [from, at, given];
    while (state) {
      spend(1);
      if (state.is === "move") offset = state.move(offset, marks);
      else if (state.is === "fork") {
        if (captures || isFirstTry(tried, state.id, offset)) leaveForLater(state, offset, marks);
        else offset = -1;
      } else if (state.is === "mark") {
        const copy = marks.slice();
        state.mark(offset, copy);
        spend(copy.length);
        marks = copy;
      } else {
        const found = look(state.body, offset, marks);
        if (state.negated === (found !== undefined)) offset = -1;
        marks = found ?? marks;
      }
      if (offset >= 0) state = state.next;
      else if (height === bottom) return undefined;
      else {
        height--;
        state = others[untried[2 * height] as number];
        offset = untried[2 * height + 1] as number;
        marks = untriedMarks[height] ?? marks;
      }
    }
    height = bottom;
    return marks;
  }

  const tried: Tried = new Map();
  for (let offset = 0; offset <= text.length; offset++) {
    if (!splitsPair(text, offset) && run(start, offset, [], tried)) return true;
  }
  return false;
}
