import { askOnce, type StopMachine } from "./stop.ts";

const isText = (value: unknown): boolean => typeof value === "string";
const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isRecord = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);

export const choiceMachine: StopMachine = askOnce("choice", isText);
export const multiChoiceMachine: StopMachine = askOnce("multiChoice", isList);
export const freeTextMachine: StopMachine = askOnce("freeText", isText);
export const confirmMachine: StopMachine = askOnce("confirm", (value) => typeof value === "boolean");
export const fileSelectMachine: StopMachine = askOnce("fileSelect", (value) => isText(value) || isList(value));
export const parameterFormMachine: StopMachine = askOnce("parameterForm", isRecord);
