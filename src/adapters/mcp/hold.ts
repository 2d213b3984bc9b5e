import { isHalt } from "../../common/halt.ts";
import type { Waiting } from "../../guard/asker.ts";
import { tellingEdit } from "../../guard/editing.ts";
import { Guard } from "../../guard/guard.ts";
import { callId, Repeats } from "../../guard/repeats.ts";
import { type Holdpoint, HoldpointError, type Host } from "../../index.ts";
import { mcpWording } from "../../locales/mcp.ts";
import type { AnyServer } from "./connection.ts";
import { editingOf } from "./editing.ts";
import type { McpOptions } from "./options.ts";
import { replaying } from "./replay.ts";
import { type Halted, halted, withEdit } from "./results.ts";
import { serving, type Visit } from "./visit.ts";

type Handler = (...given: unknown[]) => unknown;

type Wrapper<First extends unknown[]> = <Given extends unknown[], const Result extends { content?: object[] }>(
  server: AnyServer,
  name: string,
  handler: (...given: [...First, ...Given]) => Result | Promise<Result>,
) => (...given: Given) => Promise<Result | Halted>;

/** Each method wraps a tool's handler, for `registerTool`. */
export interface McpHoldpoint {
  /** Holds the tool to the policy. One yes runs it once. */
  readonly guard: Wrapper<[]>;
  /** Gives the handler a `ctx`. It may run again from its top, so its effects belong in `ctx.step`. */
  readonly ask: Wrapper<[ctx: Holdpoint]>;
  /** Gives the handler only the host, for a `run` or a `ctx` of its own. The policy is not applied. */
  readonly withHost: Wrapper<[host: Host]>;
}

/** Make one for the life of the process, outside any server factory: it holds the key and the default journal. */
export function mcpHoldpoint(options: McpOptions = {}): McpHoldpoint {
  const { policy = {}, now, locale = "en" } = options;
  const guard = new Guard({ ...options, policy, host: undefined, wait: false });
  const repeats = new Repeats(guard.journal, now);
  const wrap = serving(options);

  /** Runs a task under the id of the current repeat, and ends that unless it waits, so that the next call asks anew. */
  function inRepeat(visit: Visit, replays: boolean, task: (id: string) => Promise<unknown>): Promise<unknown> {
    return repeats.take(visit.subject, async (current) => {
      const repeat = (replays && visit.repeat) || current;
      visit.repeat = repeat;
      let open = false;
      try {
        return await task(callId(visit.subject, repeat));
      } catch (error) {
        open = isHalt(error) && error.code === "suspended";
        const { isAnonymous, exchange } = visit;
        // With no form to come back with, an anonymous client could never collect its answer.
        const isStranded = open && isAnonymous && exchange.wanted.size === 0;
        if (!isStranded || !(await repeats.closeRequests(visit.subject))) throw error;
        open = false;
        return halted(mcpWording[locale][exchange.lacksSecret ? "secret" : "anonymous"]);
      } finally {
        if (!open) await repeats.end(visit.subject, repeat);
      }
    });
  }

  function guarded(server: AnyServer, name: string, handler: Handler): unknown {
    if (!guard.covers(name) && policy[name] !== false && policy["*"] !== false) {
      const message = `policy: has no rule for ${name}, which would run unasked. Add \`${name}: "MUST"\`, or false.`;
      throw new HoldpointError("invalid", message, { path: ["policy", name] });
    }
    return wrap(server, name, (visit, given) => {
      if (!guard.covers(name)) return handler(...given);
      const { exchange, signal, input, conversation } = visit;
      return inRepeat(visit, true, async (id) => {
        const call = { id, name, input, conversation };
        const work = (approved: unknown, edited?: string): Promise<unknown> =>
          tellingEdit(edited, () => handler(...(edited ? given.with(0, approved) : given)));
        const attempt = await guard.run(call, work, {
          host: exchange.host,
          signal,
          editing: await editingOf(server, call),
        });
        if (attempt.status === "waiting") throw suspended(attempt);
        if (attempt.status === "refused") return halted(attempt.message);
        return withEdit(typeof attempt.value === "string" ? halted(attempt.value) : attempt.value, attempt.edited);
      });
    });
  }

  function asking(server: AnyServer, name: string, handler: Handler): unknown {
    return wrap(server, name, (visit, given) =>
      // An old `requestState` must not reopen an ended repeat, or what the handler does outside a step would run again.
      inRepeat(visit, false, async (id) => {
        const { exchange, signal, input, conversation } = visit;
        const { host } = exchange;
        const call = { id, name, input, conversation };
        const editing = guard.covers(name) ? await editingOf(server, call) : undefined;
        const verdict = await guard.decide(call, { host, signal, editing });
        if (verdict.status === "waiting") throw suspended(verdict);
        if (verdict.status === "refused") return halted(verdict.message);
        const ctx = guard.asker.ctxFor({ host, signal });
        const { edit } = verdict;
        const approved = edit ? given.with(0, edit.input) : given;
        const work = (): Promise<unknown> => replaying(ctx, id, (keyed) => handler(keyed, ...approved));
        return withEdit(await tellingEdit(edit?.told, work), edit?.told);
      }),
    );
  }

  function hosting(server: AnyServer, name: string, handler: Handler): unknown {
    return wrap(server, name, ({ exchange }, given) => handler(exchange.host, ...given));
  }

  return { guard: guarded, ask: asking, withHost: hosting } as McpHoldpoint;
}

function suspended({ message, ref }: Waiting): HoldpointError {
  return new HoldpointError("suspended", message, { ref });
}
