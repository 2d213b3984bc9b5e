export type { Block, View } from "../renderers/view.ts";
export { HoldpointError } from "./error.ts";
export type { Journal } from "./journal/journal.ts";
export { memoryJournal } from "./journal/memory.ts";
export type { JournalRecord } from "./journal/record.ts";
export type { Host, Input, Prompt, Reply } from "./prompt.ts";
