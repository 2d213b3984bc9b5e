import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Ledger } from "../../journal/ledger.ts";
import { readRegistry } from "../../node/registry/read.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { projectRun } from "../mcp/project-run.ts";
import { serverFactory } from "../mcp/server.ts";
import { tell } from "../output.ts";

const { locale, strict } = DRAWING_FLAGS;

export const command = defineCommand({
  operands: "",
  about: `An MCP server on stdio, for an MCP client to start. Its tools let a model show a
breakpoint, hold a checkpoint and ask a question. The person answers in the
client's own dialog. If it has none, the request waits in the journal for:
  holdpoint answer ~/.holdpoint

An agent that can run that command, or write the journal, can approve.
With an inbox's address, and an agent's token in HOLDPOINT_TOKEN, every request
waits in that inbox, and the client's dialog is not used.`,
  flags: {
    journal: { value: "WHERE", help: "A folder, file, database or inbox. By default, ~/.holdpoint." },
    run: { value: "NAME", help: "Which run. By default, one for each working directory." },
    registry: { value: "FILE", help: "Allow only these checkpoints, each at its own tier." },
    locale,
    strict,
  },
  async run(_operands, flags) {
    const { locale, strict } = drawingOf(flags);
    if (flags.registry === "-") throw usage("--registry cannot be stdin, which the client is on. Name a file.");
    const registry = flags.registry ? await readRegistry(flags.registry) : undefined;
    const { journal, label } = await projectRun(flags.journal, flags.run);
    // Read the journal at start-up, so that damage is reported to the person setting up the server and not to a model.
    await Ledger.open(journal);
    tell(`holdpoint: serving MCP on stdio, with the journal ${label}`);
    serveStdio(serverFactory({ journal, registry, locale, strict }), {
      onerror: (error) => tell(`holdpoint: ${error.message.replace(/\s+/g, " ").slice(0, 200)}`),
    });
    // The process lives on until the client closes stdin.
    return EXIT.yes;
  },
});
