import { MAX_FOLDER_DEPTH, MAX_ZIP_ENTRIES } from "./limits.js";
import { byName, type FileNode, type FolderNode, isLitter, refused, type TreeNode } from "./tree.js";
import { listEntries, readEntry, type ZipEntry } from "./zip-entries.js";

const DAMAGED = "is damaged, or is not a zip file";

/** One student's zip as a folder, or the reason why it cannot be opened. */
export async function openStudentZip(file: FileNode): Promise<TreeNode> {
  const entries = await listEntries(file, MAX_ZIP_ENTRIES).catch(() => undefined);
  if (!entries) return refused(file, DAMAGED);
  if (entries.length > MAX_ZIP_ENTRIES) return refused(file, `has more than ${MAX_ZIP_ENTRIES} entries`);
  const files = entries.filter((entry) => !entry.directory);
  if (files.length > 0 && files.every((entry) => entry.encrypted)) return refused(file, "needs a password");
  return treeOf(file, entries);
}

/** A zip that may hold a whole class. With `most`, only about that many entries are listed. */
export async function openDownload(file: FileNode, most = Infinity): Promise<TreeNode> {
  const entries = await listEntries(file, most).catch(() => undefined);
  return entries ? treeOf(file, entries) : refused(file, DAMAGED);
}

function treeOf(zip: FileNode, entries: ZipEntry[]): FolderNode {
  const root: FolderNode = { kind: "folder", name: zip.name, where: zip.where, children: [] };
  const folders = new Map([["", root]]);
  const folderAt = (segments: string[]): FolderNode => {
    const path = segments.join("/");
    let folder = folders.get(path);
    if (!folder) {
      folder = { kind: "folder", name: segments.at(-1)!, where: `${zip.where}/${path}`, children: [] };
      folderAt(segments.slice(0, -1)).children.push(folder);
      folders.set(path, folder);
    }
    return folder;
  };

  for (const entry of entries) {
    const path = entry.filename.replaceAll("\\", "/");
    const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
    const escape = /^(\/.|[a-z]:\/)/i.test(path) ? 0 : segments.indexOf("..");
    const where = `${zip.where}/${path}`;
    if (escape >= 0 || path.includes("\0") || segments.length > MAX_FOLDER_DEPTH) {
      const kept = escape === 0 || segments.length === 1 ? 0 : 1;
      const reason = escape >= 0 ? "has a path that leaves its folder" : "has a path that cannot be used";
      const node = refused({ name: segments.slice(kept).join("/"), where }, reason);
      folderAt(segments.slice(0, Math.min(Math.max(kept, escape), MAX_FOLDER_DEPTH))).children.push(node);
    } else if (segments.length > 0 && !segments.some(isLitter)) {
      if (entry.directory || path.endsWith("/")) folderAt(segments);
      else folderAt(segments.slice(0, -1)).children.push(leaf(zip, entry, segments.at(-1)!, where));
    }
  }
  for (const folder of folders.values()) folder.children.sort(byName);
  return root;
}

function leaf(zip: FileNode, entry: ZipEntry, name: string, where: string): TreeNode {
  if (entry.symlink) return refused({ name, where }, "is a link, and links are not followed", false);
  if (entry.encrypted) return refused({ name, where }, "needs a password");
  return { kind: "file", name, where, size: entry.uncompressedSize, read: () => readEntry(zip, entry) };
}
