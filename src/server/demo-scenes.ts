// What the demo's agent does, and how it takes each answer.
import type { Holdpoint } from "../engine/holdpoint.ts";
import type { ToolCheckpoint } from "../guard/policy.ts";

/** What came of a call. */
interface Used {
  /** The arguments that it ran with, if it ran. */
  readonly ran?: Readonly<Record<string, unknown>>;
  readonly edited?: boolean;
  readonly reason?: string | undefined;
  readonly expired?: boolean | undefined;
}

export interface Agent {
  readonly ctx: Holdpoint;
  use(tool: string, input: object, rule: ToolCheckpoint): Promise<Used>;
}

export interface Scene {
  readonly cwd: string;
  play(agent: Agent): Promise<unknown>;
}

const should = (description: string): ToolCheckpoint => ({ tier: "SHOULD", description });

/** The agent repeats what it was told, as a model would. */
function heard({ reason, expired }: Used): string {
  if (expired) return "Nobody answered in time, so I did not run it.";
  return reason ? `You said no: “${reason}”` : "You said no, so I did not run it.";
}

const WINDOW_BEFORE = `export function allow(key) {
  const now = Date.now();
  const hits = recent(key, now);
  return hits <= LIMIT;
}`;

const WINDOW_AFTER = `export async function allow(key) {
  // One clock for all servers.
  const now = await redis.time();
  const hits = recent(key, now);
  return hits < LIMIT;
}`;

async function push({ ctx, use }: Agent): Promise<unknown> {
  const command = "git push --force-with-lease origin fix/cart-total";
  const pushed = await use("Bash", { command }, should("I rebased on main, and all 214 tests pass."));
  if (pushed.ran) {
    const done = pushed.edited ? `I ran your version: ${pushed.ran.command}` : "The branch is pushed.";
    return use("Bash", { command: "gh pr create --fill --base main" }, should(done));
  }
  const instead = await ctx.ask({
    kind: "choice",
    question: "What should I do with the rebased commits?",
    details: heard(pushed),
    options: ["Push them to a new branch", "Keep them local"],
  });
  if (instead !== "Push them to a new branch") return undefined;
  return use("Bash", { command: "git push origin HEAD:fix/cart-total-2" }, should("This overwrites nothing."));
}

async function fix({ ctx, use }: Agent): Promise<unknown> {
  const edit = { file_path: "src/limits/window.js", old_string: WINDOW_BEFORE, new_string: WINDOW_AFTER };
  const fixed = await use("Edit", edit, should("The limiter lets 640 requests through, not 600."));
  if (!fixed.ran) {
    const question = "How would you rather fix the limiter?";
    const way = await ctx.ask({ kind: "freeText", question, details: heard(fixed) });
    return use("Write", { file_path: "TODO.md", content: `- Rate limiter: ${way}\n` }, should("I will note that."));
  }
  // This file is in the same folder, so a grant on the first edit covers it.
  const caller = {
    file_path: "src/limits/index.js",
    old_string: "if (allow(key))",
    new_string: "if (await allow(key))",
  };
  const saved = fixed.edited ? "I saved your version of the fix." : "The fix is saved.";
  const awaited = await use("Edit", caller, should(`${saved} Its caller must now wait for it.`));
  const state = awaited.ran ? "Both files are changed." : heard(awaited);
  return use("Bash", { command: "npm run load-test -- --servers 2" }, should(state));
}

async function migrate({ ctx, use }: Agent): Promise<unknown> {
  const migrated = await use(
    "Bash",
    { command: "npm run migrate -- --env production" },
    {
      tier: "MUST",
      description: "Adds invoices.currency, and fills it in for 1.2 million rows. It took 40 s on staging.",
      hold: { quorum: 2, deadline: "30m" },
    },
  );
  if (!migrated.ran)
    return ctx.ask({ kind: "freeText", question: "When should I ask again?", details: heard(migrated) });
  const done = `I ran ${migrated.ran.command}, with both approvals.`;
  return use("post_message", { channel: "#releases", text: "Invoices now have a currency." }, should(done));
}

async function plan({ ctx, use }: Agent): Promise<unknown> {
  const outcome = await ctx.breakpoint({
    type: "plan-review",
    title: "Offline search",
    data: {
      metrics: { complexity: "STANDARD", files_impacted: 6, time_estimate: "2 h 45 min", risk_level: "LOW" },
      preview_next: {
        tasks: [
          { title: "Build the index on the device", time: "1 h" },
          { title: "Fall back to it with no signal", time: "1 h" },
          { title: "Test in airplane mode", time: "45 min" },
        ],
      },
    },
    ask: {
      question: "Shall I start on this plan?",
      options: [
        { label: "Start (Recommended)", description: "Tests first" },
        { label: "Not now", description: "Keep the plan, and write no code" },
      ],
    },
  });
  const said = outcome?.freeText ?? outcome?.selectedLabel;
  if (outcome?.selectedLabel.startsWith("Start"))
    return use("Bash", { command: "git switch -c offline-search" }, should("Starting on the plan."));
  const content = `# Offline search\n\nYour answer: ${said}\n`;
  return use("Write", { file_path: "plans/offline-search.md", content }, should("I will keep that with the plan."));
}

async function publish({ ctx, use }: Agent): Promise<unknown> {
  const version = await ctx.ask({
    kind: "choice",
    question: "Which version should this release be?",
    details: "Since 2.4.1 there are three fixes, and Button has lost its deprecated size prop.",
    options: [
      { label: "3.0.0 (Recommended)", description: "Removing a prop breaks callers" },
      { label: "2.5.0", description: "I would put the prop back first" },
    ],
  });
  const edit = { file_path: "CHANGELOG.md", old_string: "## Unreleased", new_string: `## ${version}` };
  return use("Edit", edit, should(`You chose ${version}.`));
}

/** By the name of the run that plays it. */
export const SCENES: Readonly<Record<string, Scene>> = {
  storefront: { cwd: "/srv/storefront", play: push },
  "api-gateway": { cwd: "/srv/api-gateway", play: fix },
  billing: { cwd: "/srv/billing", play: migrate },
  "mobile-app": { cwd: "/srv/mobile-app", play: plan },
  "design-system": { cwd: "/srv/design-system", play: publish },
};
