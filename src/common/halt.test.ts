import { expect, test } from "vitest";
import { answer, createHoldpoint, memoryJournal, pending } from "../index.ts";

test("backing out says that a request was cancelled only if nobody can answer it any more", async () => {
  const [journal, spec] = [memoryJournal(), { kind: "confirm", id: "ship", question: "Ship?" }];
  const host = async () => ({ cancel: true });
  const { ref } = await createHoldpoint({ journal })
    .ask(spec)
    .catch((error) => error);
  await expect(answer(journal, ref, host)).rejects.toThrow(`"ship" was left unanswered, and still waits as ${ref}.`);
  await expect(createHoldpoint({ journal, host }).ask(spec)).rejects.toThrow('"ship" was cancelled.');
  expect(await pending(journal)).toEqual([]);
});
