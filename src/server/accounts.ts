// Who may use an inbox: its tokens, sign-in links and sessions, and which agent each run belongs to.
import { bytesToHex } from "@noble/hashes/utils.js";
import { nameKey } from "../../machines/people.ts";
import { HoldpointError } from "../common/error.ts";
import { quote } from "../common/messages.ts";
import { digestOf } from "../journal/digest.ts";
import type { Runs } from "../journal/runs.ts";
import { Notebook } from "./notebook.ts";

export interface Caller {
  readonly name: string;
  readonly groups: readonly string[];
  readonly kind: "person" | "agent";
}

/** A secret that stands for a caller. Only its digest is kept. */
interface Credential extends Caller {
  readonly sort: "token" | "link" | "session";
  readonly digest: string;
  readonly since: string;
  /** In milliseconds. A token has none. */
  readonly expires?: number;
}

type Note =
  | ({
      readonly is: "issued" /** The link that this session used up. */;
      readonly replaces?: string | undefined;
    } & Credential)
  | { readonly is: "ended"; readonly digest: string }
  /** Ends every token, link and session of a name. */
  | { readonly is: "revoked"; readonly name: string }
  | { readonly is: "claimed"; readonly run: string; readonly agent: string };

export const LINK_MS = 15 * 60_000;
export const SESSION_MS = 30 * 86_400_000;

export class Accounts {
  readonly #notebook: Notebook<Note>;
  /** By digest. */
  readonly #credentials = new Map<string, Credential>();
  /** By run, in lower case, since some file systems take two such names for one. */
  readonly #owners = new Map<string, string>();

  constructor(runs: Runs) {
    if (!runs.notebook)
      throw new HoldpointError("invalid", `${runs.where}: cannot hold an inbox. Name a folder or a postgres:// URL.`);
    this.#notebook = new Notebook<Note>(runs.notebook("accounts"), (note) => this.#apply(note));
  }

  #apply(note: Note): void {
    if (note.is === "claimed") this.#owners.set(note.run.toLowerCase(), note.agent);
    else if (note.is === "ended") this.#credentials.delete(note.digest);
    else if (note.is === "revoked") for (const { digest } of this.#heldBy(note.name)) this.#credentials.delete(digest);
    else {
      if (note.replaces) this.#credentials.delete(note.replaces);
      if (isCurrent(note)) this.#credentials.set(note.digest, note);
    }
  }

  #heldBy(name: string): Credential[] {
    return [...this.#credentials.values()].filter((each) => nameKey(each.name) === nameKey(name));
  }

  #tokenOf(name: string): Credential | undefined {
    return this.#heldBy(name).find(({ sort }) => sort === "token");
  }

  #find(secret: string): Credential | undefined {
    const found = this.#credentials.get(digestOf(secret));
    return found && isCurrent(found) ? found : undefined;
  }

  /** Gives the secret, or undefined if `decide` gave nobody to issue it to. */
  async #issue(
    sort: Credential["sort"],
    decide: () => (Caller & { replaces?: string | undefined }) | undefined,
  ): Promise<string | undefined> {
    const secret = `hp_${bytesToHex(crypto.getRandomValues(new Uint8Array(sort === "link" ? 16 : 32)))}`;
    const life = sort !== "token" && { expires: Date.now() + (sort === "link" ? LINK_MS : SESSION_MS) };
    const written = await this.#notebook.write(() => {
      const to = decide();
      const { name = "", groups = [], kind = "person", replaces } = to ?? {};
      return (
        to && {
          is: "issued",
          sort,
          name,
          groups,
          kind,
          replaces,
          digest: digestOf(secret),
          since: new Date().toISOString(),
          ...life,
        }
      );
    });
    return written ? secret : undefined;
  }

  async addToken(caller: Caller): Promise<string> {
    assertName(caller.name);
    for (const group of caller.groups) assertName(group);
    const token = await this.#issue("token", () => (this.#tokenOf(caller.name) ? undefined : caller));
    if (token) return token;
    throw new HoldpointError(
      "invalid",
      `${quote(caller.name)} has a token already. Revoke it first, or choose another name.`,
    );
  }

  async tokens(): Promise<(Caller & { since: string })[]> {
    await this.#notebook.refresh();
    return [...this.#credentials.values()].flatMap(({ sort, name, kind, groups, since }) =>
      sort === "token" ? { name, kind, groups, since } : [],
    );
  }

  /** Gives false if the name had nothing to revoke. */
  revoke(name: string): Promise<boolean> {
    return this.#notebook.write(() => (this.#heldBy(name).length > 0 ? { is: "revoked", name } : undefined));
  }

  /** The secret of a link that signs this person in, once. */
  addLink(name: string): Promise<string | undefined> {
    return this.#issue("link", () => this.#person(name, []));
  }

  /** Starts a session from a person's token or a link, which it uses up. Undefined if the secret is neither. */
  signIn(secret: string): Promise<string | undefined> {
    return this.#issue("session", () => {
      const found = this.#find(secret);
      if (found?.kind !== "person" || found.sort === "session") return undefined;
      return { ...found, replaces: found.sort === "link" ? found.digest : undefined };
    });
  }

  /** Starts a session for someone whom an identity provider has vouched for. Undefined if that is an agent's name. */
  signInAs(name: string, groups: readonly string[]): Promise<string | undefined> {
    return this.#issue("session", () => this.#person(name, groups));
  }

  /** A person has the name and groups of their token, however they sign in. */
  #person(name: string, groups: readonly string[]): Caller | undefined {
    const token = this.#tokenOf(name);
    if (token?.kind === "agent") return undefined;
    return { kind: "person", name: token?.name ?? name, groups: [...new Set([...(token?.groups ?? []), ...groups])] };
  }

  async signOut(secret: string): Promise<void> {
    await this.#notebook.write(() =>
      this.#find(secret)?.sort === "session" ? { is: "ended", digest: digestOf(secret) } : undefined,
    );
  }

  /** It reads the notebook first, so that a revocation on any server counts at once. */
  async callerOf(secret: string, sort: "token" | "session"): Promise<Caller | undefined> {
    await this.#notebook.refresh();
    const found = this.#find(secret);
    return found?.sort === sort ? { name: found.name, groups: found.groups, kind: found.kind } : undefined;
  }

  refresh(): Promise<void> {
    return this.#notebook.refresh();
  }

  /** The agent that a run belongs to, as of the last read. */
  ownerOf(run: string): string | undefined {
    return this.#owners.get(run.toLowerCase());
  }

  /** Gives a run to an agent, unless another has it. */
  async claim(run: string, agent: string): Promise<void> {
    await this.#notebook.write(() => (this.ownerOf(run) === undefined ? { is: "claimed", run, agent } : undefined));
  }
}

function isCurrent({ expires }: Credential): boolean {
  return expires === undefined || Date.now() < expires;
}

export function assertName(name: string): void {
  if (/^[^@\s\p{C}](?:[^\p{C}]{0,98}[^\s\p{C}])?$/u.test(name) && nameKey(name) !== "default") return;
  throw new HoldpointError(
    "invalid",
    `${quote(name)} cannot be a name. Use up to 100 visible characters, not starting with @.`,
  );
}
