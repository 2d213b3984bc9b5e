import type { Locale } from "../common/locale.ts";
import type { Journal } from "../journal/journal.ts";
import type { CustomTypes } from "../stops/breakpoints/spec.ts";
import type { Registry } from "../stops/checkpoints/registry.ts";
import type { Host } from "../stops/spec/prompt.ts";
import type { HoldpointEvent } from "./events.ts";

export interface HoldpointOptions<R extends Registry | undefined = undefined, Data = unknown> {
  /** Without one, every request is left pending. */
  readonly host?: Host | undefined;
  readonly journal?: Journal | undefined;
  readonly locale?: Locale | undefined;
  readonly now?: (() => Date | number) | undefined;
  readonly onEvent?: ((event: HoldpointEvent) => unknown) | undefined;
  readonly registry?: R;
  readonly types?: CustomTypes<Data> | undefined;
  /** Makes each warning an error. */
  readonly strict?: boolean | undefined;
  /** Takes the defaults of SHOULD, MAY and questions without asking. A MUST has none. */
  readonly defaults?: boolean | undefined;
  /** Where the host gives no answer, waits for one to reach the journal from elsewhere. */
  readonly wait?: boolean | undefined;
  /** Stops asking and waiting, and leaves the requests pending. */
  readonly signal?: AbortSignal | undefined;
}
