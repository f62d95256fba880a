import type { TreeNode } from "../tree.js";
import { type DownloadFormat, handedIn, type Piece } from "./format.js";
import { findStamp } from "./stamp.js";

/** `1234-567 - Ada Park - Oct 5, 2019 1159 PM`, as a folder, or followed by ` - Main.java` or `(1).zip`. */
const ENTRY = /^(\d+)-(\d+) - (.+)$/s;

export const d2l: DownloadFormat = {
  lms: "d2l",
  recognises: (node) => ENTRY.test(node.name),
  read: (nodes) => nodes.map(pieceOf),
};

function pieceOf(node: TreeNode): Piece {
  const [, student = "", folder, rest = ""] = ENTRY.exec(node.name)!;
  const stamp = findStamp(rest);
  const { before, after, order } = stamp ? { ...stamp, order: stamp.time } : withoutStamp(node, rest);
  const name = before.replace(/\s*-\s*$/, "");
  const [, repeat = "", file = ""] = /^\.?(?=[\s(]|$)\s*(?:\((\d+)\))?(?:\s*-\s*)?(.*)$/s.exec(after) ?? [
    "",
    "",
    after.replace(/^-\s*/, ""),
  ];
  return {
    student,
    folder,
    name,
    where: node.where,
    time: stamp?.time,
    order: repeat ? `${order} ${repeat.padStart(4, "0")}` : order,
    feedbackPrefix: `${node.kind === "folder" ? node.name : `${student}-${folder} - ${name}`}/`,
    holds: handedIn(node, /^\.\w+$/.test(file) ? `submission${file}` : file),
  };
}

/** A date in a form that is not known still tells attempts apart, though not which is the newer. */
function withoutStamp(node: TreeNode, rest: string): { before: string; after: string; order: string } {
  const fields = rest.split(" - ");
  const after = node.kind === "folder" || fields.length === 1 ? "" : ` - ${fields.pop()}`;
  const date = fields.length > 1 && /\d/.test(fields.at(-1) ?? "") ? fields.pop() : "";
  return { before: fields.join(" - "), after, order: `?${date}` };
}
