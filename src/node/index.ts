export { terminalHost } from "../hosts/terminal/host.ts";
export { fileJournal } from "../journal/stores/file/journal.ts";
export { flowFile } from "./flow-file.ts";
export { listFiles } from "./list-files.ts";
export { readPolicy } from "./policy.ts";
export { readRegistry } from "./registry/read.ts";
