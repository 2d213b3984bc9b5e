import { bytesToHex } from "@noble/hashes/utils.js";

const BYTES = 6;

let pool = new Uint8Array();

/** For a request or a prompt that no journal keeps. Such a ref only tells it from others, and `crypto` is slow to load. */
export function passingRef(): string {
  return `r${bytesToHex(new Uint8Array(BYTES).map(() => Math.random() * 256))}`;
}

/** Random, so that a reply meant for one journal, or for one that was deleted, fits no other. */
export function newRef(): string {
  // Asking for random bytes costs about the same for many as for a few.
  if (pool.length === 0) pool = crypto.getRandomValues(new Uint8Array(BYTES * 64));
  const bytes = pool.subarray(0, BYTES);
  pool = pool.subarray(BYTES);
  // The letter keeps a shell, YAML or a spreadsheet from reading it as a number.
  return `r${bytesToHex(bytes)}`;
}
