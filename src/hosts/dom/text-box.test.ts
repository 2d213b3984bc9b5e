import fc from "fast-check";
import { expect, test } from "vitest";
import { mayBeUnsafe } from "../../../renderers/disguises.ts";
import { escaped } from "./text-box.ts";

test("a default is shown with nothing hidden, and comes back whole from an edit", () => {
  const piece = fc.constantFrom(
    "a",
    "\\",
    "\u202e",
    "\\u{202E}",
    "u{202E}",
    "\r",
    "\n",
    "\\x0D",
    "\x1b[1m",
    "👩‍💻",
    "\u200d",
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      const [shown, unescaped] = escaped(text);
      expect([mayBeUnsafe(shown), unescaped(`>${shown}<`)]).toEqual([false, `>${text}<`]);
    }),
  );
});

test("an ordinary default is shown as it is, and an escape typed into it stays text", () => {
  const [shown, unescaped] = escaped(String.raw`\\server\x41`);
  expect([shown, unescaped(String.raw`\u{202E}`)]).toEqual([String.raw`\\server\x41`, String.raw`\u{202E}`]);
});
