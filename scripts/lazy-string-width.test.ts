import { eastAsianWidth } from "get-east-asian-width";
import { expect, test } from "vitest";
import { compactWidths } from "./lazy-string-width.ts";

test("the table that is built in gives every code point the width that its package does", () => {
  const compact = new Function(`${compactWidths().replace("export ", "")}; return eastAsianWidth;`)();
  const wrong = [];
  for (let code = 0; code <= 0x10ffff; code++) if (compact(code) !== eastAsianWidth(code)) wrong.push(code);
  expect(wrong).toEqual([]);
}, 30_000);
