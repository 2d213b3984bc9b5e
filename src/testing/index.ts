export { journalConformance } from "./journal-conformance.ts";
export { scriptedHost } from "./scripted-host.ts";
