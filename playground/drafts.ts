import type { JournalRecord } from "../src/index.ts";

/** The user's work at one moment. */
export interface Draft {
  readonly example: string;
  readonly source: string;
  /** The last spec that was valid, which stays on show while the editor holds a bad one. */
  readonly spec?: unknown;
  /** The journal of that spec. It grows in place, so drafts that only spell the spec differently share it. */
  readonly records: JournalRecord[];
}

const STORAGE_KEY = "drafts";
const MOST_UNDOS = 50;

/**
 * The current draft, with those that Undo and Redo lead to. They are kept in `sessionStorage`, which survives a reload
 * and which no two tabs share: a duplicated tab gets a copy.
 */
export class Drafts {
  #all: Draft[];
  #index: number;

  constructor(first: Draft) {
    [this.#all, this.#index] = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") ?? [[first], 0];
  }

  get current(): Draft {
    return this.#all[this.#index] as Draft;
  }

  /** Changes the current draft, with no step to undo. */
  amend(changes: Partial<Draft>): void {
    this.#all[this.#index] = { ...this.current, ...changes };
  }

  /** Starts a new draft. Undo leads back to the current one. */
  add(changes: Partial<Draft>): void {
    this.#all = [...this.#all.slice(0, this.#index + 1).slice(-MOST_UNDOS), { ...this.current, ...changes }];
    this.#index = this.#all.length - 1;
  }

  /** -1 is Undo, and 1 is Redo. */
  canMove(step: -1 | 1): boolean {
    return this.#index + step in this.#all;
  }

  move(step: -1 | 1): void {
    if (this.canMove(step)) this.#index += step;
  }

  /** Saves all the drafts or, if they do not fit, the current one. Gives false if that does not fit either. */
  save(): boolean {
    if (store(this.#all, this.#index) || store([this.current], 0)) return true;
    // A reload must not bring back an older draft as if it were the last.
    sessionStorage.removeItem(STORAGE_KEY);
    return false;
  }
}

function store(drafts: readonly Draft[], index: number): boolean {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([drafts, index]));
    return true;
  } catch {
    return false;
  }
}
