import { vi } from "vitest";
import { Guard } from "../../src/guard/guard.ts";
import { answer, memoryJournal, pending } from "../../src/index.ts";

export const CALL = { id: "1", name: "deploy", input: { target: "staging" } };

/** A guard with a journal in memory and a clock that the test sets. `reply` answers the latest open request. */
export function guarding(policy, options = {}) {
  const { journal = memoryJournal() } = options;
  const clock = { time: 0 };
  const now = () => clock.time;
  const guard = new Guard({ policy, journal, now, conversation: "chat", ...options });
  const work = vi.fn((input) => input);
  const open = () => pending(journal, { now });
  const attempt = (call = {}, more = { editing: true }) =>
    guard.run({ ...CALL, ...call }, (input) => work(input), more);
  const reply = async (given, by = "lead") => answer(journal, (await open()).at(-1).ref, given, { by, now });
  return { guard, journal, clock, now, work, open, attempt, reply };
}
