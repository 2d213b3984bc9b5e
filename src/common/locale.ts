export const LOCALES = ["en", "fr"] as const;

export type Locale = (typeof LOCALES)[number];

/**
 * One part's wording in every locale. Each part has its own file, so that a bundle holds only the wording that it
 * shows.
 */
export type Wording<Words> = Readonly<Record<Locale, Words>>;
