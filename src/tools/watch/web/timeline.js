// The strip that shows the whole run. A bar's height is the depth of calls, its colour the thread, and red marks a throw.
import { byId } from "../../inspect/web/base.js";
import { shape } from "./drawing.js";
import { THREAD_COLOURS } from "./frames.js";

const TIMELINE = { bars: 1200, height: 100 };

/** @param {import("./replay.js").Run} run */
function drawTimeline(run) {
    const { steps, last } = run;
    const count = Math.min(last, TIMELINE.bars);
    const bars = Array.from({ length: count }, () => ({ depth: 0, thread: 0, threw: false }));
    for (let position = 1; position <= last; position++) {
        const { before = run.topAt(position).top, thread, thrown } = steps[position];
        const bar = bars[Math.floor(((position - 1) * count) / last)];
        bar.depth = Math.max(bar.depth, before?.depth ?? 0);
        bar.thread = (thread?.id ?? 1) - 1;
        bar.threw ||= Boolean(thrown);
    }
    const deepest = Math.max(3, ...bars.map(({ depth }) => depth));
    const outlines = Array(THREAD_COLOURS).fill("");
    let throws = "";
    bars.forEach(({ depth, thread, threw }, x) => {
        const height = 8 + (depth / deepest) * (TIMELINE.height - 20);
        const width = count <= 200 ? 0.88 : 1;
        outlines[thread % THREAD_COLOURS] += `M${x} ${TIMELINE.height}v${-height}h${width}v${height}z`;
        if (threw) throws += `M${x} ${TIMELINE.height}v${-height}h${Math.max(width, count / 400)}v${height}z`;
    });
    const paths = outlines.map((d, thread) => shape("path", { d, fill: `var(--thread-${thread})` })).join("") + shape("path", { d: throws, fill: "var(--bad)" });
    return shape("svg", { viewBox: `0 0 ${Math.max(1, count)} ${TIMELINE.height}`, preserveAspectRatio: "none", "aria-hidden": "true" }, paths);
}

/**
 * Anywhere on a bar is the position after its step.
 * @param {import("./replay.js").Run} run
 * @param {(position: number) => void} choose
 */
export function connectTimeline(run, choose) {
    const strip = byId("timeline");
    strip.insertAdjacentHTML("afterbegin", drawTimeline(run));
    strip.ariaValueMax = String(run.last);
    const chooseAt = (/** @type {PointerEvent} */ { clientX }) => {
        const { x, width } = strip.getBoundingClientRect();
        choose(Math.ceil(((clientX - x) / width) * run.last));
    };
    strip.addEventListener("pointerdown", (event) => {
        strip.setPointerCapture(event.pointerId);
        chooseAt(event);
    });
    strip.addEventListener("pointermove", (event) => strip.hasPointerCapture(event.pointerId) && chooseAt(event));
}

/**
 * @param {import("./replay.js").Run} run
 * @param {number} position
 */
export function markTimeline(run, position) {
    Object.assign(byId("timeline"), { ariaValueNow: String(position), ariaValueText: `step ${run.steps[position].number}` });
    byId("cursor").style.left = `${(100 * Math.max(0, position - 0.56)) / Math.max(1, run.last)}%`;
}
