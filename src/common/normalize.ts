/**
 * `text.normalize(form)` in linear time. Engines sort a run of combining marks by insertion, so a long run is
 * normalised thirty marks at a time. No language has one that long.
 */
export function normalize(text: string, form?: "NFD"): string {
  if (text.length < 30) return text.normalize(form);
  return text
    .split(/(\p{M}{30})/u)
    .map((piece) => piece.normalize(form))
    .join("");
}
