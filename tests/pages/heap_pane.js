// The heap on the trace page: what is in view, panning and zooming, and long arrays.
import assert from "node:assert/strict";
import { record, scratchFile } from "../watch/support.js";
import { areaOf, drag, isInside, middleOf, pageTest, PHONE, press, PROJECTOR, tab, text, texts } from "./browser.js";
import { positionOf, runOf } from "./recorded.js";
import { open, stepName, values } from "./trace_page.js";

const forest = await runOf(record("forest.html", "Forest", "200"));
const links = forest.steps.filter(({ written, before }) => written && before.method.name === "insert");

for (const [name, viewport] of Object.entries({ projector: PROJECTOR, phone: PHONE })) {
    pageTest(`on a ${name}, the node that changes in a tree of 200 is in view, with an arrow from its frame`, async () => {
        await open(scratchFile("forest.html"));
        for (const { number, written } of [links[20], links[400], ...links.slice(-9, -6)]) {
            await tab.evaluate((number) => (location.hash = `#step=${number}`), number);
            await tab.waitForFunction((number) => document.getElementById("number").value === String(number), {}, number);
            assert(isInside(await areaOf(`[data-object="${written.object.id}"]`), await areaOf("#heap")), `step ${number}`);
        }
        assert(await tab.$("#pointers .arrow"));
        assert.equal(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
        await tab.click("#fit");
        assert(isInside(await areaOf("#objects"), await areaOf("#heap")));
        assert((await texts("[data-object]")).length > 195);
    }, viewport);
}

pageTest("the heap is panned by dragging and zoomed by the wheel, the buttons and the keys, and stays so for the next step", async () => {
    await open(record("train.html", "Train", "6"), "#step=150");
    const car = '[data-object="3"]';
    const [start, middle] = [await areaOf(car), middleOf(await areaOf("#heap"))];
    await drag(middle, { x: middle.x + 30, y: middle.y + 60 });
    const panned = await areaOf(car);
    assert(Math.abs(panned.x - start.x - 30) < 2 && Math.abs(panned.y - start.y - 60) < 2);
    await tab.click("#further");
    await press("-");
    const far = await areaOf(car);
    assert(far.width < 0.7 * start.width);
    await press("ArrowRight");
    assert.equal(await stepName(), "151");
    assert(Math.abs((await areaOf(car)).x - far.x) < 2);
    await tab.mouse.move(Math.round(middle.x), Math.round(middle.y));
    await tab.mouse.wheel({ deltaY: -200 });
    await tab.waitForFunction((car, width) => document.querySelector(car).getBoundingClientRect().width > 1.2 * width, {}, car, far.width);
});

pageTest("deep recursion makes a small picture that grows when asked, and the element that is written is in view", async () => {
    const path = record("large.html", "Large");
    const large = await runOf(path);
    await open(path, `#step=${large.steps[positionOf(large, "iastore")].number}`);
    assert.equal(await text("#heap .fresh"), "100000");
    assert(isInside(await areaOf("#heap .fresh"), await areaOf("#heap")));
    assert.match(await text('#frames [data-action="more"]'), /and 2,990 more frames below/);
    await tab.$eval("#frames", (pane) => (pane.scrollTop = pane.scrollHeight));
    const { x, y } = middleOf(await areaOf('#frames [data-action="more"]'));
    await tab.mouse.click(Math.round(x), Math.round(y));
    assert.equal((await texts("[data-depth]")).length, 24);
}, PHONE);

pageTest("every element of an array can be reached, and collections show their members", async () => {
    const path = record("shelves.html", "Shelves");
    const shelves = await runOf(path);
    await open(path, `#step=${shelves.steps[positionOf(shelves, "iaload")].number}`);
    assert.equal(await tab.$eval("#heap .read", (cell) => cell.dataset.place), "object 2 3");
    await tab.click('[data-action^="page"]');
    assert.equal(await text('[data-action^="index"]'), "50\u201399 of 1000");
    tab.once("dialog", (dialog) => dialog.accept("777"));
    await tab.click('[data-action^="index"]');
    assert.deepEqual((await values("object 2")).slice(26, 29), ["0", "5", "0"]);
    assert.deepEqual((await values("object")).slice(50), ["5", "6", '"one"', "1"]);
});
