import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { timed } from "./timing.js";

/** Undefined if there is no Chromium on the PATH. */
export async function launchChromium(): Promise<Browser | undefined> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find((candidate) => existsSync(candidate));
  if (!executablePath) return undefined;
  // Playwright cannot be bundled.
  const { chromium } = createRequire(import.meta.url)("playwright-core") as typeof import("playwright-core");
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}

/** Seconds to load and draw a page. */
export async function timeOpening(path: string): Promise<number | undefined> {
  const browser = await launchChromium();
  if (!browser) return undefined;
  try {
    const page = await browser.newPage();
    return await timed(async () => {
      await page.goto(pathToFileURL(path).href);
      await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
    });
  } finally {
    await browser.close();
  }
}
