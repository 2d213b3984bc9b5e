import type { Journal } from "../journal/journal.ts";
import type { Cases } from "./journal-conformance-case.ts";
import { leaseCases } from "./journal-conformance-leases.ts";
import { recordCases } from "./journal-conformance-records.ts";
import { runCases } from "./journal-conformance-runs.ts";

type Open = () => Journal | Promise<Journal>;

const cases: Cases = { ...recordCases, ...leaseCases, ...runCases };

/**
 * What every store must do, as cases for any test framework, or none. A case rejects if the store fails it.
 *
 * Each call of `create` makes a new, empty journal and returns a function that opens a new handle on that
 * journal, as another process would.
 */
export function journalConformance(create: () => Open | Promise<Open>): { name: string; run: () => Promise<void> }[] {
  return Object.entries(cases).map(([name, check]) => {
    const fresh = async (): Promise<() => Promise<Journal>> => {
      const open = await create();
      return async () => open();
    };
    return { name, run: async () => check(await fresh(), fresh) };
  });
}
