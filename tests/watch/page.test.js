// The page, in Chromium. CHROMIUM names the browser.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { buildHostile } from "./hostile.js";
import { read, record, run, scratchFile, step } from "./support.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
const tab = await browser.newPage({ viewport: { width: 1280, height: 720 } });
after(() => browser.close());
tab.setDefaultTimeout(100_000);

const faults = [];
tab.on("pageerror", (error) => faults.push(error.message));
tab.on("console", (message) => faults.push(message.text()));
tab.on("dialog", () => faults.push("a dialog opened"));
tab.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));

// No test may cause an error, a message on the console or a request.
function pageTest(name, body) {
    test(name, async () => {
        await body();
        assert.deepEqual(faults.splice(0), []);
    });
}

async function open(path, fragment = "") {
    await tab.goto(pathToFileURL(path) + fragment);
    await tab.waitForSelector("#picture svg", { state: "attached" });
}

const stepNumber = async () => Number(await tab.inputValue("#number"));
const text = (selector) => tab.locator(selector).first().textContent();
const values = (kind) => tab.locator(`[data-place^="${kind}"] text`).allTextContents();

async function goTo(number) {
    await tab.fill("#number", String(number));
    await tab.locator("#number").blur();
}

pageTest("the fragment names the step, and the picture shows its values moving", async () => {
    await open(record("javap.html", "JavapTest"), "#step=6");
    assert.deepEqual(await values("stack"), ["2", "3"]);
    const moving = await tab.evaluate(() => (document.getElementById("forward").click(), document.getAnimations().length));
    assert.equal(moving, 3);
    assert.deepEqual(await values("stack"), ["5"]);
    assert.equal(await text("#sentence"), "Pop 2 and 3, and push 2 + 3.");
    assert.match(await text("#source .current"), /int c = a \+ b;/);
    assert.match(await text("#code .current"), /iadd/);
    await tab.waitForURL(/#step=7$/);
    assert.equal(await tab.locator("#pool .resolved").count(), 0);
    await tab.evaluate(() => (location.hash = "#step=11"));
    await tab.waitForSelector("#output span");
    assert.equal(await text("#output"), "5\n");
    assert.equal(await tab.locator("#pool .resolved").count(), 2);
});

pageTest("a frame with many locals keeps its operand stack in sight, and a class without names gets a hint", async () => {
    await open(record("crowd.html", "Crowd"), "#step=44");
    const panel = await tab.locator("#picture").boundingBox();
    const top = await tab.locator('[data-place^="stack"]').last().boundingBox();
    assert(top.y >= panel.y && top.y + top.height <= panel.y + panel.height);

    writeFileSync(scratchFile("nameless.jsonl"), read(record("named.jsonl", "Fact")).replace(/"variables":\[.*?\}\]/g, '"variables":[]'));
    step(["--step=nameless.jsonl"], "save nameless.html");
    await open(scratchFile("nameless.html"));
    assert.match(await text("#code .note"), /javac -g/);
});

pageTest("keys, clicks on code, the timeline and play all move", async () => {
    await open(record("fact.html", "Fact"));
    for (const [key, number] of [["ArrowRight", 1], ["PageDown", 2], ["ArrowDown", 28], ["ArrowLeft", 27], ["PageUp", 26], ["ArrowUp", 28], ["End", 30], ["ArrowRight", 30], ["Home", 0]]) {
        await tab.keyboard.press(key);
        assert.equal(await stepNumber(), number, key);
    }
    await tab.click('#source [data-line="4"]');
    assert.equal(await stepNumber(), 23);
    await tab.click("#slider");
    assert.equal(await stepNumber(), 15);
    await tab.selectOption("#speed", "very fast");
    await tab.click("#play");
    await tab.waitForSelector('#play[aria-pressed="false"]');
    assert.equal(await stepNumber(), 30);
});

pageTest("at every step the page and the stepper have the same stack", async () => {
    for (const program of ["Unwind", "Init", "Indy", "Wide", "Kinds"]) {
        await open(record(`${program}.html`, program));
        const spoken = await tab.evaluate(() =>
            Array.from({ length: Number(document.getElementById("slider").max) - 1 }, () => (document.getElementById("forward").click(), document.getElementById("spoken").textContent)));
        const drawn = step(["--step", program], ...spoken.map(() => "s"), "q").slice(1, -1);
        assert.deepEqual(spoken.map((each) => each.match(/the stack is (.*)\. Locals/)[1]), drawn.map((each) => each.match(/stack +(.*) {3}\d+ of/)[1]));
    }
});

pageTest("predict mode hides the result and marks the guess", async () => {
    await open(record("guess.html", "JavapTest"), "#step=5");
    await tab.keyboard.press("p");
    assert.match(await text("#question"), /iload_2/);
    for (const [guess, verdict] of [["[2, 3]", /^Right/], ["6", /it was \[5\]/], ["", /^Right/], ["PrintStream", /^Right.*3 of 4/]]) {
        await tab.keyboard.type(`${guess}\n`);
        assert.match(await text("#verdict"), verdict);
    }
});

pageTest("the picture is saved as an SVG that stands alone", async () => {
    await open(record("point.html", "Point"), "#step=13");
    const [download] = await Promise.all([tab.waitForEvent("download"), tab.click("#export")]);
    assert.equal(download.suggestedFilename(), "Point-step-13.svg");
    await download.saveAs(scratchFile("point.svg"));
    assert.doesNotMatch(read(scratchFile("point.svg")), /var\(/);
    await tab.goto(String(pathToFileURL(scratchFile("point.svg"))));
    assert.equal(await tab.locator(".arrow").count(), 3);
    assert.deepEqual(await values("object"), ["3", "4"]);
});

pageTest("100,000 steps take less than 10 MB, and any of them can be reached", async () => {
    const path = record("busy.html", "Busy", "10000");
    assert(statSync(path).size < 10e6);
    await open(path, "#step=99990");
    assert.equal(await text("#total"), "100,000");
    const late = await text("#spoken");
    await goTo(50);
    assert.notEqual(await text("#spoken"), late);
    await goTo(99990);
    assert.equal(await text("#spoken"), late);
});

pageTest("deep recursion, big arrays and long strings make a small picture, which fits a phone", async () => {
    const number = run(["--trace", "Large"]).stderr.match(/(\d+) +\d+ +iastore.*\[200\]/)[1];
    await open(record("large.html", "Large"), `#step=${number}`);
    assert.match(await text("#picture"), /and 2,993 more frames below/);
    assert.match(await text("#picture"), /and 99,9\d\d more/);
    assert.equal(await text('.fresh[data-place^="object"] text'), "100000");
    assert((await tab.locator("#picture *").count()) < 500);
    await tab.setViewportSize({ width: 360, height: 700 });
    assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth), 360);
    await tab.setViewportSize({ width: 1280, height: 720 });
});

pageTest("a page with no steps says why", async () => {
    await open(record("broken.html", "--only=Adder", "Broken"));
    assert.match(await text("#remarks .verify"), /needed: int/);
});

pageTest("strings, names and sources stay text", async () => {
    await open(record("hostile.html", ...buildHostile()), "#step=12");
    assert.equal(await tab.locator("img").count(), 0);
    assert.equal(await text("#source .text"), String.raw`public class Hostile { // </script><img src=x onerror=alert(1)> \u001b[31m`);
    assert.match(await text("#source"), /größe 日本語/);
    assert((await text("#output")).startsWith(String.raw`</script>"\\u001b[2J`));
    assert((await text("#code-note")).includes(String.raw`method\u001b"&\ud800`));
    const [download] = await Promise.all([tab.waitForEvent("download"), tab.click("#export")]);
    await download.saveAs(scratchFile("hostile.svg"));
    await tab.goto(String(pathToFileURL(scratchFile("hostile.svg"))));
    assert.equal(await tab.locator("parsererror, script").count(), 0);
});
