export { indexedDbJournal } from "../../journal/indexeddb.ts";
export { type DomHostOptions, domHost } from "./host.ts";
