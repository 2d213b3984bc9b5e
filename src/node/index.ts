export { terminalHost } from "../hosts/terminal/host.ts";
export type { TerminalOptions } from "../hosts/terminal/settings.ts";
export { fileJournal } from "../journal/file/journal.ts";
