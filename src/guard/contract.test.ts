import { adapterContract } from "../../tests/support/adapter-contract.ts";
import { sameAnswers } from "../../tests/support/same-answers.ts";
import { createHoldpoint } from "../index.ts";
import { Asker } from "./asker.ts";
import { askPerson } from "./model-question.ts";

await adapterContract("the guard alone", new URL("../../tests/support/guard-harness.ts", import.meta.url));

sameAnswers("the core", async (spec, host) => (await createHoldpoint({ host }).stop(spec)).value);

sameAnswers("a model's question", async (input, host) => {
  return (await askPerson(new Asker({ host }), { id: "call_1", name: "ask", input })).value;
});
