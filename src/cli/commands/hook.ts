import type { HookAnswer, Moment } from "../../adapters/coding-agents/agent.ts";
import { readEvent } from "../../adapters/coding-agents/event.ts";
import { messageOf } from "../../common/error.ts";
import { quote } from "../../common/messages.ts";
import { hookWording } from "../../locales/hook.ts";
import { readSource } from "../../node/document/source.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, drawingOf } from "../drawing.ts";
import { EXIT, usage } from "../exit.ts";
import { agentNamed } from "../hook/agent-name.ts";
import { policyPath } from "../hook/places.ts";
import { respond } from "../hook/respond.ts";
import { limitsWithin } from "../hook/time-limits.ts";
import { printJson } from "../output.ts";

/** In seconds. A timer cannot be set for much over 24 days. */
const TIMEOUTS = { least: 5, most: 24 * 86_400 };

/** An event after a tool has its whole result, such as an image, and a free call need not fit in a spec. */
const MOST_BYTES = 256 * 1024 * 1024;

export const command = defineCommand({
  operands: "AGENT",
  about: `Holds one tool call of a coding agent to a policy. AGENT is claude-code, codex
or gemini. It reads the agent's event on stdin, and answers in that agent's
format. "holdpoint init AGENT" sets it up, and the agent runs it.

A free call gets no decision. A held one waits in the policy's journal. If
anything goes wrong, the call is denied with the cause.`,
  flags: {
    policy: { value: "FILE", help: "By default, ~/.holdpoint/holdpoint.yaml." },
    timeout: { value: "SECONDS", help: "The hook's timeout in the agent's settings, if it has one." },
    locale: DRAWING_FLAGS.locale,
  },
  async run([name], flags) {
    const parent = process.ppid;
    const agent = agentNamed(name);
    const limits = limitsWithin(flags.timeout ? secondsIn(flags.timeout) : agent.defaultTimeout);
    const { locale = "en" } = drawingOf(flags);
    const words = hookWording[locale];
    const failure = (error: unknown): HookAnswer => ({ is: "deny", reason: words.failed(messageOf(error)) });
    let moment: Moment = "before";

    async function answer(): Promise<HookAnswer> {
      const event = readEvent(agent, (await readSource("-", MOST_BYTES)).text);
      moment = event.moment;
      return respond(event, { agent, policy: policyPath(flags.policy), limits, locale, parent });
    }
    const given = await new Promise<HookAnswer>((resolve) => {
      setTimeout(() => resolve(failure(words.late)), limits.lastMs - process.uptime() * 1000);
      answer().then(resolve, (error) => resolve(failure(error)));
    });
    const output = agent.output(moment, given);
    if (output) await printJson(output);
    // The agent reads the answer only once the process has ended, so a stuck journal must not keep it alive.
    return process.exit(EXIT.yes);
  },
});

function secondsIn(text: string): number {
  const { least, most } = TIMEOUTS;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw usage(`--timeout must be a whole number of seconds from ${least} to ${most}, not ${quote(text)}.`);
}
