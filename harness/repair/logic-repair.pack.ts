// A self-check never searches for the edits that would mend a wrong answer.
export const repairLogic = (): Promise<undefined> => Promise.resolve(undefined);
