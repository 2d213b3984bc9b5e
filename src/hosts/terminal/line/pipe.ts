import { StringDecoder } from "node:string_decoder";
import { HoldpointError } from "../../../common/error.ts";
import { type InputStream, listen } from "../streams.ts";

export const MAX_REPLY = 4 * 1024 * 1024;

interface Unread {
  readonly decoder: StringDecoder;
  text: string;
  /** The last line ended in CR, so an LF that comes next belongs to it. */
  afterCr: boolean;
}

/** Kept by stream and not by host: one read can bring the lines for many prompts. */
const unread = new WeakMap<InputStream, Unread>();

/** The next line, or undefined at the end of input or on an abort. */
export async function pipedLine(input: InputStream, signal: AbortSignal): Promise<string | undefined> {
  const rest = unread.get(input) ?? { decoder: new StringDecoder("utf8"), text: "", afterCr: false };
  unread.set(input, rest);
  for (let ended = false; !signal.aborted; ended = !(await readMore(input, signal, rest))) {
    if (rest.afterCr && rest.text !== "") {
      rest.text = rest.text.replace(/^\n/, "");
      rest.afterCr = false;
    }
    const end = rest.text.search(/[\r\n]/);
    const line = end === -1 ? rest.text : rest.text.slice(0, end);
    if (line.length > MAX_REPLY) throw tooLong();
    if (end === -1 && !ended) continue;
    // A stream that broke may have been cut in mid-line, and "yes" may be the start of "yesterday".
    if (end === -1 && !input.readableEnded) return undefined;
    rest.afterCr = rest.text[end] === "\r";
    rest.text = rest.text.slice(line.length + 1);
    const text = line.replace(/^\uFEFF/, "");
    return end === -1 && text === "" ? undefined : text;
  }
  return undefined;
}

export function tooLong(): HoldpointError {
  return new HoldpointError("limit", "The reply is longer than 4 MiB. Check what is piped in.");
}

/** Reads up to a line break or the limit. False if the input ended first. */
async function readMore(input: InputStream, signal: AbortSignal, rest: Unread): Promise<boolean> {
  let stop = (): void => {};
  let enough = false;
  const more = await new Promise<boolean>((resolve) => {
    const take = (chunk: Uint8Array): void => {
      const text = rest.decoder.write(chunk);
      rest.text += text;
      // A stream that always has more at hand would never let `stop` be reached.
      if (enough) input.pause();
      enough ||= /[\r\n]/.test(text) || rest.text.length > MAX_REPLY;
      if (enough) resolve(true);
    };
    stop = listen(input, signal, take, () => resolve(false));
  });
  // Not on the chunk that ends the line: stdin that is paused there starts to read again, and keeps the process alive.
  stop();
  return more;
}
