import { refused, type TreeNode } from "../tree.js";
import { type DownloadFormat, handedIn, type Piece } from "./format.js";

/** `Ada Park_4321_assignsubmission_file`, as a folder, or followed by `_Main.java`. */
const ENTRY = /^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*))?$/s;

export const moodle: DownloadFormat = {
  lms: "moodle",
  recognises: (node) => ENTRY.test(node.name),
  read: (nodes) => nodes.map(pieceOf),
};

function pieceOf(node: TreeNode): Piece {
  const [, name = "", student = "", plugin, file = ""] = ENTRY.exec(node.name)!;
  const isFile = plugin === "file";
  const prefix = node.kind === "folder" ? `${node.name}/` : `${name}_${student}_assignsubmission_file_`;
  return {
    student,
    name: name === "Participant" ? `${name} ${student}` : name,
    where: node.where,
    order: "",
    feedbackPrefix: isFile ? prefix : undefined,
    holds: isFile ? handedIn(node, file) : [refused(node, "is text typed into Moodle, not a file", false)],
  };
}
