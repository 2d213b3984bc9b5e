import { unlessAborted } from "../../../common/abort.ts";
import { quote } from "../../../common/messages.ts";
import { EXIT, type ExitCode } from "../../exit.ts";
import { tell, tellError } from "../../output.ts";
import { streamOf } from "../../stdio.ts";
import { Child } from "./child.ts";
import { HeldCalls, type HoldOptions } from "./held-calls.ts";
import { Peer } from "./peer.ts";
import { Relay } from "./relay.ts";

/** How long the journal has to record the calls that were cut short. One that is out of reach must not keep us alive. */
const RECORD_MS = 10_000;

/** Starts a server, and stands between it and the client on stdio until one of them goes. */
export async function proxy(command: readonly [string, ...string[]], options: HoldOptions): Promise<ExitCode> {
  const child = await Child.start(command);
  const client = new Peer(process.stdin, streamOf(1));
  // Aborting it closes the open forms. Their requests stay in the journal.
  const ending = new AbortController();
  const signalled = new AbortController();
  // Servers may share a journal and a tool's name, and a yes is for one of them.
  const caller = (): string => JSON.stringify(command);
  const calls = new HeldCalls(client, child.peer, { ...options, caller, signal: ending.signal });
  const relay = new Relay(client, child.peer, calls);

  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      ending.abort();
      signalled.abort(signal);
      child.terminate();
    });
  }
  eachLine(client, (line) => relay.fromClient(line)).then(() => {
    ending.abort();
    child.close();
  });
  // A server that has closed its output can answer nothing more.
  const drained = eachLine(child.peer, (line) => relay.fromServer(line)).then(() => child.close());

  const how = await child.ended;
  const wasAskedTo = ending.signal.aborted;
  ending.abort();
  child.terminate();
  await drained;
  const message = `The server ${quote(command[0])} stopped (${how}).`;
  // A server that fails at start-up is reported even if the client has already given up on it.
  const failed = !wasAskedTo || child.hasFailed;
  if (failed) tell(`holdpoint: ${message} Run its command alone to see why.`);
  await unlessAborted(relay.end(new Error(message)), AbortSignal.timeout(RECORD_MS));
  await unlessAborted(client.flushed(), signalled.signal);
  if (failed) return EXIT.failure;
  return signalled.signal.reason === "SIGINT" ? EXIT.cancelled : EXIT.yes;
}

/** Resolves when the peer's lines end, or can no longer be read. */
async function eachLine(peer: Peer, handle: (line: string) => unknown): Promise<void> {
  try {
    for await (const line of peer.lines()) await handle(line);
  } catch (error) {
    if (Object(error).code !== "ERR_STREAM_PREMATURE_CLOSE") tellError(error);
  }
}
