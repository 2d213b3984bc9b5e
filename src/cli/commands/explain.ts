import { causeText } from "../../guard/rules/why.ts";
import { policyWording } from "../../locales/policy.ts";
import { judgeCall } from "../../node/policy-judge.ts";
import { readRules } from "../../node/policy-rules.ts";
import { sortOfTool } from "../../stops/calls/known-tools.ts";
import { defineCommand } from "../command.ts";
import { EXIT, usage } from "../exit.ts";
import { inert, print, printJson, tell } from "../output.ts";

const OUTCOMES = {
  free: "it runs unasked.",
  MAY: "a person is asked, and Enter says no.",
  SHOULD: "a person is asked, and Enter says yes.",
  MUST: "it waits for a person's explicit yes.",
  deny: "it is refused, and nobody is asked.",
};

export const command = defineCommand({
  operands: "COMMAND",
  about: `Says what a policy would do with a shell line that starts in this folder: the
tier of each command in it and of each file that it writes, and the rule that
gave it. It runs nothing. Put the line in single quotes:

  holdpoint explain 'git status && git push origin main'`,
  flags: {
    policy: { value: "FILE", help: "The policy file. By default, holdpoint.yaml." },
    tool: { value: "NAME", help: "The shell tool's name. By default, Bash." },
    json: { help: "Print { tier, actions: [{ text, tier, rule, line }] }." },
  },
  async run([line], { policy = "holdpoint.yaml", tool = "Bash", json }) {
    // An editor would be given the text as a command, and its tier would then say nothing about the path.
    if (![undefined, "shell"].includes(sortOfTool(tool)))
      throw usage(`${tool} is not a shell. To try a rule on a path, write to it: holdpoint explain '> PATH'.`);
    const rules = await readRules(policy);
    for (const warning of rules.warnings) tell(`warning: ${warning}`);
    const { tier, actions, conflict, ...terms } = judgeCall(rules, { tool, input: { command: line } });
    if (json) {
      const listed = actions.map(({ text, tier, rule, line, reason }) => ({ text, tier, rule, line, reason }));
      await printJson({ tier, actions: listed, conflict, ...terms });
      return EXIT.yes;
    }
    const lines = actions.flatMap((each) => [`${each.tier.padEnd(8)}${each.text}`, `        ${causeText(each, "en")}`]);
    const outcome = `${tier}: ${OUTCOMES[tier]}${conflict ? ` ${policyWording.en.conflict}` : ""}`;
    await print([...lines, "", outcome].map(inert).join("\n"));
    return EXIT.yes;
  },
});
