import { EXIT } from "./exit.ts";
import { main } from "./main.ts";
import { tellError } from "./output.ts";

const args = process.argv.slice(2);

// After a hook has failed, a coding agent runs the tool unless the code is 2.
const FAILED = args[0] === "hook" ? EXIT.usage : EXIT.failure;

// Start with a failing exit code. If the event loop empties before `main` ends, exiting 0 would read as a yes.
process.exitCode = FAILED;

// Node exits with 1 on a crash, but our 1 means that a person said no, so a crash needs a different code.
process.on("uncaughtException", (error) => {
  tellError(error);
  process.exit(FAILED);
});

// After every other listener has run, do not wait for Node to take its heap apart.
process.once("beforeExit", () => process.once("exit", () => process.exit()));

// Set `exitCode` instead of calling `process.exit`, which would cut off output that is still being written.
main(args).then((code) => {
  process.exitCode = code === EXIT.failure ? FAILED : code;
});
