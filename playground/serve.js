import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** No inline script or style, no eval, no markup from strings, and no network. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** Serves a Map of file names to contents, to this computer only. Port 0 picks a free one. */
export async function serve(files, port = 0) {
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].slice(1) || "index.html";
    if (!files.has(name)) return response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": TYPES[extname(name)],
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    });
    response.end(files.get(name));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, server };
}
