export { journalConformance } from "./journal-conformance.ts";
