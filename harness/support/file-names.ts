/** The last segment of a `/`-separated path. */
export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether two paths name one file, or one would be a folder of the other. */
export function pathsClash(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);
}

export function ignoringCase(path: string): string {
  return path.normalize().toLowerCase();
}

/** The same for two paths that are one file on this system. Only Linux tells capitals from small letters. */
export function diskKey(path: string): string {
  return process.platform === "linux" ? path : ignoringCase(path);
}
