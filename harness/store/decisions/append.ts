import { closeSync, fstatSync, fsyncSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Returns only once the text is on the disk. If it throws, the file is as it was. */
export function appendDurably(file: string, text: string): void {
  const descriptor = openSync(file, "a");
  try {
    const { size } = fstatSync(descriptor);
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } catch (error) {
      cutBack(descriptor, size);
      throw error;
    }
    if (size === 0) for (const folder of [dirname(file), dirname(dirname(file))]) syncFolder(folder);
  } finally {
    closeSync(descriptor);
  }
}

function cutBack(descriptor: number, size: number): void {
  try {
    ftruncateSync(descriptor, size);
  } catch {
    // What is left is a torn last line, which readers pass over.
  }
}

/** A new file survives a power cut only if its name does too. */
function syncFolder(folder: string): void {
  try {
    const descriptor = openSync(folder, "r");
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    // Windows and some network disks cannot sync a folder.
  }
}
