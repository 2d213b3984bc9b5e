import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { HoldpointError } from "../../index.ts";

/** What must survive from one round of a call to the next. */
export interface RoundState {
  /** The requests whose forms were sent. */
  readonly refs: readonly string[];
  /** The id that the caller had in the first round. */
  readonly caller: string;
  /** Which of the identical calls this is. */
  readonly turn: number;
  /** In milliseconds since 1970. */
  readonly expires: number;
}

const MIN_KEY_BYTES = 32;

/** Signs `requestState`, which passes through the client. The SDK's own codec is not in its 1.x package. */
export class Seal {
  #key: Uint8Array | undefined;

  constructor(key: string | Uint8Array | undefined) {
    this.#key = typeof key === "string" ? utf8ToBytes(key) : key;
    if (this.#key && !(this.#key.length >= MIN_KEY_BYTES)) {
      const message = `stateKey: must be at least ${MIN_KEY_BYTES} bytes. Use a long random secret, or leave it out.`;
      throw new HoldpointError("invalid", message, { path: ["stateKey"] });
    }
  }

  /** `subject` is the call and its caller, so the state is good for no other. */
  sign(subject: string, { refs, turn, expires, caller }: RoundState): string {
    const body = `${refs.join()}.${turn}.${expires}.${caller}`;
    return `${body}.${this.#mac(`${subject} ${body}`)}`;
  }

  /** Undefined unless we signed it, for this subject, and it is still fresh. */
  open(subject: string, signed: unknown, now: number): RoundState | undefined {
    if (typeof signed !== "string") return undefined;
    const [refs = "", turn, expires, caller = ""] = signed.split(".", 4);
    const state = { refs: refs.split(","), turn: Number(turn), expires: Number(expires), caller };
    // The MACs of the two strings are compared, and not the strings, so that timing does not reveal how much of a
    // forgery was right.
    return this.#mac(this.sign(subject, state)) === this.#mac(signed) && now <= state.expires ? state : undefined;
  }

  #mac(text: string): string {
    // The key is generated on first use, since some runtimes give no random bytes outside a request.
    this.#key ??= randomBytes(MIN_KEY_BYTES);
    return bytesToHex(hmac(sha256, this.#key, utf8ToBytes(text)));
  }
}
