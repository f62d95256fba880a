// A self-check has no staff decisions, so packs leave out the code that shows them.
export const addedLines = (): string[] => [];
export const fromStaffLines = (): string[] => [];
