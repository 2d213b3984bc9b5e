// The page's script and styles as text. The module is made by scripts/inbox-page.ts, in the build and in tests.
export const script: string;
export const styles: string;
/** Changes whenever either of them does. */
export const version: string;
