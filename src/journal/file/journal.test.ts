import { describe, test } from "vitest";
import { journalPath } from "../../../test-support/journals.ts";
import { journalConformance } from "../../testing/journal-conformance.ts";
import { fileJournal } from "./journal.ts";

describe("conformance", () => {
  const cases = journalConformance(() => {
    const path = journalPath();
    return () => fileJournal(path);
  });
  for (const { name, run } of cases) test(name, run);
});
