import type { InstallStep } from "../install-step.js";

/** The JDKs with long-term support, which distributions package. Each compiles for the versions before it too. */
const SUPPORTED = [17, 21, 25];

export function javaInstallStep(version = "17"): InstallStep {
  const jdk = SUPPORTED.find((each) => each >= Number(version)) ?? Number(version);
  const script = `if apt_has openjdk-${jdk}-jdk-headless; then
  apt_install openjdk-${jdk}-jdk-headless
  ln -sfn "/usr/lib/jvm/java-${jdk}-openjdk-$(dpkg --print-architecture)" "$tools/jdk"
else
  latest=https://api.adoptium.net/v3/binary/latest/${jdk}/ga/linux/$(uname -m | sed s/x86_64/x64/)/jdk/hotspot/normal/eclipse
  archive=$(curl -fsS --retry 3 -o /dev/null -w '%{redirect_url}' "$latest")
  download "$archive" "$(curl -fsSL --retry 3 "$archive.sha256.txt" | cut -d ' ' -f 1)" "$tools/jdk"
fi`;
  return { script, variable: { name: "JAVA_HOME", pathInTools: "jdk" } };
}
