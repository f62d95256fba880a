import { crc32, inflateRawSync } from "node:zlib";
import { type Entry, Reader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import type { FileNode } from "./tree.js";

/** A line of a zip's directory. zip.js's own entries are too large to keep for a whole class. */
export type ZipEntry = Pick<
  Entry,
  | "filename"
  | "directory"
  | "symlink"
  | "encrypted"
  | "offset"
  | "compressionMethod"
  | "compressedSize"
  | "uncompressedSize"
> & { index: number; checksum?: number };

const [STORED, DEFLATED] = [0, 8];
const LOCAL_HEADER = { signature: 0x04034b50, size: 30, nameLength: 26, extraLength: 28 };

const RECENT_BYTES = 16 * 2 ** 20;
const recent = new Map<FileNode, Promise<Uint8Array>>();

/** A zip inside a zip can only be unpacked whole. Only the last few stay in memory. */
async function piece(zip: FileNode, offset: number, length: number): Promise<Uint8Array> {
  const wanted = Math.max(0, Math.min(length, zip.size - offset));
  if (zip.readAt) return zip.readAt(offset, wanted);
  const whole = recent.get(zip) ?? zip.read();
  if (!recent.delete(zip)) {
    let bytes = 0;
    for (const other of [...recent.keys()].reverse()) {
      if (bytes > RECENT_BYTES) recent.delete(other);
      bytes += other.size + 2 ** 16;
    }
  }
  recent.set(zip, whole);
  return (await whole).subarray(offset, offset + wanted);
}

class PieceReader extends Reader<FileNode> {
  constructor(private readonly zip: FileNode) {
    super(zip);
    this.size = zip.size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await piece(this.zip, offset, length));
  }
}

function directoryOf(zip: FileNode): AsyncGenerator<Entry> {
  // Unsafe names are refused one by one later, so that one bad name does not make the whole download unreadable.
  const options = { filenameValidation: "tolerant", checkCrc32: true, useWebWorkers: false } as const;
  return new ZipReader(new PieceReader(zip), options).getEntriesGenerator();
}

/** Lists a zip, stopping one entry past `most`. Rejects if it is damaged. */
export async function listEntries(zip: FileNode, most: number): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  for await (const entry of directoryOf(zip)) {
    const {
      filename,
      directory,
      symlink,
      encrypted,
      offset,
      compressionMethod,
      compressedSize,
      uncompressedSize,
    } = entry;
    const place = { index: entries.length, offset, compressionMethod, compressedSize, uncompressedSize };
    if (entries.push({ filename, directory, symlink, encrypted, checksum: entry.crc32, ...place }) > most)
      break;
  }
  return entries;
}

/** Unpacks one file, never to more than the size that the directory gives. Rejects if it is damaged. */
export async function readEntry(zip: FileNode, entry: ZipEntry): Promise<Uint8Array> {
  const { offset, compressionMethod, compressedSize, uncompressedSize } = entry;
  const header = Buffer.from(await piece(zip, offset, LOCAL_HEADER.size));
  const isCommon = compressionMethod === STORED || compressionMethod === DEFLATED;
  if (!isCommon || header.readUInt32LE(0) !== LOCAL_HEADER.signature) return readUncommon(zip, entry);

  // zlib does nearly every file, several times faster than zip.js's streams.
  const skipped =
    header.readUInt16LE(LOCAL_HEADER.nameLength) + header.readUInt16LE(LOCAL_HEADER.extraLength);
  const packed = await piece(zip, offset + header.length + skipped, compressedSize);
  const limits = { maxOutputLength: uncompressedSize + 1, chunkSize: uncompressedSize + 64 };
  const bytes = compressionMethod === STORED || packed.length === 0 ? packed : inflateRawSync(packed, limits);
  if (bytes.length !== uncompressedSize || crc32(bytes) !== entry.checksum)
    throw new Error(`${entry.filename} is damaged`);
  return bytes;
}

/** Windows packs large files with Deflate64, which zlib cannot read. */
async function readUncommon(zip: FileNode, { index, filename }: ZipEntry): Promise<Uint8Array> {
  let at = 0;
  for await (const entry of directoryOf(zip)) {
    if (at++ === index && !entry.directory) return entry.getData(new Uint8ArrayWriter());
  }
  throw new Error(`${filename} changed while it was being read`);
}
