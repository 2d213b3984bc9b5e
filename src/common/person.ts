/** Who gave a reply, and the reason that they added. */
export interface Person {
  readonly by?: string | undefined;
  readonly note?: string | undefined;
}
