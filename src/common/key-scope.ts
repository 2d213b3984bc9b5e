import { madeUpKey, shownKeyOf } from "./shown-key.ts";

/**
 * How each sort of scope writes its name into a key. Journals hold these keys, so a change here would ask stored stops
 * again. `given` is for a caller's own key, and `missing` for the nth stop or step of a name that came without one.
 */
const SPELLINGS = {
  /** Tool calls in one conversation. */
  conversation: { given: (name, key) => `${encodeURIComponent(name)}/${key}`, missing: (name) => name },
  /** One call of an MCP tool. A handler's own key stands across calls. */
  mcpCall: { given: (_name, key) => key, missing: (name, count) => `${name}/${count}` },
  /** One run of a workflow in an orchestration. */
  workflow: { given: (name, key) => `${name}/${key}`, missing: (name, count) => `${name}#${count}` },
  /** One visit to a LangGraph node. It runs under `run`, which counts occurrences itself. */
  graphTask: { given: (name, key) => `${name} ${key}`, missing: (name) => name },
} satisfies Record<string, { given(name: string, key: string): string; missing(name: string, count: number): string }>;

type Fields = Readonly<Record<string, unknown>>;

const STOP_METHODS = ["breakpoint", "must", "should", "choose", "may", "ask", "stop"] as const;

/** Ties keys to one conversation, call or workflow, so that those which share a journal do not share answers. */
export class KeyScope {
  readonly #sort: keyof typeof SPELLINGS;
  readonly #name: string;
  readonly #counts = new Map<unknown, number>();

  constructor(sort: keyof typeof SPELLINGS, name: string) {
    this.#sort = sort;
    this.#name = name;
  }

  /** The key to store. With no key, those that have the same `counter` are numbered in order. */
  keyFor(key: unknown, counter?: unknown): string {
    const { given, missing } = SPELLINGS[this.#sort];
    if (key != null) return given(this.#name, key as string);
    const count = (this.#counts.get(counter) ?? 0) + 1;
    this.#counts.set(counter, count);
    return missing(this.#name, count);
  }

  /** A `ctx` that puts each stop and step in this scope. `around` wraps each of those calls. */
  wrap<Ctx extends object>(ctx: Ctx, around = (call: () => Promise<unknown>) => call()): Ctx {
    const outer = ctx as Record<keyof Fields, (...given: unknown[]) => Promise<unknown>>;
    const call = (method: string, ...given: unknown[]): Promise<unknown> =>
      around(() => outer[method]?.(...given) as Promise<unknown>);
    const keyed = (sort: "stop" | "step", name: unknown, fields: Fields): unknown => {
      // The ctx itself says what is wrong with anything that is not an object.
      if (typeof fields !== "object" || fields === null) return fields;
      const counter = this.#sort === "mcpCall" ? name : `${sort} ${name ?? fields.title ?? fields.question}`;
      const shown = shownKeyOf(fields) ?? String(fields.key ?? "");
      return { ...fields, ...madeUpKey(this.keyFor(fields.key, counter), shown) };
    };
    const stops = STOP_METHODS.map((method) => [
      method,
      (spec: Fields, options: unknown) => call(method, keyed("stop", spec?.id, spec), options),
    ]);
    return {
      ...ctx,
      ...Object.fromEntries(stops),
      step: (id: string, work: unknown, options?: Fields) => call("step", id, work, keyed("step", id, options ?? {})),
      recorded: (id: string, key: string) => outer.recorded?.(id, this.keyFor(key, `step ${id}`)),
    };
  }
}
