export { postgresPending } from "./inbox/postgres-pending.ts";
export { postgresJournal } from "./journal/stores/postgres/journal.ts";
export type { PostgresPool } from "./journal/stores/postgres/tables.ts";
