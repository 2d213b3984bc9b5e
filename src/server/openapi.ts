// The JSON API, described. A test holds this to the routes that exist.

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const text = { type: "string" };
const object = (properties: object, required: string[] = []): object => ({ type: "object", properties, required });
const listOf = (name: string, items: object): object =>
  object({ [name]: { type: "array", items }, next: text }, [name]);
const anything = { type: "object" };

interface Route {
  readonly summary: string;
  readonly open?: true;
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: object;
  readonly gives?: object;
  readonly status?: number;
}

const RUN = "/api/runs/{run}";
const REQUEST = `${RUN}/requests/{ref}`;
const wait = "How many seconds to wait for a change, up to 300.";

const ROUTES: Readonly<Record<string, Route>> = {
  [`post ${RUN}/requests`]: {
    summary: "Agents: raises a stop. The same spec with the same key gives the same request.",
    query: { locale: "en or fr." },
    body: { type: "object", description: "A spec. `holdpoint schema` prints its JSON Schema." },
    gives: object({ ref: text, url: text, warnings: { type: "array", items: text } }, ["ref", "url"]),
    status: 201,
  },
  [`get ${REQUEST}`]: {
    summary: "Its agent, and people: says how a request stands.",
    query: { wait },
    gives: ref("Standing"),
  },
  [`get ${REQUEST}/prompt`]: { summary: "People: the request as a host shows it.", query: { locale: "en or fr." } },
  [`post ${REQUEST}/answer`]: {
    summary: "People: answers a request.",
    query: { locale: "The language of typed text." },
    body: ref("Reply"),
    gives: ref("Standing"),
  },
  [`post ${REQUEST}/use`]: {
    summary: "Its agent: uses a yes, just before acting on it. 409 if there is no yes, or if it was used before.",
  },
  [`post ${REQUEST}/withdraw`]: {
    summary: "Its agent, and people: closes a request with no answer.",
    body: object({ note: text }),
  },
  [`post ${REQUEST}/review`]: {
    summary: "Its agent, and people: has the server record an expiry or use a grant, if one is due.",
  },
  "get /api/requests": {
    summary: "People: lists the open requests, oldest first.",
    query: { after: "The `next` of the page before.", limit: "How many, up to 500." },
    gives: listOf(
      "requests",
      object({ run: text, ref: text, agent: text, question: text, summary: text, since: text, spec: anything }),
    ),
  },
  "get /api/events": { summary: "People: the server-sent events `opened`, `changed` and `closed`." },
  "get /api/decisions": {
    summary: "People: lists what was decided, newest first.",
    query: { q: "Words to look for.", before: "The `next` of the page before.", format: "csv, for all that match." },
    gives: listOf("decisions", anything),
  },
  "get /api/grants": { summary: "People: lists the grants in force.", gives: listOf("grants", anything) },
  [`post ${RUN}/grants/{id}/revoke`]: { summary: "People: ends a grant.", body: object({ note: text }) },
  "get /api/runs": {
    summary: "Lists the runs that the caller may read.",
    query: { waiting: "Only those with an open request.", ref: "Only those that may hold this request." },
  },
  [`get ${RUN}/records`]: {
    summary: "Its agent, and people: a page of a run's journal.",
    query: { after: "A record's `seq`.", bytes: "About how much." },
  },
  [`post ${RUN}/records`]: {
    summary: "Agents: appends a record if it is the next. No record can answer.",
    body: anything,
    gives: object({ added: { type: "boolean" } }),
  },
  [`get ${RUN}/changes`]: {
    summary: "Its agent, and people: waits until a run has new records.",
    query: { after: "A record's `seq`.", wait },
  },
  [`put ${RUN}/leases/{id}`]: {
    summary: "Agents: takes or renews a run's lease, for 15 seconds.",
    gives: object({ held: { type: "boolean" } }),
  },
  [`delete ${RUN}/leases/{id}`]: { summary: "Agents: releases a run's lease." },
  "get /api/me": { summary: "Says who is calling, and the inbox's time." },
  "post /api/sign-in": {
    summary: "Starts a browser's session from a person's token or a one-time link.",
    open: true,
    body: object({ secret: text }, ["secret"]),
  },
  "post /api/sign-out": { summary: "Ends a browser's session.", open: true },
  "get /api/openapi.json": { summary: "This description.", open: true },
  "get /health": { summary: "200 if the inbox can read its store, and 503 if not.", open: true },
};

const schemas = {
  Standing: object(
    {
      state: { enum: ["open", "answered", "expired", "withdrawn", "cancelled", "stale"] },
      value: {},
      by: text,
      note: text,
    },
    ["state"],
  ),
  Reply: {
    ...object({
      value: {},
      text,
      default: { const: true },
      cancel: { const: true },
      note: text,
      input: anything,
      grant: { enum: ["1h", "conversation"] },
    }),
    description: "One of value, text, default and cancel. An unknown field is refused.",
  },
  Error: object({
    error: object({ code: text, message: text, path: { type: "array" }, by: text }, ["code", "message"]),
  }),
};

const json = (schema: object): object => ({ "application/json": { schema } });
const REFUSED =
  "401 with no token, 403 if it is not theirs, 409 if it is closed, 413 or 429 past a limit, 422 for a wrong spec or reply.";

export function openApi(url: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [route, { summary, open, query = {}, body, gives = anything, status = 200 }] of Object.entries(ROUTES)) {
    const [method = "", path = ""] = route.split(" ");
    const parameters = [
      ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({ name, in: "path", required: true, schema: text })),
      ...Object.entries(query).map(([name, description]) => ({ name, in: "query", description, schema: text })),
    ];
    const responses = {
      [status]: { description: "Done.", content: json(gives) },
      "4XX": { description: REFUSED, content: json(ref("Error")) },
    };
    const operation = {
      summary,
      parameters,
      requestBody: body && { content: json(body) },
      responses,
      security: open && [],
    };
    paths[path] = { ...paths[path], [method]: operation };
  }
  const components = { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } };
  return {
    openapi: "3.1.0",
    info: { title: "holdpoint inbox", version: "1" },
    servers: [{ url }],
    security: [{ token: [] }],
    paths,
    components,
  };
}
