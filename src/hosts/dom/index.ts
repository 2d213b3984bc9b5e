export { indexedDbJournal } from "../../journal/indexeddb.ts";
export { domHost } from "./host.ts";
