// Postgres says "relation does not exist" for a table that is not made yet, and also for one that this connection cannot
// see. To take the second for the first would start a run again, and repeat its steps.

import { HoldpointError } from "../../../common/error.ts";

interface Catalog {
  path: string;
  role: string;
  /** The schemas of the `search_path` that exist and may be used, in order. */
  usable: string[];
  /** Every schema that has either table. */
  holders: string[];
  /** Those of `holders` that the role may not use. */
  barred: string[];
  /** Whether the schema that was asked for exists. */
  found: boolean;
}

const HOLDERS = `select nspname::text from pg_class join pg_namespace on pg_namespace.oid = relnamespace
  where relname = any ($1::name[])`;

const CATALOG = `select current_setting('search_path') as path, current_user::text as role,
  current_schemas(false)::text[] as usable, array(${HOLDERS}) as holders,
  array(${HOLDERS} and not has_schema_privilege(pg_namespace.oid, 'usage')) as barred,
  exists (select from pg_namespace where nspname = $2::name) as found`;

/** The schema in which the missing tables belong. It throws if they may be out of sight, and not missing. */
export async function schemaFor(
  query: <Row>(text: string, values: unknown[]) => Promise<Row[]>,
  table: string,
  schema: string | undefined,
): Promise<string> {
  const rows = await query<Catalog>(CATALOG, [[table, `${table}_leases`], schema ?? null]);
  const { path, role, usable, holders, barred, found } = rows[0] as Catalog;
  const refuse = (problem: string): HoldpointError =>
    new HoldpointError("storage", `Cannot find the journal table "${table}": ${problem}`, { transient: false });

  if (schema !== undefined) {
    if (found) return schema;
    throw refuse(`there is no schema "${schema}". Check its spelling, or create it.`);
  }
  const named = namesIn(path);
  const hidden = named.map((name) => (name === "$user" ? role : name)).find((name) => barred.includes(name));
  if (hidden)
    throw refuse(`it is in a schema that this role may not use. Run: grant usage on schema "${hidden}" to "${role}";`);
  // One table may exist without the other, and a second copy earlier in the path would hide it.
  const home = usable.find((name) => holders.includes(name));
  if (home) return home;
  const unusable = named.find((name) => name !== "$user" && !name.startsWith("pg_") && !usable.includes(name));
  if (usable[0] && !(unusable && holders.length > 0)) return usable[0];
  const what = unusable ? `names "${unusable}", which is not a schema` : "names no schema";
  throw refuse(`the search_path (${path}) ${what} that "${role}" may use. Correct it, or pass the option schema.`);
}

function namesIn(path: string): string[] {
  return [...path.matchAll(/"((?:[^"]|"")*)"|[^\s,]+/g)].map(
    ([word, quoted]) => quoted?.replaceAll('""', '"') ?? word.toLowerCase(),
  );
}
