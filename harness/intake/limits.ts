/** The most that one attempt may hold once its zips are opened. An Eclipse project has under 100 files. */
export const ARCHIVE_LIMITS = { files: 5000, megabytes: 200, nesting: 4 };

/** Entries of one student's zip, counting folders and what is skipped, such as `.git`. */
export const MAX_ZIP_ENTRIES = 4 * ARCHIVE_LIMITS.files;

export const MAX_FOLDER_DEPTH = 64;
