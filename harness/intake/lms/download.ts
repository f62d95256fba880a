import type { Lms, Unmarked } from "../../core/submission.js";
import { isSource } from "../../languages/source-files.js";
import { groupBy, mostCommon, type NonEmpty } from "../../support/lists.js";
import type { Sender } from "../hand-in.js";
import type { FolderNode, TreeNode } from "../tree.js";
import { blackboard } from "./blackboard.js";
import { canvas } from "./canvas.js";
import { d2l } from "./d2l.js";
import type { DownloadFormat, Piece } from "./format.js";
import { moodle } from "./moodle.js";

/** Canvas is last, because its names are the loosest. */
const FORMATS = [blackboard, moodle, d2l, canvas];

function formatOf(node: TreeNode): DownloadFormat | undefined {
  return FORMATS.find((format) => format.recognises(node));
}

/** The LMS that a folder's entries are named by, if it is a download. */
export function downloadFormat({ children }: FolderNode): DownloadFormat | undefined {
  const formats = children.flatMap((node) => formatOf(node) ?? []);
  const format = mostCommon(formats);
  // A student's own `try_1_2_a.py` or `2026-10 - notes.txt` can look like an LMS's name, but most of their files will not.
  const hasOwnCode = children.some(
    (node) => !formatOf(node) && (/^src$/i.test(node.name) || isSource(node.name)),
  );
  const isMost = formats.length * 2 > children.length;
  const isDoubtful = hasOwnCode || (format === canvas && formats.length * 2 < children.length);
  return isMost || !isDoubtful ? format : undefined;
}

/** The students in a download, in one list for each of the LMS's assignments. */
export async function readDownload(
  folder: FolderNode,
  format: DownloadFormat,
): Promise<{ classes: Sender[][]; unmarked: Unmarked[] }> {
  const isOurs = groupBy(folder.children, (node) => formatOf(node) === format);
  const pieces = await format.read(isOurs.get(true) ?? []);
  const classes = [...groupBy(pieces, (piece) => piece.folder).values()].map((own) =>
    [...groupBy(own, (piece) => piece.student).values()].map((each) => senderOf(each, format.lms)),
  );
  const unmarked = (isOurs.get(false) ?? [])
    .filter((node) => !(format === d2l && node.name === "index.html") && !node.name.startsWith("."))
    .map((node) => ({
      path: node.where,
      reason:
        node.kind === "refused"
          ? `It ${node.reason}.`
          : "Its name is not one that the LMS gives. If it is a student's work, name it as a further input.",
    }));
  return { classes, unmarked };
}

function senderOf(pieces: NonEmpty<Piece>, lms: Lms): Sender {
  const attempts = [...groupBy(pieces, (piece) => piece.order).values()].map((own) => {
    const { time, order, markedLate } = own[0];
    const feedbackPrefix = own.find((piece) => piece.feedbackPrefix)?.feedbackPrefix;
    return { time, order, markedLate, feedbackPrefix, holds: own.flatMap((piece) => piece.holds) };
  });
  const { student, name, where } = pieces[0];
  return { student, name, where, lms, attempts };
}
