// Only staff search for edits of a program that builds.
export const pythonMutator = (): never[] => [];
