import { listed } from "../support/words.js";
import type { Kind } from "./decision.js";
import type { Note } from "./finding.js";

export interface TeamMember {
  /** Their id on the roster, or in the sheet of teams if the run had no roster. */
  student: string;
  name: string;
  /** Where the download has a place for this member's feedback, or for the whole team's. */
  feedbackPrefix?: string;
}

/** Students who share one submission, and so one mark. */
export interface Team {
  name: string;
  /** Who says that these are its members. */
  from: "sheet" | "moodle";
  members: TeamMember[];
}

export function teamNotes(team: Team | undefined): Note[] {
  if (!team) return [];
  const names = listed(team.members.map(({ name }) => name));
  return [{ text: `This is a team's work. Its mark and feedback go to ${names}.` }];
}

/**
 * The ids under which staff may have decided things before the team was known, or before its work came in.
 * There are two lists because Moodle can give a group and a participant the same number.
 */
export interface FormerIds {
  ofWork: string[];
  ofPeople: string[];
}

/** What can be decided about someone who has handed in nothing. */
export const NEEDS_NO_WORK: readonly Kind[] = ["hold", "extension", "marker"];

/** What an export must know of group work before it gives anyone a zero. */
export interface Teamwork {
  /** The members of each team that handed in nothing. Someone who works alone is a team of one. */
  idle: TeamMember[][];
  /** The names of submissions whose team is not known. */
  unplaced: string[];
}
