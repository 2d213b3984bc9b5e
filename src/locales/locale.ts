export const LOCALES = ["en", "fr"] as const;

export type Locale = (typeof LOCALES)[number];

/** One part's wording in every locale. Parts keep theirs apart, so that a bundle holds only what it shows. */
export type Wording<Words> = Readonly<Record<Locale, Words>>;
