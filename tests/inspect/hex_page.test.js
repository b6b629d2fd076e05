// The hex page in Chromium. MINIJVM names the program, JAVA_HOME the JDK, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "minijvm-hex-"));
const tour = join(folder, "Tour.class");
execFileSync(join(process.env.JAVA_HOME, "bin/javac"), ["-g", "-d", folder, fileURLToPath(new URL("Tour.java", import.meta.url))],
    { stdio: "ignore", env: { ...process.env, LC_ALL: "C.UTF-8" } });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const errors = [];
after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
});

let pageCount = 0;
async function open(target, status = 0) {
    const file = join(folder, `${pageCount++}.html`);
    assert.equal(spawnSync(process.env.MINIJVM, [`--hex=${file}`, target]).status, status);
    const page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(pathToFileURL(file).href);
    return page;
}

const selectedBytes = (page) => page.locator(".byte.selected").allTextContents();
const selects = (page, text) => page.locator('[aria-selected="true"]', { hasText: text }).waitFor();

async function find(page, text) {
    await page.fill("#find", text);
    await page.press("#find", "Enter");
}

test("bytes select their field, and fields their bytes", async () => {
    const page = await open(tour);
    assert.deepEqual(await selectedBytes(page), ["ca", "fe", "ba", "be"]);
    await page.click('.byte[data-offset="7"]');
    await selects(page, "major_version");
    await page.click("#tree >> text=minor_version");
    assert.deepEqual(await selectedBytes(page), ["00", "00"]);
    await page.keyboard.press("ArrowUp");
    await selects(page, "magic");
});

test("an index leads to its entry, and Back returns", async () => {
    const page = await open(tour);
    await page.locator("#tree .row", { hasText: "super_class" }).locator("a").click();
    await selects(page, /#\d+\s+Class\s+java\/lang\/Object/);
    await page.goBack();
    await selects(page, "super_class");
});

test("a branch leads to its instruction", async () => {
    const page = await open(tour);
    await find(page, "goto");
    const link = page.locator("#detail .mono a");
    const pc = (await link.textContent()).split(" ")[1];
    await link.click();
    await selects(page, `pc ${pc} `);
});

test("strings from the file stay text", async () => {
    const page = await open(tour);
    await find(page, "onerror");
    await selects(page, "</script><img src=x onerror=alert(1)>\\u001b[31m");
    assert.equal(await page.locator("img").count(), 0);
});

test("a damaged file opens at its fault", async () => {
    const file = join(folder, "damaged.bin");
    writeFileSync(file, readFileSync(tour).fill(99, 10, 11));
    const page = await open(file, 1);
    assert.match(await page.textContent("#fault"), /offset 0xa \(10\): tag is 99/);
    assert.deepEqual(await selectedBytes(page), ["63"]);
    writeFileSync(file, "");
    assert.match(await (await open(file, 1)).textContent("#fault"), /ends too soon/);
});

test("a folder's classes share one page", async () => {
    const page = await open(folder);
    await page.selectOption("#classes", join(folder, "Tour$Box.class"));
    await page.locator("h1", { hasText: "Tour$Box.class" }).waitFor();
    await find(page, "components_count");
    await selects(page, /components_count\s+2/);
});

test("a huge class puts only what is in view into the document", async () => {
    const page = await open("sun.nio.cs.GB18030");
    await page.press("#tree", "End");
    await selects(page, "attributes[");
    assert.ok((await page.locator("*").count()) < 5000);
});
