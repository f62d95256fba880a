import { expect, test } from "vitest";
import { whyBlocked } from "../../harness/sandbox/why-blocked.js";

const APPARMOR = { "/proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1" };
const UID_MAP = "bwrap: setting up uid map: Permission denied";
const NO_NAMESPACE = "bwrap: Creating new namespace failed: Operation not permitted";

test.each<[string, Record<string, string>, RegExp]>([
  [UID_MAP, APPARMOR, /^AppArmor .* profile gridmark-bwrap "\/opt\/bwrap" .*userns.*apparmor_parser/],
  ["bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", APPARMOR, /^AppArmor/],
  [UID_MAP, { ...APPARMOR, "/.dockerenv": "" }, /^this container/],
  [NO_NAMESPACE, { "/proc/sys/kernel/unprivileged_userns_clone": "0" }, /unprivileged_userns_clone=1/],
  [NO_NAMESPACE, { "/proc/sys/kernel/osrelease": "4.4.0-19041-Microsoft" }, /^WSL 1/],
  [NO_NAMESPACE, { "/proc/sys/kernel/osrelease": "5.15.1-microsoft-standard-WSL2" }, /^the system/],
  [NO_NAMESPACE, { "/sys/fs/selinux/enforce": "1" }, /SELinux/],
  ["bwrap: Unknown option --cap-drop", APPARMOR, /too old/],
  ["the runtime cannot be read inside it", APPARMOR, /every user may read the language's folder/],
])("%s, with %j", (complaint, files, expected) => {
  const { cause, remedy, commands = [] } = whyBlocked(complaint, "/opt/bwrap", (path) => files[path]);
  expect(cause).toContain(complaint);
  expect([cause, remedy, ...commands].join(" ")).toMatch(expected);
});
