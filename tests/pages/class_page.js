// The class file page.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratchFile, subjects } from "../watch/support.js";
import { openFile, pageTest, press, tab, text, texts } from "./browser.js";

const tour = join(subjects, "Tour.class");

async function open(target, status = 0) {
    assert.equal(run(["--hex=class.html", target]).status, status);
    await openFile(scratchFile("class.html"), "", "#size:not(:empty)");
}

const selectedBytes = () => texts(".byte.selected");
const row = (words) => `#tree .row::-p-text(${words})`;
const selects = (pattern) => tab.waitForFunction((source) => new RegExp(source).test(document.querySelector('#tree [aria-selected="true"]')?.textContent), {}, pattern.source);

async function find(words) {
    await tab.$eval("#find", (box) => (box.focus(), box.select()));
    await tab.keyboard.type(`${words}\n`);
}

pageTest("bytes select their field, and fields their bytes", async () => {
    await open(tour);
    assert.deepEqual(await selectedBytes(), ["ca", "fe", "ba", "be"]);
    await tab.click('.byte[data-offset="7"]');
    await selects(/major_version/);
    await tab.click(row("minor_version"));
    assert.deepEqual(await selectedBytes(), ["00", "00"]);
    await press("ArrowUp");
    await selects(/magic/);
});

pageTest("strings from the file stay text", async () => {
    await open(tour);
    await find("onerror");
    await selects(/<\/script><img src=x onerror=alert\(1\)>\\u001b\[31m/);
    assert.equal(await tab.$("img"), null);
});

pageTest("a damaged file opens at its fault", async () => {
    writeFileSync(scratchFile("damaged.bin"), readFileSync(tour).fill(99, 10, 11));
    await open("damaged.bin", 1);
    assert.match(await text("#fault"), /offset 0xa \(10\): tag is 99/);
    assert.deepEqual(await selectedBytes(), ["63"]);
    writeFileSync(scratchFile("damaged.bin"), "");
    await open("damaged.bin", 1);
    assert.match(await text("#fault"), /ends too soon/);
});

pageTest("a huge class puts only what is in view into the document", async () => {
    await open("sun.nio.cs.GB18030");
    await tab.focus("#tree");
    await press("End");
    await selects(/attributes\[/);
    assert((await texts("body *")).length < 5000);
});
