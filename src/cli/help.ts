import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";

const EXIT_CODES = `Exit codes:
  0    Yes to a checkpoint or a confirm. Any other stop was only answered,
       whatever the answer, unless --expect names the right ones.
  1    No, blocked, not the expected answer, findings, or a request that is
       closed or has expired.
  2    Bad input or usage.
  3    Still waiting for an answer.
  4    A storage or internal failure.
  130  Cancelled.

So "holdpoint ask gate.yaml && deploy" is safe for a checkpoint, and a
breakpoint needs --expect A.`;

export function overview(): string {
  return [
    "holdpoint: for the moment when an agent must stop and ask a person.",
    "Usage: holdpoint COMMAND [flags]\n       holdpoint COMMAND --help\n       holdpoint --version",
    `Commands:\n${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))}`,
    EXIT_CODES,
  ].join("\n\n");
}

export function helpFor(name: string, { operands, about, flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { value, help }]) => [`--${flag} ${value ?? ""}`, help] as const);
  return [
    ["Usage: holdpoint", name, operands, "[flags]"].filter(Boolean).join(" "),
    about,
    `Flags:\n${columns([...rows, ["-h, --help ", "Show this help."]])}`,
  ].join("\n\n");
}

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
