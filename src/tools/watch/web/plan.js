// Keeps objects still from step to step. A layout of each step by itself would shift a whole tree for every new leaf.
// But the run is known to its end, so it is cut into epochs in which links are only added, and each epoch is laid out
// once, as it will end: a node appears in the place that was kept for it. An epoch ends when the program has finished
// rearranging links, as in a rotation, or when there are twice as many as at its start.
import { extentOf } from "./drawing.js";
import { GAP, layOut } from "./layout.js";
import { countUpTo } from "./objects.js";
import { variablesOf } from "./values.js";

/**
 * @typedef {import("./replay.js").Run} Run
 * @typedef {import("./objects.js").HeapObject} HeapObject
 * @typedef {import("./layout.js").Spot} Spot
 */

const EPOCH = { fewestLinks: 40, mostLinks: 250, quietSteps: 80, samples: 12 };
const SPARE_HEIGHT = 50; // for a short-lived object, so that the camera need not move for it
export const MOST_OBJECTS = 500;

/**
 * The objects that the frames, the static fields and the step lead to, the nearest first.
 * @param {Run} run
 * @param {number} position
 * @param {{most: number, lines?: boolean, stacks?: boolean}} limits with `lines`, only what the source can name, or is computing
 */
export function reachedAt(run, position, { most, lines = false, stacks = true }) {
    const { heap } = run;
    /** @type {Set<HeapObject>} */
    const reached = new Set();
    const add = (/** @type {HeapObject | undefined} */ object) => object && reached.size <= most && reached.add(object);
    add(run.cellTouchedAt(position)?.object);
    add(heap.objectOf(run.steps[position].thrown));
    for (const thread of new Set([run.topAt(position).thread, ...run.threads.values()])) {
        for (let frame = thread?.frames.at(position); frame && reached.size <= most; frame = frame.caller) {
            for (const value of lines ? variablesOf(frame).map(({ value }) => value) : frame.locals) add(heap.objectOf(value));
            for (const object of stacks ? frame.stack.map((value) => heap.objectOf(value)) : []) if (!lines || object?.cells.size) add(object);
        }
    }
    for (const statics of heap.classes) if (statics.names && statics.toldAt <= position) add(statics);
    // The loop also visits what it adds, which makes it a search by breadth.
    for (const object of reached) if (reached.size <= most) for (const { target } of heap.linksAt(object, position)) add(target);
    return reached;
}

/**
 * Whether a structure changes its shape when a cell's link to `lost` is replaced. It does not when a field such as
 * `tail` moves along its nodes, or when a new node is put in front of another.
 * @param {import("./objects.js").Heap} heap
 * @param {number} position
 * @param {HeapObject} holder
 * @param {HeapObject} lost
 * @param {HeapObject | undefined} target
 */
function cutsOff(heap, position, holder, lost, target) {
    if (holder.names && holder.className !== lost.className) return false;
    return !(target && target.id > lost.id && heap.linksAt(target, position).some((link) => link.target === lost));
}

export class Plan {
    /** The position at which each epoch starts. */
    #starts = [0];
    /** @type {number[]} for each, the last position before its links are rearranged */
    #models = [];
    /** @type {{epoch: number, spots: Map<HeapObject, Spot>}} */
    #latest = { epoch: -1, spots: new Map() };

    /** @param {Run} run */
    constructor(run) {
        this.run = run;
        const { heap } = run;
        const linked = new Set();
        let [linkedBefore, firstCut, lastChange] = [0, -1, 0];
        const endEpoch = (/** @type {number} */ model, /** @type {number} */ next) => {
            this.#models.push(model);
            this.#starts.push(next);
            [linkedBefore, firstCut] = [linked.size, -1];
        };
        for (const { position, holder, old, value } of heap.relinks) {
            const [lost, target] = [heap.linkOf(old), heap.linkOf(value)];
            if (!lost && !target) continue;
            const isNew = Boolean(target) && !linked.has(target);
            const isCrowded = linked.size - linkedBefore >= Math.max(EPOCH.fewestLinks, Math.min(linkedBefore, EPOCH.mostLinks));
            if (position > lastChange) {
                if (firstCut >= 0 && (isNew || position - lastChange > EPOCH.quietSteps)) endEpoch(firstCut - 1, lastChange + 1);
                else if (isNew && isCrowded) endEpoch(position - 1, lastChange + 1);
            }
            if (firstCut < 0 && lost && cutsOff(heap, position, holder, lost, target)) firstCut = position;
            linked.add(target);
            lastChange = position;
        }
        if (firstCut >= 0 && lastChange < run.last) endEpoch(firstCut - 1, lastChange + 1);
        this.#models.push(firstCut >= 0 ? firstCut - 1 : run.last);
    }

    /**
     * Places are kept for what variables lead to at a few of the epoch's positions, and for all that this will link to.
     * @param {number} epoch
     */
    #layOutEpoch(epoch) {
        const { run } = this;
        const [start, end, model] = [this.#starts[epoch], this.#starts[epoch + 1] ?? run.last + 1, Math.max(0, this.#models[epoch])];
        const samples = Array.from({ length: EPOCH.samples }, (_, i) => start + Math.floor((i * (end - start)) / EPOCH.samples));
        const members = new Set([...new Set([...samples, model, end - 1])].flatMap((position) => [...reachedAt(run, position, { most: MOST_OBJECTS, stacks: false })]));
        const most = members.size + MOST_OBJECTS;
        for (const object of members) if (members.size < most) for (const { target } of run.heap.linksAt(object, model)) members.add(target);
        return layOut(run.heap, members, model, 0);
    }

    /**
     * Where the objects are, and the extent of the places that are kept. Short-lived objects have none, and go below.
     * @param {number} position
     * @param {HeapObject[]} objects
     */
    place(position, objects) {
        const epoch = countUpTo(this.#starts, position) - 1;
        if (epoch !== this.#latest.epoch) this.#latest = { epoch, spots: this.#layOutEpoch(epoch) };
        const kept = this.#latest.spots;
        const extent = extentOf(kept.values());
        const others = layOut(this.run.heap, new Set(objects.filter((object) => !kept.has(object))), position, extent.height + GAP.down);
        extent.height += GAP.down + SPARE_HEIGHT;
        return { extent, spots: new Map(objects.map((object) => [object, /** @type {Spot} */ (kept.get(object) ?? others.get(object))])) };
    }
}
