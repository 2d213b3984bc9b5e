import { finish } from "../../flows/finish/gate.ts";
import { flowFile } from "../../node/flow-file.ts";
import { defineCommand } from "../command.ts";
import { FLOW_FLAGS, runFlow } from "../flow.ts";

export const command = defineCommand({
  operands: "STATE",
  about: `Asks whether a brainstorm is ready for its outputs, and prints one line of JSON
whose "action" is generate, preview, continue, save, free or restart. STATE is
the brainstorm's YAML or JSON file. Only Save writes to it; to resume, run this
on the same file.

Exits 0 for any answer, so read "action". Exits 3 if nobody answered: with
--journal, use holdpoint answer and then run the same command again.`,
  flags: {
    force: { help: "Pass the low-EMS menu. Below 40, nothing else does." },
    quick: { help: "Ask for the report alone, as output_mode quick." },
    ...FLOW_FLAGS,
  },
  run: async ([path], { force, quick, ...flags }) =>
    runFlow(path, flags, (ctx) => finish(ctx, { file: flowFile(path), force, quick, anew: true })),
});
