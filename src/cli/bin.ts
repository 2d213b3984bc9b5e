#!/usr/bin/env node
import { EXIT } from "./exit.ts";
import { main } from "./main.ts";
import { tellError } from "./output.ts";

// A process that runs out of things to wait for has not been told yes.
process.exitCode = EXIT.failure;

// Left to itself, a crash would exit with 1, which means that a person said no.
process.on("uncaughtException", (error) => {
  tellError(error);
  process.exit(EXIT.failure);
});

// The code is set and not forced, so that output still on its way is not cut.
main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
