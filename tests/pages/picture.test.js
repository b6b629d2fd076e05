// Where the picture puts objects, and what it has of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Picture } from "../../src/tools/watch/web/picture.js";
import { Plan } from "../../src/tools/watch/web/plan.js";
import { stackText } from "../../src/tools/watch/web/values.js";
import { read, record, root, run, scratchFile, step } from "../watch/support.js";
import { positionOf, recordRun, runOf } from "./recorded.js";

function painter(run) {
    const view = { run, plan: new Plan(run), lines: false, more: 1, pages: new Map() };
    return (position) => new Picture({ ...view, position, thread: run.topAt(position).thread }, 300);
}

const nodesOf = (picture) => [...picture.heap.spots.values()].filter(({ isNode }) => isNode);

function assertApart(picture) {
    const spots = [...picture.heap.spots.values()];
    for (const [i, a] of spots.entries())
        for (const b of spots.slice(i + 1)) assert(a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y, `${a.object.value} covers ${b.object.value}`);
}

function assertTree(run, picture) {
    for (const parent of nodesOf(picture)) {
        for (const { slot, target } of run.heap.linksAt(parent.object, picture.scene.position)) {
            const child = picture.heap.spots.get(target);
            assert(child.y > parent.y + parent.height, `${target.value} is below its parent`);
            assert.equal(child.x < parent.x ? "left" : "right", parent.object.names[slot]);
        }
    }
    assertApart(picture);
}

// How often any node is elsewhere than a stride before.
function countMoves(paint, end, stride) {
    const places = new Map();
    let moves = 0;
    for (let position = 0; position < end; position += stride) {
        const nodes = nodesOf(paint(position));
        moves += nodes.some(({ object, x, y }) => (places.get(object) ?? `${x} ${y}`) !== `${x} ${y}`);
        for (const { object, x, y } of nodes) places.set(object, `${x} ${y}`);
    }
    return moves;
}

test("a tree looks like one while it grows to 200 nodes, and again after a rotation", async () => {
    const run = await recordRun("Forest", "200");
    const paint = painter(run);
    const rotation = run.steps.findIndex(({ before }) => before?.method.name === "rotateRight");
    for (const position of [500, 3000, 9000, rotation, run.last - 1]) assertTree(run, paint(position));
    assert.equal(nodesOf(paint(rotation)).length, 200);
    assert.equal(countMoves(paint, rotation, 97), 3, "at 40, 80 and 160 links");
});

test("the nodes of a small tree never move while it grows", async () => {
    const run = await recordRun("Forest", "30");
    assert.equal(countMoves(painter(run), run.steps.findIndex(({ before }) => before?.method.name === "rotateRight"), 1), 0);
});

test("a list reads like text, to its tail, and stays so while it is reversed", async () => {
    const run = await recordRun("Train", "12");
    const paint = painter(run);
    const picture = paint(run.last - 1);
    const inReadingOrder = nodesOf(picture).sort((a, b) => a.y - b.y || a.x - b.x).map(({ object }) => object.cellAt(0, run.last));
    assert.deepEqual(inReadingOrder, Array.from({ length: 12 }, (_, i) => `I:${i}`));
    assertApart(picture);
    assert.equal(countMoves(paint, positionOf(run, "getstatic"), 1), 0);
});

test("the objects of frames that are too deep to be drawn are still there", async () => {
    const run = await recordRun("Large");
    const deepest = run.steps.findLastIndex(({ before }) => before?.depth > 2000);
    assert([...painter(run)(deepest).heap.spots.keys()].some(({ value }) => value.startsWith("A:String[0]")));
});

test("after every step the page and the stepper have the same stack", async () => {
    for (const program of ["Unwind", "Init", "Indy", "Wide", "Kinds"]) {
        const run = await recordRun(program);
        const stops = run.steps.flatMap(({ number }, position) => (run.steps[position + 1]?.before && position > 0 ? [{ number, position }] : []));
        const steady = stops.filter(({ position }) => run.steps[position].part === 0);
        const drawn = step(["--step", program], ...steady.map(({ number }) => `g ${number}`), "q").slice(1, -1);
        assert.deepEqual(steady.map(({ position }) => stackText(run.topAt(position).top.stack)), drawn.map((each) => each.match(/stack +(.*) {3}\d+ of/)[1]));
    }
});

test("every position of a trace of version 1 can be drawn, in both views", async () => {
    step([`--step=${root}/tests/watch/version-1.jsonl`], "save old.html");
    const run = await runOf(scratchFile("old.html"));
    const plan = new Plan(run);
    assert(run.last > 10);
    for (let position = 0; position <= run.last; position++) {
        for (const lines of [false, true]) {
            const { frames, heap } = new Picture({ run, plan, position, thread: run.topAt(position).thread, lines, more: 1, pages: new Map() }, 300);
            assert.doesNotMatch(frames.markup + heap.draw(false), /undefined|="[^"]*NaN/);
        }
    }
});

test("--trace=FILE.svg draws the last recorded step, or names the package that it needs", () => {
    const texts = (path) => [...read(path).matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text).join(" ");
    assert.match(texts(record("point.svg", "--steps=1..13", "Point")), /Point.main.* Point#2 x 3 y 4/);
    assert.match(texts(record("javap.svg", "--detail=lines", "JavapTest")), /args String\[0\]#1 a 2 b 3 c 5/);
    const home = run(["--version"]).stdout.match(/Class library: (.*)/)[1];
    const { status, stderr } = run([`--java-home=${home}`, "--trace=none.svg", "Point"], "", { PATH: scratchFile("nothing") });
    assert.equal(status, 1);
    assert.match(stderr, /install the package nodejs/);
});
