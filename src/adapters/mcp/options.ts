import type { AskerOptions } from "../../guard/asker.ts";
import type { ToolPolicy } from "../../guard/policy.ts";
import type { Host } from "../../index.ts";

export interface McpOptions extends Omit<AskerOptions, "host" | "wait"> {
  readonly policy?: ToolPolicy | undefined;
  /** The host for prompts that the client cannot show: secrets, or every prompt if the client has no elicitation. */
  readonly host?: Host | undefined;
  /** How long a form may stay open, in milliseconds. A day by default. */
  readonly timeout?: number | undefined;
  /** Signs `requestState`. Give one where the rounds of a call may reach different processes. */
  readonly stateKey?: string | Uint8Array | undefined;
  /** Who is calling, from a handler's last argument. By default, the token's user, the token or the session. */
  caller?(extra: unknown): string | undefined;
}
