import { configure, type Entry, Reader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { MAX_FOLDER_DEPTH, MAX_ZIP_ENTRIES } from "./limits.js";
import { byName, type FileNode, type FolderNode, isLitter, refused, type TreeNode } from "./tree.js";

configure({ useWebWorkers: false, chunkSize: 512 * 1024 });

/** Reads a zip on disk in pieces, and one inside another zip whole. */
class NodeReader extends Reader<FileNode> {
  private whole?: Promise<Uint8Array>;

  constructor(private readonly file: FileNode) {
    super(file);
    this.size = file.size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    const wanted = Math.max(0, Math.min(length, this.size - offset));
    if (this.file.readAt) return this.file.readAt(offset, wanted);
    return new Uint8Array((await (this.whole ??= this.file.read())).subarray(offset, offset + wanted));
  }
}

async function listEntries(file: FileNode, most: number): Promise<Entry[]> {
  // Unsafe names are refused one by one below, so that one student's cannot sink a whole download.
  const reader = new ZipReader(new NodeReader(file), { filenameValidation: "tolerant", checkCrc32: true });
  const entries: Entry[] = [];
  for await (const entry of reader.getEntriesGenerator()) {
    if (entries.push(entry) > most) break;
  }
  return entries;
}

const OPEN_ZIPS = { count: 16, bytes: 64 * 2 ** 20 };
const recent = new Map<FileNode, Promise<Entry[]>>();

/** Only the last few students' zips stay open, so memory does not grow with the class. */
function recentEntries(file: FileNode): Promise<Entry[]> {
  const entries = recent.get(file) ?? listEntries(file, MAX_ZIP_ENTRIES);
  recent.delete(file);
  let bytes = 0;
  for (const [index, other] of [...recent.keys()].reverse().entries()) {
    bytes += other.readAt ? 0 : other.size;
    if (index >= OPEN_ZIPS.count || bytes > OPEN_ZIPS.bytes) recent.delete(other);
  }
  recent.set(file, entries);
  return entries;
}

const DAMAGED = "is damaged, or is not a zip file";

/** One student's zip as a folder, or the reason why it cannot be opened. */
export async function openStudentZip(file: FileNode): Promise<TreeNode> {
  const entries = await recentEntries(file).catch(() => undefined);
  if (!entries) return refused(file, DAMAGED);
  if (entries.length > MAX_ZIP_ENTRIES) return refused(file, `has more than ${MAX_ZIP_ENTRIES} entries`);
  const files = entries.filter((entry) => !entry.directory);
  if (files.length > 0 && files.every((entry) => entry.encrypted)) return refused(file, "needs a password");
  return treeOf(file, entries, reopener(file));
}

// Made out here, so that it does not keep the caller's entries alive.
function reopener(file: FileNode): () => Promise<Entry[]> {
  return () => recentEntries(file);
}

/** A zip that may hold a whole class. With `most`, only about that many entries are listed. */
export async function openDownload(file: FileNode, most = Infinity): Promise<TreeNode> {
  const entries = await listEntries(file, most).catch(() => undefined);
  return entries ? treeOf(file, entries, async () => entries) : refused(file, DAMAGED);
}

function treeOf(zip: FileNode, entries: Entry[], reopen: () => Promise<Entry[]>): FolderNode {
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

  for (const [index, entry] of entries.entries()) {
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
      else folderAt(segments.slice(0, -1)).children.push(leaf(entry, segments.at(-1)!, where, reopen, index));
    }
  }
  for (const folder of folders.values()) folder.children.sort(byName);
  return root;
}

function leaf(
  { symlink, encrypted, uncompressedSize: size }: Entry,
  name: string,
  where: string,
  reopen: () => Promise<Entry[]>,
  index: number,
): TreeNode {
  if (symlink) return refused({ name, where }, "is a link, and links are not followed", false);
  if (encrypted) return refused({ name, where }, "needs a password");
  const read = async (): Promise<Uint8Array> => {
    const entry = (await reopen())[index];
    if (!entry || entry.directory) throw new Error(`${where} changed while it was being read`);
    return entry.getData(new Uint8ArrayWriter());
  };
  return { kind: "file", name, where, size, read };
}
