import type { JsonObject } from "../../common/json.ts";

/** When the agent runs a hook: before a tool, before its own prompt, after the tool, or when the person stops it. */
export type Moment = "before" | "permission" | "after" | "interrupt";

/** What a hook tells the agent. */
export type HookAnswer =
  /** The agent's own permissions apply. */
  | { readonly is: "none" }
  /** `reason` is for the model, and `notice` for the person at the agent's screen. */
  | { readonly is: "deny"; readonly reason: string; readonly notice?: string | undefined }
  /** `input` takes the place of the call's arguments, and `context` is for the model. */
  | { readonly is: "allow"; readonly input?: JsonObject | undefined; readonly context?: string | undefined };

/** What `init` puts in an agent's settings. */
export interface HookLine {
  readonly command: string;
  /** In seconds. */
  readonly timeout: number;
  /** Shown to the person while the hook runs. */
  readonly status: string;
}

/** How one coding agent calls its hooks, and how it is told to. */
export interface CodingAgent {
  /** As it is given to `holdpoint hook`. */
  readonly name: string;
  readonly title: string;
  readonly program: string;
  /** Its settings file, from a project's folder, and whether it reads one that has comments. */
  readonly settings: string;
  readonly takesComments: boolean;
  /** Its name for each event that needs the hook. */
  readonly events: { readonly before: string } & Partial<Record<Moment, string>>;
  /** How long it lets a hook run if the settings do not say, in seconds. After that it runs the tool. */
  readonly defaultTimeout: number;
  /** The tool with which its model asks the person, if a hook can carry the answer. */
  readonly questionTool?: string;
  /** The hook's entry in the settings. */
  entry(moment: Moment, line: HookLine): JsonObject;
  /** The arguments of a call that the agent reads from an edit, and repeats in later events. Absent if it is all. */
  argumentsOf?(tool: string): readonly string[] | undefined;
  /** What to print. Undefined for nothing at all. */
  output(moment: Moment, answer: HookAnswer): object | undefined;
}
