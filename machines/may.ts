import { askOnce, type StopRules } from "./stop.ts";

/** MAY resolves on yes and on no alike. No is the expected answer, so nothing is logged. */
export const mayStop: StopRules = askOnce("MAY", (value) => typeof value === "boolean");
