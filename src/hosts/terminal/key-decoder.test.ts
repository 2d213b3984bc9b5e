import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { keyDecoder } from "./key-decoder.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The keys that these chunks give. A number among them is a pause. */
function decoded(...chunks) {
  const keys = [];
  const decoder = keyDecoder((batch) => keys.push(...batch.map(({ name, text }) => text ?? `<${name}>`)));
  for (const chunk of [...chunks, 5000]) {
    if (typeof chunk === "number") vi.advanceTimersByTime(chunk);
    else decoder.write(Buffer.from(chunk));
  }
  return keys.join("");
}

const FORMS = {
  "<enter>": ["\r", "\n", "\r\n", "\r\0", "\x1bOM", "\x1b[13u", "\x1b[13;129u", "\x1b[57414u", "\x1b[27;2;13~"],
  "<up>": ["\x1b[A", "\x1bOA", "\x1b[1;1A", "\x1b[1;129:1A", "\x1b[57419u", "\x10"],
  "<home>": ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
  "<wordLeft>": ["\x1b[1;5D", "\x1b[98;3u"],
  "<backTab>": ["\x1b[Z", "\x1b[9;2u"],
  "<backspace>": ["\x7f", "\b", "\x1b[127u"],
  "<escape>": ["\x1b", "\x1b[27u"],
  "<cancel>": ["\x03", "\x1b[99;5u", "\x1b[27;5;99~"],
  "<suspend>": ["\x1a", "\x1b[122;5u"],
  "2": ["2", "\x1b[50u", "\x1b[57401u"],
  Y: ["\x1b[121;2u", "\x1b[121:89;2u", "\x1b[27;2;89~"],
  日: ["日"],
  // A release, Caps Lock, Super-y, F1, a focus report and a cursor report.
  "": ["\x1b[13;1:3u", "\x1b[57358u", "\x1b[121;9u", "\x1b[[A", "\x1b[I", "\x1b[12;40R"],
};
const CASES = Object.entries(FORMS).flatMap(([key, forms]) => forms.map((form) => [form, key]));

test.each(CASES)("%j is %j, whole or a byte every 250 ms", (form, key) => {
  expect(decoded(form)).toBe(key);
  expect(decoded(...[...Buffer.from(form)].flatMap((byte) => [[byte], 250]))).toBe(key);
});

test.each([
  [["\x1bOr"], "2"],
  [["\x1bOP"], ""],
  [["\x1bb"], "<wordLeft>"],
  [["\x1b\r"], ""],
  [["\x1b]11;rgb:0000/0000/0000\x07"], ""],
  [["\x1b", 9000, "[A"], "<escape><up>"],
  [["\x1b", 900, "[", 900, "A"], "<escape><up>"],
  [["\x1b", 9000, "[", "b"], "<escape>[b"],
  [["\x1b", 10, "b"], "<escape>b"],
  [["\x1b", 10, "O", 10, "u", "i"], "<escape>Oui"],
  [["\x1bno"], "<escape>no"],
  [["\x1b[200~a\r\nb\x1b", 900, "[201~"], "a\nb"],
])("%j is %j", (chunks, keys) => expect(decoded(...chunks)).toBe(keys));
