// The class file page.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lessons, run, scratchFile, subjects } from "../watch/support.js";
import { areaOf, isInside, openFile, pageTest, PHONE, press, tab, text, texts } from "./browser.js";

const tour = join(subjects, "Tour.class");

async function open(target, status = 0) {
    assert.equal(run(["--hex=class.html", target]).status, status);
    await openFile(scratchFile("class.html"), "", "#size:not(:empty)");
}

const selectedBytes = () => texts(".byte.selected");
const row = (name) => `::-p-xpath(//*[@id="tree"]//div[span="${name}"])`;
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

pageTest("an index leads to its entry, the keys go on from there, and Back returns", async () => {
    await open(tour);
    await tab.click(`${row("super_class")} a`);
    await selects(/#\d+\s+Class\s+java\/lang\/Object/);
    await press("ArrowDown");
    await selects(/tag\s+7/);
    await tab.evaluate(() => history.back());
    await selects(/super_class/);
    await find("goto");
    const pc = (await text("#detail .mono a")).split(" ")[1];
    await tab.click("#detail .mono a");
    await selects(new RegExp(`pc ${pc} `));
    await press("ArrowLeft");
    await selects(/code/);
});

pageTest("a search counts its matches, takes names and offsets as they are written, and says when it fails", async () => {
    await open("JavapTest");
    await find("java.lang.Object");
    assert.match(await text("#found"), /^1 of \d+$/);
    await press("Enter");
    assert.match(await text("#found"), /^2 of/);
    for (const offset of ["000006", "0x6", "6"]) {
        await find("magic");
        await find(offset);
        await selects(/major_version/);
    }
    await find("nowhere");
    assert.equal(await text("#found"), "Not found");
});

pageTest("on a phone, each field's own explanation is in sight", async () => {
    await open("JavapTest");
    for (const [field, words] of [["start_pc", /^The first instruction that belongs to the line/], ["exception_table_length", /^How many rows/], ["getstatic", /static field/]]) {
        await find(field);
        assert.match(await text("#explanation"), words);
        assert(isInside(await areaOf("#explanation"), await areaOf("#detail")));
        assert((await areaOf("#detail")).bottom <= (await tab.evaluate(() => innerHeight)));
    }
}, PHONE);

pageTest("the menu of classes marks the damaged, among them what the verifier rejects, and is searched by name", async () => {
    mkdirSync(scratchFile("mixed"));
    for (const name of ["Fact", "Point", "Wide"]) {
        const bytes = readFileSync(join(lessons, `${name}.class`));
        if (name === "Point") bytes[bytes.indexOf("b200", "hex") + 2] = 4;
        writeFileSync(scratchFile(`mixed/${name}.class`), bytes);
    }
    await open("mixed", 1);
    assert.match(await text("#fault"), /the verifier rejects Point.main/);
    await selects(/getstatic #4/);
    await tab.click("#choose");
    assert.deepEqual(await texts("#class-list button"), ["mixed/Point.class damaged", "mixed/Fact.class", "mixed/Wide.class"]);
    await tab.keyboard.type("wid\n");
    await tab.waitForFunction(() => document.getElementById("title").textContent === "Wide.class");
    await press("ArrowDown");
    await selects(/minor_version/);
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
