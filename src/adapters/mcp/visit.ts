import { onAbort } from "../../common/abort.ts";
import { isHalt } from "../../common/halt.ts";
import { subjectOf } from "../../guard/repeats.ts";
import { checkTimeout } from "../../guard/timeout.ts";
import { mcpWording } from "../../locales/mcp.ts";
import { toolWording } from "../../locales/tools.ts";
import { type AnyServer, connectionOf, innerServer } from "./connection.ts";
import { Exchange } from "./exchange.ts";
import type { McpOptions } from "./options.ts";
import { haltResult, withShown } from "./results.ts";
import { Seal } from "./seal.ts";

/** One run of a tool's handler. A call has several if it goes in rounds, or is left waiting and made again. */
export interface Visit {
  readonly exchange: Exchange;
  readonly signal: AbortSignal;
  readonly subject: string;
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
  return (server, name, task) => {
    const inner = innerServer(server);
    const isServed = options.journal?.inbox !== undefined;
    return async (...given: unknown[]) => {
      // A tool with no input schema is given no arguments.
      const [extra, input] = [...given].reverse();
      const connection = connectionOf(inner, extra);
      const caller = options.caller ? options.caller(extra) : connection.caller;
      const subject = subjectOf(name, input, caller, options.conversation);
      const state = seal.open(subject, connection.state, Number(now()));
      const exchange = new Exchange(connection, { asked: state?.ref, timeout, otherwise, isServed });
      const controller = new AbortController();
      const forget = onAbort([connection.signal, options.signal], () => controller.abort());
      const conversation = conversationOf(options.conversation, connection.session, caller);
      const visit = { exchange, signal: controller.signal, subject, input, conversation, repeat: state?.turn ?? 0 };
      let result: unknown;
      try {
        result = await task(visit, given);
      } catch (error) {
        if (!isHalt(error)) throw error;
        result = haltResult(error, exchange, mcpWording[locale], toolWording[locale]);
      } finally {
        forget();
      }
      if (!exchange.wanted) return withShown(result, exchange);
      const { ref, form: params } = exchange.wanted;
      const requestState = seal.sign(subject, { ref, turn: visit.repeat, expires: Number(now()) + timeout });
      const inputRequests = { [ref]: { method: "elicitation/create", params } };
      return { resultType: "input_required", inputRequests, requestState };
    };
  };
}

/** Callers never share a conversation. A token or a session's id lets its holder in, so only their digest is stored. */
function conversationOf(named: string | undefined, session: string | undefined, caller: string | undefined): string {
  if (!named && !session) return "";
  return [named, (session ?? caller) && subjectOf(session, caller)].filter(Boolean).join("/");
}
