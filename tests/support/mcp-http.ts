import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StreamableHTTPClientTransport as OldClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport as OldTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { type ClientSetup, newClient } from "./mcp-client.ts";

/** Stands for a server's token verifier. A token is `SERIAL:CLIENT`, or `SERIAL:CLIENT:USER` if it names its user. */
function authOf(request: Request) {
  const token = request.headers.get("authorization")?.replace("Bearer ", "");
  if (!token) return undefined;
  const [, clientId, sub] = token.split(":");
  return { token, clientId, scopes: [], extra: { sub } };
}

/** Serves MCP on a port of the loopback interface. `register` adds the tools to each server that is made. */
export async function serveHttp(register, { sdk = "2.x", hasSessions = true } = {}) {
  function build() {
    const server = new (sdk === "1.x" ? OldServer : McpServer)({ name: "deployer", version: "1.0.0" });
    register(server);
    return server;
  }
  const modern = createMcpHandler(build);
  const sessions = new Map();
  const clients = [];

  async function respond(request: Request) {
    const options = { authInfo: authOf(request) };
    if (request.headers.has("mcp-method") && request.headers.get("mcp-protocol-version") >= "2026")
      return modern.fetch(request, options);
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new (sdk === "1.x" ? OldTransport : WebStandardStreamableHTTPServerTransport)({
        sessionIdGenerator: hasSessions ? () => crypto.randomUUID() : undefined,
        onsessioninitialized: (id) => void sessions.set(id, transport),
      });
      await build().connect(transport);
    }
    return transport.handleRequest(request, options);
  }

  const http = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
    const response = await respond(new Request(url, { method, headers, body, duplex: "half" }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    // A client that goes away breaks the pipe.
    await pipeline(response.body ? Readable.fromWeb(response.body) : [], outgoing).catch(() => {});
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${http.address().port}/mcp`);

  return {
    /** `token` is asked for each request. `die` cuts the client off without a word to the server. */
    async connect(kind, { token, ...setup }: ClientSetup & { token?: () => string } = {}) {
      const life = new AbortController();
      function send(address, init) {
        const headers = new Headers(init.headers);
        if (token) headers.set("authorization", `Bearer ${token()}`);
        return fetch(address, { ...init, headers, signal: life.signal });
      }
      const session = newClient(kind, setup);
      clients.push(session.client);
      const Transport = kind === "1.x" ? OldClientTransport : StreamableHTTPClientTransport;
      await session.client.connect(new Transport(url, { fetch: send }));
      return { ...session, die: () => life.abort() };
    },
    async close() {
      for (const each of [...clients, ...sessions.values(), modern]) await each.close();
      http.close().closeAllConnections();
    },
  };
}
