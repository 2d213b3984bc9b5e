import { quote } from "../../common/messages.ts";
import { HoldpointError } from "../../index.ts";

export const HEALTHS = ["healthy", "moderate", "low", "critical"] as const;

export type Health = (typeof HEALTHS)[number] | "unknown";

/** How much of its context an agent has used in this session. */
export interface Usage {
  readonly tokens?: number | undefined;
  /** The most tokens that the context holds. */
  readonly window?: number | undefined;
  readonly turns?: number | undefined;
  readonly workflows?: number | undefined;
}

/** Where moderate, low and critical begin. */
const STEPS = { percent: [50, 70, 85], turns: [10, 20, 30], workflows: [3, 5, 8] };

/** The worst rating that any given figure earns. */
export function rateHealth({ tokens, window, turns, workflows }: Usage): Health {
  for (const [name, figure] of Object.entries({ tokens, window, turns, workflows })) {
    if (figure !== undefined && !(Number.isFinite(figure) && figure >= (name === "window" ? 1 : 0)))
      throw new HoldpointError(
        "invalid",
        `${name}: must be a number from ${name === "window" ? 1 : 0}, not ${figure}.`,
      );
  }
  if ((tokens === undefined) !== (window === undefined))
    throw new HoldpointError("invalid", "tokens and window go together. Give both, or neither.");
  const figures = { percent: window && ((tokens as number) * 100) / window, turns, workflows };
  const levels = (["percent", "turns", "workflows"] as const).map((name) => {
    const figure = figures[name];
    return figure === undefined ? -1 : STEPS[name].filter((step) => figure >= step).length;
  });
  return HEALTHS[Math.max(...levels)] ?? "unknown";
}

export function healthOf(given: Health | Usage | undefined): Health {
  return typeof given === "string" ? named("health", given, [...HEALTHS, "unknown"]) : rateHealth(given ?? {});
}

/**
 * The health to use for a menu that was first shown with the health `then`. An improvement is ignored, so that the menu
 * stays the same and its answer still applies.
 */
export function healthSince(then: Health, now: Health): Health {
  if (then === "unknown" || now === "unknown") return now === "unknown" ? then : now;
  return HEALTHS.indexOf(now) > HEALTHS.indexOf(then) ? now : then;
}

/** An option's value, in any letter case. */
export function named<Name extends string>(option: string, given: string, names: readonly Name[]): Name {
  const name = names.find((each) => each === given.toLowerCase());
  if (name) return name;
  throw new HoldpointError("invalid", `${option}: must be one of ${names.join(", ")}, not ${quote(given)}.`);
}
