import { once } from "node:events";
import { execa } from "execa";
import type { Page } from "playwright-core";
import { range } from "../harness/support/lists.js";
import { packagePath } from "../harness/support/package.js";
import { multipliedClass } from "./multiplied-class.js";
import { launchChromium } from "./open-page.js";

const STUDENTS_VISITED = 30;
const ITEM_CHANGES = 10;
/** A marker reads between keys. Without a pause, one key's drawing would be charged to the next. */
const PAUSE_MS = 250;
const GIVE_UP_MS = 20_000;

export type PageTimes = Record<"next" | "report" | "save" | "item", number[]>;

/** Milliseconds from each key to the frame that shows its effect. Undefined if there is no Chromium. */
export async function timeMarkingPage(
  folder: string,
  size: number,
  jobs: number,
): Promise<PageTimes | undefined> {
  const browser = await launchChromium();
  if (!browser) return undefined;
  try {
    const { out, marking } = await multipliedClass(folder, size, jobs);
    const command = [packagePath("dist/grade.js"), "serve", "--no-open", "--out", out, "--marking", marking];
    // Killed outright, since a gentler end would first write the static reports of the whole class.
    const server = execa(process.execPath, command, { killSignal: "SIGKILL", reject: false });
    try {
      const failed = server.then(({ stderr }) => Promise.reject(new Error(stderr)));
      const [address] = await Promise.race([once(server.stdout, "data"), failed]);
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(String(address).trim());
      return await drive(page, Math.min(size - 1, STUDENTS_VISITED), size);
    } finally {
      server.kill();
    }
  } finally {
    await browser.close();
  }
}

async function drive(page: Page, visits: number, size: number): Promise<PageTimes> {
  const times: PageTimes = { next: [], report: [], save: [], item: [] };
  await page.waitForSelector(".students");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".pdf-page canvas");
  for (const index of range(visits)) {
    const screen = `[data-student="s${index + 1}"]`;
    // Word files and PDFs take turns.
    const drawn = `${screen} .report[aria-busy=false] .document ${index % 2 === 0 ? "div div" : "canvas"}`;
    const [next = 0, report = 0] = await timeKey(page, "n", [`${screen} .code`, drawn]);
    times.next.push(next);
    times.report.push(report);
    times.save.push(
      ...(await timeKey(page, "2", ['body:has(footer.saved) .item:nth-of-type(2) [aria-pressed="true"]'])),
    );
  }
  for (const index of range(ITEM_CHANGES)) {
    await page.locator(".item .edit").first().click();
    const button = await page.textContent("dialog .primary");
    if (!button?.includes(`${size} students`)) throw new Error(`Not everyone has the item: ${button}`);
    await page.fill("[name=points]", String(11 + index));
    // The answer that closes the dialog holds the new mark of every student.
    times.item.push(...(await timeKey(page, "Enter", ["body:not(:has(dialog)) footer.saved"])));
  }
  return times;
}

/** Timed inside the page, so that the driver's own delays do not count. */
async function timeKey(page: Page, key: string, selectors: string[]): Promise<number[]> {
  await page.waitForTimeout(PAUSE_MS);
  await page.evaluate(`{
    const pressed = new Promise((done) => addEventListener("keydown", (event) => done(event.timeStamp), { once: true, capture: true }));
    const shown = (selector) => new Promise(function look(done) {
      requestAnimationFrame(() => document.querySelector(selector) ? setTimeout(() => done(performance.now())) : look(done));
    });
    window.timed = pressed.then((start) => Promise.all(${JSON.stringify(selectors)}.map(async (each) => (await shown(each)) - start)));
    undefined;
  }`);
  await page.keyboard.press(key);
  return page.evaluate<number[]>(
    `Promise.race([window.timed, new Promise((_, fail) => setTimeout(fail, ${GIVE_UP_MS}, "${key} had no effect"))])`,
  );
}
