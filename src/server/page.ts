// Serves the page. Its script and styles are in page/, and are bundled into this package by scripts/inbox-page.ts.

/** The paths at which the page shows a view. */
const VIEWS = /^(?:\/?|\/history|\/grants|\/r\/[^/]+\/[^/]+\/?)$/;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="#ffbe2e"/><path d="M12.5 11v10M19.5 11v10" stroke="#1d1503" stroke-width="3.6" stroke-linecap="round"/></svg>`;

/** A file whose name holds its version never changes. */
const FOR_GOOD = "public, max-age=31536000, immutable";

/** The page or one of its files. `path` is relative to `base`, the path that the inbox is mounted under. */
export async function pageResponse(path: string, base: string): Promise<Response | undefined> {
  const { script, styles, version } = await import("./page/built.js");
  const root = base.replace(/\/$/, "");
  if (VIEWS.test(path)) return file("text/html", html(root, version));
  if (path === `/assets/${version}.js`) return file("text/javascript", script, FOR_GOOD);
  if (path === `/assets/${version}.css`) return file("text/css", styles, FOR_GOOD);
  if (path === "/assets/icon.svg") return file("image/svg+xml", ICON);
  if (path === "/assets/manifest.json") return file("application/manifest+json", manifest(root));
  return undefined;
}

function file(type: string, body: string, caching = "no-cache"): Response {
  return new Response(body, { headers: { "content-type": `${type}; charset=utf-8`, "cache-control": caching } });
}

function html(root: string, version: string): string {
  const base = root.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html>
<html lang="en" data-base="${base}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="#f5f5f2" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#0e0f13" media="(prefers-color-scheme: dark)">
<title>holdpoint</title>
<link rel="icon" href="${base}/assets/icon.svg">
<link rel="manifest" href="${base}/assets/manifest.json" crossorigin="use-credentials">
<link rel="stylesheet" href="${base}/assets/${version}.css">
<script type="module" src="${base}/assets/${version}.js"></script>
<body><noscript>This page needs JavaScript. <span lang="fr">Cette page a besoin de JavaScript.</span></noscript>
`;
}

/** Lets a phone keep the inbox on its home screen. */
function manifest(root: string): string {
  const icons = [{ src: `${root}/assets/icon.svg`, sizes: "any", type: "image/svg+xml" }];
  return JSON.stringify({ name: "holdpoint", start_url: `${root}/`, scope: `${root}/`, display: "standalone", icons });
}
