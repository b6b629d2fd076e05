// The trace page's controls, used with the mouse and the keys in turn.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { buildHostile } from "../watch/hostile.js";
import { read, record, scratchFile, step } from "../watch/support.js";
import { areaOf, drag, isInside, middleOf, openFile, pageTest, press, savedBy, tab, text, texts } from "./browser.js";
import { positionOf, runOf } from "./recorded.js";

export const open = (path, fragment = "") => openFile(path, fragment, "#frames-drawing g");
export const values = (kind) => texts(`:is(#frames, #heap) [data-place^="${kind}"] text`);
export const stepName = () => tab.$eval("#number", (box) => box.value);

async function assertMoves(moves) {
    for (const [move, name] of moves) {
        await (move.startsWith("#") ? tab.click(move) : press(move));
        assert.equal(await stepName(), String(name), move);
    }
}

// The texts of an SVG file, which must be well formed and need no style sheet.
function textsOfSvg(svg) {
    assert.doesNotMatch(svg, /var\(|<script/);
    return tab.evaluate((svg) => {
        const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
        if (parsed.querySelector("parsererror")) throw new Error(parsed.querySelector("parsererror").textContent);
        return [...parsed.querySelectorAll("text")].map((each) => each.textContent);
    }, svg);
}

pageTest("the address names the step, and the picture shows its values moving", async () => {
    await open(record("javap.html", "JavapTest"), "#step=6");
    assert.deepEqual(await values("stack"), ["2", "3"]);
    assert.equal(await tab.evaluate(() => (document.getElementById("forward").click(), document.getAnimations().length)), 3);
    assert.deepEqual(await values("stack"), ["5"]);
    assert.equal(await text("#sentence"), "Pop 2 and 3, and push 2 + 3.");
    assert.match(await text("#source .current"), /int c = a \+ b;/);
    assert.match(await text("#code .current"), /iadd/);
    await tab.waitForFunction(() => location.hash === "#step=7");
    assert.equal(await text("#pool .resolved"), undefined);
    await tab.evaluate(() => (location.hash = "#step=11"));
    await tab.waitForSelector("#output span");
    assert.equal(await text("#output"), "5\n");
    assert.equal((await texts("#pool .resolved")).length, 2);
});

pageTest("a new address is followed even if the page writes its last step there before it hears of the change", async () => {
    await open(scratchFile("javap.html"));
    await tab.evaluate(() => new Promise((resolve) => {
        const [timers, { setTimeout }] = [[], window];
        window.setTimeout = (action) => timers.push(action);
        document.getElementById("forward").click();
        window.setTimeout = setTimeout;
        addEventListener("hashchange", resolve);
        location.hash = "#step=9";
        for (const action of timers) action();
    }).then(() => undefined));
    assert.equal(await stepName(), "9");
    await tab.waitForFunction(() => location.hash === "#step=9");
});

pageTest("the address of an entered initialiser opens that picture", async () => {
    const path = record("init.html", "Init");
    await open(path);
    while (!(await text("#sentence")).startsWith("Enter")) await press("ArrowRight");
    const [sentence, name] = [await text("#sentence"), await stepName()];
    await tab.waitForFunction((name) => location.hash === `#step=${name}`, {}, name);
    await open(path, `#step=${name}`);
    assert.equal(await text("#sentence"), sentence);
});

pageTest("the keys mean the same after any click", async () => {
    await open(record("fact.html", "Fact"));
    await assertMoves([["ArrowRight", 1], ["PageDown", 2], ["#output", 2], ["ArrowDown", 28], ["#back", 27], ["PageUp", 26], ["#frames", 26], ["ArrowUp", 28], ["End", 30], ["ArrowRight", 30], ["Home", 0]]);
    await assertMoves([["#number", 0], ["ArrowRight", 1], ["ArrowDown", 2], ["#number", 2]]);
    await tab.keyboard.type("14\n");
    await assertMoves([["ArrowLeft", 13], ["#back", 12]]);
    await press(" ");
    assert.equal(await text("#play"), "Pause");
    await press(" ");
    assert.equal(await text("#play"), "Play");
    assert(Number(await stepName()) > 12);
    await tab.select("#speed", "30");
    await tab.click("#play");
    await tab.waitForFunction(() => document.getElementById("play").textContent === "Play");
    assert.equal(await stepName(), "30");
});

pageTest("both halves of a timeline's bar are its step; a click on a line pauses at its next run, or says that there is none", async () => {
    await open(scratchFile("fact.html"));
    const { x, y, width } = await areaOf("#timeline");
    for (const bar of [14.15, 14.8]) {
        await tab.mouse.click(Math.round(x + (bar * width) / 30), Math.round(y + 10));
        assert.equal(await stepName(), "15");
    }
    const line = (number) => `#source [data-line="${number}"]`;
    await assertMoves([["Home", 0], [line(3), 4], [line(3), 12], [line(3), 20], [line(3), 4], [" ", 5], [line(4), 23], [line(7), 23]]);
    assert.equal(await text("#play"), "Play");
    assert.match(await text(".notice"), /Line 7 does not run/);
});

pageTest("the view of lines steps by line, names the variables, and folds the bytecode away", async () => {
    await open(scratchFile("javap.html"));
    await assertMoves([["L", 0], ["ArrowRight", 2], ["#forward", 4], ["ArrowRight", 8], ["ArrowLeft", 4], ["ArrowDown", 8]]);
    assert.equal(await text("#headline"), "line 5 int c = a + b;");
    assert.deepEqual(await values("local"), ["String[0]#1", "2", "3", "5"]);
    assert.deepEqual(await texts("#frames .fresh"), ["5"]);
    assert.equal((await areaOf("#code")).width, 0);
    await tab.waitForFunction(() => location.hash === "#step=8&lines");
    await assertMoves([["#bytecodes", 8], ["ArrowLeft", 7]]);
    await open(scratchFile("fact.html"), "#step=3&lines");
    await assertMoves([["ArrowDown", 6], ["ArrowDown", 28], ["ArrowUp", 30]]);
});

pageTest("Over and Out keep to the thread that is outlined", async () => {
    const path = record("race.html", "--quantum=2", "Race");
    const { steps } = await runOf(path);
    const last = steps.findIndex((each, i) => each.thread?.id > 1 && each.before && steps[i + 1].thread.id > 1 && steps[i + 1].thread !== each.thread);
    const later = steps.filter(({ thread }, i) => i > last && thread === steps[last].thread);
    await open(path, `#step=${steps[last].number}`);
    await assertMoves([["ArrowDown", later[0].number], ["ArrowUp", later.at(-1).number]]);
});

pageTest("an exception discards one frame at a time, and the entry that catches it is marked", async () => {
    const path = record("fall.html", "Fall");
    const run = await runOf(path);
    await open(path, `#step=${run.steps[positionOf(run, "iaload")].number}`);
    assert(await tab.$eval("#story > div", (story) => story.scrollHeight <= story.clientHeight));
    for (let depth = 8; depth > 0; depth--) {
        assert.equal((await texts("[data-depth]")).length, depth);
        await press("ArrowRight");
    }
    assert.match(await text("#sentence"), /catches/);
    assert.match(await text("#code .matched"), /IndexOutOfBoundsException/);
    assert(isInside(await areaOf("#code .matched"), await areaOf("#code")));
});

pageTest("predict mode takes answers from the keys and the button alike, and lets the keys move", async () => {
    await open(scratchFile("javap.html"), "#step=5");
    await press("P");
    assert.match(await text("#question"), /iload_2/);
    for (const [guess, verdict] of [["[2, 3]", /^Right/], ["5L", /it was \[5\]\. 5L is a long/], ["", /^Right/], ["PrintStream", /^Right.*3 of 4/]]) {
        await tab.keyboard.type(guess);
        await (guess === "[2, 3]" ? tab.click("#check") : press("Enter"));
        assert.match(await text("#verdict"), verdict);
    }
    await assertMoves([["ArrowLeft", 8], ["Home", 0], ["1", 0], ["ArrowLeft", 0], ["Escape", 0], ["ArrowRight", 1]]);
    assert.equal((await areaOf("#guessing")).width, 0);
});

pageTest("a splitter shares out the room, and the picture follows", async () => {
    await open(scratchFile("fact.html"), "#step=20");
    const [source, slot, handle] = [await areaOf("#source"), await areaOf("#frames .running"), middleOf(await areaOf("#main-splitter"))];
    await drag(handle, { x: handle.x - 200, y: handle.y });
    assert(Math.abs((await areaOf("#source")).width - source.width + 200) < 5);
    await tab.waitForFunction((width) => document.querySelector("#frames .running").getBBox().width > width + 50, {}, slot.width);
    await assertMoves([["ArrowRight", 21]]);
});

pageTest("a frame with many locals keeps its operand stack in sight, and a class without names gets a hint", async () => {
    await open(record("crowd.html", "Crowd"), "#step=44");
    assert(isInside(await areaOf("#frames .fresh"), await areaOf("#frames")));
    writeFileSync(scratchFile("nameless.jsonl"), read(record("named.jsonl", "Fact")).replace(/"variables":\[.*?\}\]/g, '"variables":[]'));
    step(["--step=nameless.jsonl"], "save nameless.html");
    await open(scratchFile("nameless.html"));
    assert.match(await text("#code .note"), /javac -g/);
});

pageTest("the picture is saved as an SVG that stands alone, whatever its characters", async () => {
    await open(record("point.html", "Point"), "#step=13");
    const { name, contents } = await savedBy("#export");
    assert.equal(name, "Point-step-13.svg");
    assert.match((await textsOfSvg(contents)).join(" "), /Point#2 x 3 y 4/);
    await open(scratchFile("fall.html"), "#step=2");
    assert((await textsOfSvg((await savedBy("#export")).contents)).some((each) => each.includes("\\uffff")));
});

pageTest("100,000 steps take less than 10 MB, and any of them can be reached", async () => {
    const path = record("busy.html", "Busy", "10000");
    assert(statSync(path).size < 10e6);
    await open(path, "#step=99990");
    assert.equal(await text("#total"), "100,000");
    const late = await text("#spoken");
    for (const [name, isLate] of [["50", false], ["99,990", true]]) {
        await tab.click("#number");
        await tab.keyboard.type(`${name}\n`);
        assert.equal((await text("#spoken")) === late, isLate);
    }
});

pageTest("a page with no steps says why", async () => {
    await open(record("broken.html", "--only=Adder", "Broken"));
    assert.match(await text("#remarks .verify"), /needed: int/);
});

pageTest("strings, names and sources stay text", async () => {
    await open(record("hostile.html", ...buildHostile()), "#step=12");
    assert.equal(await tab.$("img"), null);
    assert.equal(await text("#source .text"), String.raw`public class Hostile { // </script><img src=x onerror=alert(1)> \u001b[31m`);
    assert.match(await text("#source"), /größe 日本語/);
    assert((await text("#output")).startsWith(String.raw`</script>"\\u001b[2J`));
    assert((await text("#code-note")).includes(String.raw`method\u001b"&\ud800`));
    assert((await textsOfSvg((await savedBy("#export")).contents)).some((each) => each.includes("</script>")));
});
