import type { Command } from "./command.ts";

export interface Entry {
  readonly summary: string;
  /** A command is loaded only when it is run, so that none pays for what another needs. */
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Readonly<Record<string, Entry>> = {};
