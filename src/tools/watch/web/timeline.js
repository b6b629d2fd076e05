// The strip behind the slider. A bar's height is the depth of calls, its colour the thread, and red marks a throw.
import { shape } from "./drawing.js";

const TIMELINE = { bars: 1200, height: 100, colours: 5 };

/** @param {import("./replay.js").Run} run */
export function drawTimeline({ steps, last }) {
    const count = Math.min(last, TIMELINE.bars);
    const bars = Array.from({ length: count }, () => ({ depth: 0, thread: 0, threw: false }));
    for (let position = 1; position <= last; position++) {
        const { entered, before = entered, thread, remarks } = steps[position];
        const bar = bars[Math.floor(((position - 1) * count) / last)];
        bar.depth = Math.max(bar.depth, before?.depth ?? 0);
        bar.thread = (thread?.id ?? 1) - 1;
        bar.threw ||= remarks?.some(({ kind }) => kind === "throw") ?? false;
    }
    const deepest = Math.max(3, ...bars.map(({ depth }) => depth));
    const outlines = Array(TIMELINE.colours).fill("");
    let throws = "";
    bars.forEach(({ depth, thread, threw }, x) => {
        const height = 8 + (depth / deepest) * (TIMELINE.height - 20);
        const width = count <= 200 ? 0.88 : 1;
        outlines[thread % TIMELINE.colours] += `M${x} ${TIMELINE.height}v${-height}h${width}v${height}z`;
        if (threw) throws += `M${x} 0h${Math.max(width, count / 400)}v${TIMELINE.height}H${x}z`;
    });
    return shape("svg", { viewBox: `0 0 ${Math.max(1, count)} ${TIMELINE.height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
        ...outlines.map((d, thread) => shape("path", { d, class: `depth thread-${thread}` })), shape("path", { d: throws, class: "thrown" }));
}
