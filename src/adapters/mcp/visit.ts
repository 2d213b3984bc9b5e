import { onAbort } from "../../common/abort.ts";
import { isHalt } from "../../common/halt.ts";
import { subjectOf } from "../../guard/repeats.ts";
import { checkTimeout } from "../../guard/timeout.ts";
import { mcpWording } from "../../locales/mcp.ts";
import { toolWording } from "../../locales/tools.ts";
import { callerOf, conversationOf } from "./caller.ts";
import { type AnyServer, connectionOf, innerServer } from "./connection.ts";
import { Exchange } from "./exchange.ts";
import { Liveness } from "./liveness.ts";
import type { McpOptions } from "./options.ts";
import { haltResult, withShown } from "./results.ts";
import { Seal } from "./seal.ts";

/** One run of a tool's handler. A call has several if it goes in rounds, or is left waiting and made again. */
export interface Visit {
  readonly exchange: Exchange;
  readonly signal: AbortSignal;
  readonly subject: string;
  /** No later call will have this subject. */
  readonly isAnonymous: boolean;
  readonly input: unknown;
  /** What a grant is given for. Empty if neither a session nor the options name a conversation. */
  readonly conversation: string;
  /** Which of several identical calls this is. It starts as the number in the client's `requestState`, or 0. */
  repeat: number;
}

type Serve = (server: AnyServer, name: string, task: (visit: Visit, given: unknown[]) => unknown) => unknown;

/** Gives the function that makes a handler of a task: it takes the client's reply in, and a form or a result out. */
export function serving(options: McpOptions): Serve {
  const { host: otherwise, now = Date.now, locale = "en" } = options;
  const timeout = checkTimeout(options.timeout);
  const seal = new Seal(options.stateKey);
  const liveness = new Liveness();
  return (server, name, task) => {
    const inner = innerServer(server);
    const inbox = options.journal?.inbox;
    return async (...given: unknown[]) => {
      // A tool with no input schema is given no arguments.
      const [extra, input] = [...given].reverse();
      const connection = connectionOf(inner, extra);
      const sender = callerOf(connection, options.caller?.(extra));
      const sealedFor = subjectOf(name, input, sender.lasting, options.conversation);
      const state = seal.open(sealedFor, connection.state, Number(now()));
      const caller = { ...sender, id: state?.caller ?? sender.id };
      const subject = subjectOf(name, input, caller.id, options.conversation);
      const exchange = new Exchange(connection, { asked: state?.refs, timeout, otherwise, inbox });
      const controller = new AbortController();
      const forget = onAbort([connection.signal, options.signal], () => controller.abort());
      const unwatch = liveness.watch(subject, connection, controller);
      const visit: Visit = {
        exchange,
        signal: controller.signal,
        subject,
        isAnonymous: caller.isAnonymous,
        input,
        conversation: conversationOf(options.conversation, connection.session, caller),
        repeat: state?.turn ?? 0,
      };
      let result: unknown;
      try {
        result = await task(visit, given);
      } catch (error) {
        if (!isHalt(error)) throw error;
        // One branch has ended the call, so the others' forms would lead nowhere.
        if (error.code !== "suspended") exchange.wanted.clear();
        result = haltResult(error, exchange, mcpWording[locale], toolWording[locale]);
      } finally {
        forget();
        unwatch();
      }
      const { wanted } = exchange;
      if (wanted.size === 0) return withShown(result, exchange, mcpWording[locale]);
      const next = { refs: [...wanted.keys()], caller: caller.id, turn: visit.repeat };
      const requestState = seal.sign(sealedFor, { ...next, expires: Number(now()) + timeout });
      const inputRequests = Object.fromEntries(
        [...wanted].map(([ref, params]) => [ref, { method: "elicitation/create", params }]),
      );
      return { resultType: "input_required", inputRequests, requestState };
    };
  };
}
