import { decodeText } from "../../support/decode.js";
import { groupBy, type NonEmpty, unique } from "../../support/lists.js";
import type { TreeNode } from "../tree.js";
import { type DownloadFormat, handedIn, type Piece } from "./format.js";
import { isRealTime } from "./stamp.js";

/** `Lab 1_apark01_attempt_2019-10-05-23-59-01_Main.java`, and a receipt that ends in `.txt` after the time. */
const ENTRY = /^(.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$/s;
const LARGEST_RECEIPT = 2 ** 20;

interface Entry {
  node: TreeNode;
  /** The assignment's title and the username. Either may hold an underscore. */
  sender: string;
  time: string;
  file?: string;
}

export const blackboard: DownloadFormat = {
  lms: "blackboard",
  recognises: (node) => ENTRY.test(node.name),
  async read(nodes) {
    const entries = nodes.map((node): Entry => {
      const [, sender = "", date, clock = "", file] = ENTRY.exec(node.name)!;
      return { node, sender, time: `${date}T${clock.replaceAll("-", ":")}`, file };
    });
    const title = sharedTitle(unique(entries.map((entry) => entry.sender)));
    const pieces: Piece[] = [];
    for (const own of groupBy(entries, (entry) => entry.sender).values()) {
      pieces.push(...(await piecesOf(own, title)));
    }
    return pieces;
  },
};

async function piecesOf(entries: NonEmpty<Entry>, title: string | undefined): Promise<Piece[]> {
  const { sender } = entries[0];
  const receipts = await Promise.all(entries.filter((entry) => !entry.file).map(({ node }) => textOf(node)));
  const text = receipts.join("\n");
  const [, name, username] = /^Name: (.*) \((.+)\)\s*$/m.exec(text) ?? [];
  const fromName = sender.slice(title?.length ?? sender.lastIndexOf("_") + 1);
  const student = username !== undefined && sender.endsWith(`_${username}`) ? username : fromName;
  const pairs = text.matchAll(/^\s*Original filename: (.+)\n\s*Filename: (.+)$/gm);
  const originals = new Map(
    [...pairs].map(([, original = "", saved = ""]) => [saved.trim(), original.trim()]),
  );
  return entries.map(({ node, time, file }) => ({
    student,
    name: name ?? student,
    where: node.where,
    folder: sender.slice(0, -student.length),
    time: isRealTime(time) ? time : undefined,
    order: time,
    holds: file ? handedIn(node, originals.get(node.name)?.split(/[\\/]/).at(-1) ?? file) : [],
  }));
}

async function textOf(node: TreeNode): Promise<string> {
  if (node.kind !== "file" || node.size > LARGEST_RECEIPT) return "";
  return node.read().then(decodeText, () => "");
}

/** The start that all senders share, up to an underscore: `Lab_1_` for `Lab_1_apark` and `Lab_1_bo_tan`. It takes two senders. */
function sharedTitle(senders: string[]): string | undefined {
  const [first] = senders;
  if (first === undefined || senders.length < 2) return undefined;
  const words = first.split("_").slice(0, -1);
  return words
    .map((_, index) => `${words.slice(0, index + 1).join("_")}_`)
    .findLast((title) => senders.every((sender) => sender.startsWith(title)));
}
