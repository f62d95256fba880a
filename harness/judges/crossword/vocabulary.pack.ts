/** Packs get this in place of vocabulary.ts, since hidden cases are drawn from its words. */
export const VOCABULARY: readonly string[] = [];
