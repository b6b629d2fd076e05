// Where each way of moving through a run leads. With `lines`, a move stops only where a source line has just ended.
import { instructionOf } from "./values.js";

/**
 * @typedef {import("./replay.js").Run} Run
 * @typedef {import("./replay.js").Frame} Frame
 */

/**
 * Whether the frame's next instruction begins a line, or goes round one again.
 * @param {Frame} frame
 */
function beginsLine({ method, index, ran }) {
    const { line } = method.code[index];
    return index <= ran || line === undefined || line !== method.code[ran]?.line;
}

/**
 * @param {Run} run
 * @param {number} position
 */
function endsLine(run, position) {
    const { before, thrown } = run.steps[position];
    const { top } = run.topAt(position);
    return position === run.last || !before || Boolean(thrown) || top?.id !== before.id || (!top.calling && beginsLine(top));
}

/**
 * The first stop from `position` on, or back if `direction` is -1.
 * @param {Run} run
 * @param {number} position may be outside the run
 * @param {boolean} lines
 * @param {number} [direction]
 */
export function stopFrom(run, position, lines, direction = 1) {
    let stop = Math.max(0, Math.min(run.last, position));
    while (lines && !endsLine(run, stop)) stop += direction;
    return stop;
}

/** @param {{run: Run, position: number, lines: boolean}} view */
export function previousStop({ run, position, lines }) {
    return stopFrom(run, position - 1, lines, -1);
}

/**
 * Runs on until the frame `top` has made one move (`out` false), or is gone (`out` true). Calls are passed over.
 * @param {Run} run
 * @param {number} position
 * @param {{top?: Frame, thread?: import("./replay.js").Thread}} subject
 * @param {{out: boolean, lines: boolean}} how
 */
export function stopBelow(run, position, { top, thread }, { out, lines }) {
    if (!top || !thread) return stopFrom(run, position + 1, lines);
    for (let stop = position + 1; stop < run.last; stop++) {
        if (run.steps[stop].thread !== thread) continue;
        const frame = thread.frames.at(stop);
        if (!frame || frame.depth < top.depth) return stop;
        if (out || frame.depth > top.depth) continue;
        if (run.steps[stop].thrown || frame.id !== top.id || (!frame.calling && (!lines || beginsLine(frame)))) return stop;
    }
    return run.last;
}

/**
 * The next time that an instruction runs, or that a line begins to, starting over at the end.
 * @param {Run} run
 * @param {number} position
 * @param {import("./replay.js").Method} method the one that is shown
 * @param {{line: number, pc?: number}} code
 * @returns {number | undefined} undefined if it never runs
 */
export function nextRunOf(run, position, method, { line, pc }) {
    for (let ahead = 0; ahead < run.last; ahead++) {
        const stop = ((position + ahead) % run.last) + 1;
        const { before } = run.steps[stop];
        if (!before) continue;
        const ran = instructionOf(before);
        const isLine = ran.line === line && before.method.owner.file === method.owner.file && beginsLine(before);
        if (pc === undefined ? isLine : ran.pc === pc && before.method === method) return stop;
    }
    return undefined;
}

/**
 * "51" is the position after step 51, and "51.2" the second of those between it and step 52.
 * @param {Run} run
 * @param {number} position
 */
export function positionName(run, position) {
    const { number, part } = run.steps[position];
    return part > 0 ? `${number}.${part}` : String(number);
}

/**
 * The position with this name, or else the nearest.
 * @param {Run} run
 * @param {string} name
 */
export function positionNamed(run, name) {
    const [number = 0, part = 0] = name.replace(/[,\s]/g, "").match(/-?\d+/g)?.map(Number) ?? [];
    const position = run.steps.findLastIndex((step) => step.number < number || (step.number === number && step.part <= part));
    return Math.max(0, position);
}
