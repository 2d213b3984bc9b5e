import type { Host, Prompt, Reply } from "../stops/spec/prompt.ts";

/** A string is typed text. A function is given the prompt, and may throw, as a broken host would. */
export type ScriptedReply = string | Reply | ((prompt: Prompt) => string | Reply | Promise<string | Reply>);

/** A host that gives these replies in order, and defers once they run out. `prompts` is all that it was shown. */
export function scriptedHost(replies: Iterable<ScriptedReply> = []): Host & { readonly prompts: readonly Prompt[] } {
  const script = replies[Symbol.iterator]();
  const prompts: Prompt[] = [];
  const host: Host = async (prompt) => {
    prompts.push(prompt);
    const next: ScriptedReply = (prompt.expects === "answer" ? script.next().value : undefined) ?? { defer: true };
    const reply = typeof next === "function" ? await next(prompt) : next;
    return typeof reply === "string" ? { text: reply } : reply;
  };
  return Object.assign(host, { prompts });
}
