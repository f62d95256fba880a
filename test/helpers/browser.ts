import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, type TestContext } from "vitest";
import { findOnPath } from "../../harness/sandbox/runtime.js";
import { need, PATIENTLY } from "./machine.js";

export const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => findOnPath(name))
  .find(Boolean);
let browser: Browser | undefined;
afterAll(() => browser?.close());

export async function openPage(context: TestContext, address: string) {
  need(context, "Chromium", executablePath);
  browser ??= await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  page.setDefaultTimeout(PATIENTLY.timeout);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(address);
  await page.waitForSelector(".students");
  return {
    page,
    errors,
    /** Presses each key. An array is text to type. */
    keys: async (...keys: (string | [string])[]) => {
      for (const key of keys)
        await (Array.isArray(key) ? page.keyboard.type(key[0]) : page.keyboard.press(key));
    },
    sees: (selector: string, text: string | RegExp) =>
      expect
        .poll(
          async () => (await page.locator(selector).allInnerTexts()).join("|").replace(/\s+/g, " "),
          PATIENTLY,
        )
        .toMatch(text),
  };
}
