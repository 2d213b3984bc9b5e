import { quote } from "../../common/messages.ts";
import { orchestrationCheckpoint } from "../../flows/orchestration/checkpoint.ts";
import { HEALTHS, type Health, rateHealth } from "../../flows/orchestration/health.ts";
import { MODES } from "../../flows/orchestration/machine.ts";
import { flowFile } from "../../node/flow-file.ts";
import { defineCommand, type Values } from "../command.ts";
import { oneOf } from "../drawing.ts";
import { usage } from "../exit.ts";
import { FLOW_FLAGS, runFlow } from "../flow.ts";

const FIGURES = ["tokens", "window", "turns", "workflows"] as const;

const FLAGS = {
  mode: { value: "NAME", help: "auto, standard or manual, in place of the file's mode." },
  health: { value: "NAME", help: "Context health: healthy, moderate, low or critical." },
  tokens: { value: "N", help: "Or rate it: the tokens used so far, with --window." },
  window: { value: "N", help: "The tokens that the context holds." },
  turns: { value: "N", help: "Or rate it: the turns of this session so far." },
  workflows: { value: "N", help: "Or rate it: the workflows of this session so far." },
  resume: { value: "CMD", help: "The command to name in the message after a save." },
  root: { value: "DIR", help: "The folder that V reads in. By default, that of PROGRESS." },
  ...FLOW_FLAGS,
} as const;

export const command = defineCommand({
  operands: "PROGRESS",
  about: `The checkpoint between two workflows. Shows the dashboard of PROGRESS (YAML or
JSON), asks or decides what is next, and prints one line of JSON:
  {"action": "continue" | "save" | "done", "workflow": the next one's code}
Health that is not given is Unknown, and counts as low.

Exits 0 for any action, so read "action". Exits 3 if nobody answered: with
--journal, use holdpoint answer and then run the same command again.`,
  flags: FLAGS,
  async run([path], flags) {
    const options = {
      file: flowFile(path, { root: flags.root }),
      health: healthOf(flags),
      mode: flags.mode === undefined ? undefined : oneOf("--mode", flags.mode, MODES),
      resume: flags.resume,
      anew: true,
    };
    return runFlow(path, flags, (ctx) => orchestrationCheckpoint(ctx, options));
  },
});

function healthOf(flags: Values<typeof FLAGS>): Health {
  const given = FIGURES.filter((name) => flags[name] !== undefined);
  if (flags.health && given[0]) throw usage(`--health and --${given[0]} both set the health. Give one.`);
  if (flags.health) return oneOf("--health", flags.health, [...HEALTHS, "unknown"]);
  if (!flags.tokens !== !flags.window) throw usage("--tokens and --window go together. Give both.");
  const figures = given.map((name) => {
    const text = flags[name] as string;
    if (!/^\d+$/.test(text)) throw usage(`--${name} must be a whole number in plain digits, not ${quote(text)}.`);
    return [name, Number(text)];
  });
  return rateHealth(Object.fromEntries(figures));
}
