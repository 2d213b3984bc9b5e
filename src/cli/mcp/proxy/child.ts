import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { messageOf } from "../../../common/error.ts";
import { quote } from "../../../common/messages.ts";
import { usage } from "../../exit.ts";
import { Peer } from "./peer.ts";

/** How long the server has to end by itself once its input is closed. */
const CLOSE_MS = 2000;
/** How long it has after SIGTERM. The SDKs' clients give us two seconds after theirs. */
const TERM_MS = 1000;

/** The server gets a process group of its own, so that what a wrapper such as `npx` started is stopped with it. */
const HAS_GROUPS = process.platform !== "win32";

type Process = ChildProcessByStdio<Writable, Readable, null>;

/** The process of the server whose tools are held. */
export class Child {
  readonly peer: Peer;
  /** Resolves with how it ended, such as `exit code 1`. */
  readonly ended: Promise<string>;
  readonly #process: Process;
  #hasFailed = false;
  #isTerminated = false;

  static async start([program, ...args]: readonly [string, ...string[]]): Promise<Child> {
    // The inbox's token is ours, and a tool could show its environment to the model.
    const { HOLDPOINT_TOKEN: _token, ...env } = process.env;
    try {
      const started = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"], detached: HAS_GROUPS });
      await once(started, "spawn");
      return new Child(started);
    } catch (error) {
      const why = Object(error).code === "ENOENT" ? "no such program" : messageOf(error);
      throw usage(`Cannot start the server ${quote(program)} (${why}). Check the command after --.`);
    }
  }

  private constructor(started: Process) {
    this.#process = started;
    this.peer = new Peer(started.stdout, started.stdin);
    this.ended = once(started, "exit").then(([code, signal]) => {
      this.#hasFailed = code !== 0 && !this.#isTerminated;
      return signal ?? `exit code ${code}`;
    });
    process.once("exit", () => this.#kill("SIGKILL"));
  }

  /** It ended badly, and not because we terminated it. */
  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  /** Closes its input, as MCP asks, and terminates it if that is not enough. */
  close(): void {
    this.#process.stdin.end();
    setTimeout(() => this.terminate(), CLOSE_MS);
  }

  terminate(): void {
    this.#isTerminated = true;
    this.#kill("SIGTERM");
    setTimeout(() => {
      this.#kill("SIGKILL");
      // A process that left the group could keep the pipe open for ever.
      this.#process.stdout.destroy();
    }, TERM_MS);
  }

  #kill(signal: NodeJS.Signals): void {
    try {
      if (HAS_GROUPS) process.kill(-(this.#process.pid as number), signal);
      else this.#process.kill(signal);
    } catch {
      // It has already ended.
    }
  }
}
