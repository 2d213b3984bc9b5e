import { askOnce, type StopMachine } from "./stop.ts";

/** MAY resolves on yes and on no alike. No is the expected answer, so nothing is logged. */
export const mayMachine: StopMachine = askOnce("MAY", (value) => typeof value === "boolean");
