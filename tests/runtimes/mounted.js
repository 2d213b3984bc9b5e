// An application with a sign-in of its own, and the inbox under /inbox. It prints its address.
import process from "node:process";
import { inboxHandler } from "../../dist/server.js";

const inbox = inboxHandler({
  folder: process.argv[2],
  basePath: "/inbox",
  authenticate(request) {
    const name = request.headers.get("x-user");
    return name && { name, kind: name === "bot" ? "agent" : "person" };
  },
});
const fetch = (request) => (new URL(request.url).pathname.startsWith("/inbox") ? inbox(request) : new Response("Home"));
const options = { hostname: "127.0.0.1", port: 0 };
const tell = ({ port }) => console.log(`http://127.0.0.1:${port}`);

if (globalThis.Deno) Deno.serve({ ...options, onListen: tell }, fetch);
else if (globalThis.Bun) tell(Bun.serve({ ...options, fetch }));
else (await import("@hono/node-server")).serve({ ...options, fetch }, tell);
