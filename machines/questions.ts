import { askOnce, type StopRules } from "./stop.ts";

const isText = (value: unknown): boolean => typeof value === "string";
const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isRecord = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);

export const choiceStop: StopRules = askOnce("choice", isText);
export const multiChoiceStop: StopRules = askOnce("multiChoice", isList);
export const freeTextStop: StopRules = askOnce("freeText", isText);
export const confirmStop: StopRules = askOnce("confirm", (value) => typeof value === "boolean");
export const fileSelectStop: StopRules = askOnce("fileSelect", (value) => isText(value) || isList(value));
export const parameterFormStop: StopRules = askOnce("parameterForm", isRecord);
