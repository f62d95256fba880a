import type { Lms } from "../../core/submission.js";
import type { Attempt } from "../hand-in.js";
import type { TreeNode } from "../tree.js";

/** What one file or folder of a download is. Pieces alike in `folder`, `student` and `order` are one attempt. */
export interface Piece extends Attempt<TreeNode[]> {
  student: string;
  name: string;
  where: string;
  /** The LMS's own name for the assignment, where it gives one. */
  folder?: string;
}

/** How one LMS names what is in its download. */
export interface DownloadFormat {
  lms: Lms;
  recognises(node: TreeNode): boolean;
  read(nodes: TreeNode[]): Piece[] | Promise<Piece[]>;
}

/** What a download's entry holds: a folder's contents, or a file under the name that the student gave it. */
export function handedIn(node: TreeNode, name: string): TreeNode[] {
  if (node.kind === "folder") return node.children;
  return [{ ...node, name: /^\.*$/.test(name) ? node.name : name.replaceAll("/", "_") }];
}
