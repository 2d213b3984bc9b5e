/** Lower-case words joined by hyphens. */
export function isId(text: string): boolean {
  return /^[a-z0-9-]+$/.test(text) && !/^-|--|-$/.test(text);
}

/** The id that the text was meant to be: `finishTestsPass` gives `finish-tests-pass`. */
export function toId(text: string): string {
  const words = text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z0-9])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$& ")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-") ?? "";
}
