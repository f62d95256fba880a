import { execFileSync } from "node:child_process";

interface Member {
  name: string;
  /** Latin-1, so that it can hold any bytes. */
  content?: string;
  /** tar's type flag: "1" is a hard link, "2" a symbolic link and "6" a pipe. */
  type?: string;
  link?: string;
  /** Only the header is written, with this size. */
  claims?: number;
}

const SCRIPT = `
import io, json, sys, tarfile
members, form, encoding = json.load(sys.stdin.buffer)
with tarfile.open(fileobj=sys.stdout.buffer, mode="w|", format=getattr(tarfile, form + "_FORMAT"), encoding=encoding) as tar:
    for each in members:
        content = each.get("content", "").encode("latin-1")
        info = tarfile.TarInfo(each["name"])
        info.type, info.linkname, info.size = each.get("type", "0").encode(), each.get("link", ""), len(content)
        if "claims" in each:
            info.size = each["claims"]
            tar.fileobj.write(info.tobuf(tar.format))
        else:
            tar.addfile(info, io.BytesIO(content))
`;

/** A real tar, as Python writes it. */
export function tarOf(members: Member[], format: "PAX" | "GNU" | "USTAR" = "PAX", encoding = "utf-8") {
  const input = JSON.stringify([members, format, encoding]);
  return execFileSync("python3", ["-c", SCRIPT], { input, maxBuffer: 2 ** 26 });
}
