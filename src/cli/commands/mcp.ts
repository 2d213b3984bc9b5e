import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Journal } from "../../journal/journal.ts";
import { Ledger } from "../../journal/ledger.ts";
import { readRegistry } from "../../node/registry/read.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { projectRun } from "../mcp/project-run.ts";
import { proxyPolicy } from "../mcp/proxy/policy.ts";
import { proxy } from "../mcp/proxy/proxy.ts";
import { serverFactory } from "../mcp/server.ts";
import { tell } from "../output.ts";

const { locale, strict } = DRAWING_FLAGS;

const PROXY = "holdpoint mcp --policy FILE -- COMMAND...";

export const command = defineCommand({
  operands: "[COMMAND...]",
  about: `An MCP server on stdio, for an MCP client to start. Its tools let a model show a
breakpoint, hold a checkpoint and ask a question. The person answers in the
client's own dialog. If it has none, the request waits in the journal for:
  holdpoint answer ~/.holdpoint

With a policy it serves another stdio server's tools instead, holds them to the
policy, and passes everything else through:
  holdpoint mcp --policy holdpoint.yaml -- COMMAND...

An agent that can run "holdpoint answer", or write the journal, can approve.
With an inbox's address, and an agent's token in HOLDPOINT_TOKEN, every request
waits in that inbox, and the client's dialog only links to its page.`,
  flags: {
    policy: { value: "FILE", help: "Hold the tools of the server that COMMAND starts." },
    journal: { value: "WHERE", help: "A folder, file or URL. Else the policy's, or ~/.holdpoint." },
    run: { value: "NAME", help: "Which run. By default, one for each working directory." },
    registry: { value: "FILE", help: "Allow only these checkpoints, each at its own tier." },
    locale,
    strict,
  },
  async run(operands, flags) {
    const { locale, strict } = drawingOf(flags);
    for (const flag of ["registry", "policy"] as const)
      if (flags[flag] === "-") throw usage(`--${flag} cannot be stdin, which the client is on. Name a file.`);
    if (flags.policy) {
      if (operands.length === 0) throw usage(`Give the server's command after --: ${PROXY}.`);
      if (flags.registry) throw usage("--registry is for holdpoint's own tools. With --policy, leave it out.");
      const { policy, where } = await proxyPolicy(flags.policy, flags.journal);
      const journal = await openJournal(where, flags.run);
      // The client may still hold stdin open, and a database its connections.
      return process.exit(await proxy(operands, { policy, journal, locale, strict }));
    }
    if (operands.length > 0) throw usage(`A server's command needs --policy: ${PROXY}.`);
    const registry = flags.registry ? await readRegistry(flags.registry) : undefined;
    const journal = await openJournal(flags.journal, flags.run);
    serveStdio(serverFactory({ journal, registry, locale, strict }), {
      onerror: (error) => tell(`holdpoint: ${error.message.replace(/\s+/g, " ").slice(0, 200)}`),
    });
    // The process lives on until the client closes stdin.
    return EXIT.yes;
  },
});

async function openJournal(where: string | undefined, run: string | undefined): Promise<Journal> {
  const { journal, label } = await projectRun(where, run);
  // Read the journal at start-up, so that damage is reported to the person setting up the server and not to a model.
  await Ledger.open(journal);
  tell(`holdpoint: serving MCP on stdio, with the journal ${label}`);
  return journal;
}
