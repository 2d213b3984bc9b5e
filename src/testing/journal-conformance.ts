import type { Journal } from "../journal/journal.ts";
import type { Cases, Open as OpenCase } from "./journal-conformance-case.ts";
import { leaseCases } from "./journal-conformance-leases.ts";
import { recordCases } from "./journal-conformance-records.ts";
import { runCases } from "./journal-conformance-runs.ts";
import { waitCases } from "./journal-conformance-waits.ts";

type Open = () => Journal | Promise<Journal>;
type Made = Open | { readonly open: Open; readonly erase: () => unknown };

const cases: Cases = { ...recordCases, ...leaseCases, ...runCases, ...waitCases };

/**
 * What every store must do, as cases for any test framework, or none. A case rejects if the store fails it.
 *
 * Each call of `create` makes a new, empty journal and returns a function that opens a new handle on that
 * journal, as another process would. It may return `{ open, erase }` instead, where `erase` removes the journal's
 * records behind the back of its handles, to have that tested too.
 */
export function journalConformance(create: () => Made | Promise<Made>): { name: string; run: () => Promise<void> }[] {
  return Object.entries(cases).map(([name, check]) => {
    const fresh = async (): Promise<OpenCase> => {
      const made = await create();
      if (typeof made === "function") return async () => made();
      return Object.assign(async () => made.open(), { erase: async () => void (await made.erase()) });
    };
    return { name, run: async () => check(await fresh(), fresh) };
  });
}
