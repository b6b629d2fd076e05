// The picture of one position: the frames, the heap, and the pointers from one to the other. It needs no document.
import { arrow, box, label, layer, LOOK, overlaps, shape } from "./drawing.js";
import { FORM } from "./forms.js";
import { FramesPicture } from "./frames.js";
import { HeapPicture } from "./heap.js";
import { previousStop } from "./moves.js";

/**
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {import("./drawing.js").Point} Point
 * @typedef {{area: Area, value: string, text: string, fresh: boolean, inHeap?: boolean}} Place  a slot or a cell, and what it shows
 */

/**
 * @typedef {object} View  How a position is looked at.
 * @property {import("./replay.js").Run} run
 * @property {import("./plan.js").Plan} plan
 * @property {number} position
 * @property {import("./replay.js").Thread | undefined} thread whose newest frame is outlined
 * @property {boolean} lines whether to show the source's variables, in place of slots and stacks
 * @property {number} more how many times the usual number of frames and objects to draw
 * @property {Map<import("./objects.js").HeapObject, number>} pages the first cell that is shown of each long object
 * @property {boolean} [keepsPages] whether the reader has turned one, so that they do not follow the step
 * @property {boolean} [isJump] whether the position before was far away
 * @typedef {View & {since: number}} Scene  What has changed after the position `since` is marked.
 */

const EXPORT = { frames: 430, variables: 240, gap: 60, margin: 26 };

export class Picture {
    /**
     * @param {View} view
     * @param {number} framesWidth
     */
    constructor(view, framesWidth) {
        this.scene = { ...view, since: previousStop(view) };
        this.frames = new FramesPicture(this.scene, framesWidth);
        this.heap = new HeapPicture(this.scene, this.frames.pointers);
    }

    /** @param {string} key */
    place(key) {
        return this.frames.places.get(key) ?? this.heap.places.get(key);
    }

    /**
     * The arrows from frames to objects, where the two have been put.
     * @param {(point: Point) => Point | undefined} fromFrames undefined for what is out of sight
     * @param {(area: Area) => Area | undefined} fromHeap likewise
     * @param {number} heapTop
     */
    drawPointers(fromFrames, fromHeap, heapTop) {
        let markup = "";
        for (const { target, way, running, name } of this.frames.pointers) {
            const spot = this.heap.spots.get(target);
            const points = way.map(fromFrames).filter((point) => point !== undefined);
            const to = spot && fromHeap(spot);
            // A waiting frame's arrows would only hide a tree, and its tags say the same.
            if (!to || points.length < way.length || (!running && spot.isNode && name && this.heap.spots.size > 12)) continue;
            const colour = running ? "var(--accent)" : "var(--faint)";
            const look = { stroke: colour, fill: colour, opacity: running ? 1 : 0.45 };
            const edge = points[points.length - 1];
            const isBeside = heapTop <= edge.y;
            // To a heap that is below the frames, the way leads down their margin.
            if (!isBeside) points.push({ x: edge.x + 4, y: edge.y }, { x: edge.x + 4, y: heapTop });
            const start = points[points.length - 1];
            // An arrow that came out from behind a neighbour would look like a link of that neighbour's, so it comes from above.
            const isClear = isBeside && ![...this.heap.spots.values()].some((other) => overlaps(other, { x: 0, y: spot.y, width: spot.x, height: FORM.title }));
            const end = isClear ? { x: to.x, y: to.y + Math.min(11, to.height / 2) } : { x: to.x + to.width - Math.min(8, to.width / 2), y: to.y };
            const pull = Math.min(70, 6 + (isBeside ? end.x - start.x : end.y - start.y) / 1.5);
            const leaving = isBeside ? { x: start.x + pull, y: start.y } : { x: start.x, y: start.y + pull };
            const arriving = isClear ? { x: end.x - pull, y: end.y } : { x: end.x - (isBeside ? 30 : 0), y: end.y - pull };
            markup += shape("path", { d: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`, "stroke-width": 1.4, ...look, fill: "none" }) +
                arrow([start, leaving, arriving, end], { curved: true, look });
        }
        return markup;
    }
}

/**
 * The whole picture as a file of its own.
 * @param {View} view
 * @param {string} style the page's, which has the colours and fonts
 * @param {boolean} dark
 */
export function standaloneSvg(view, style, dark) {
    const picture = new Picture(view, view.lines ? EXPORT.variables : EXPORT.frames);
    const { frames, heap } = picture;
    const spots = [...heap.spots.values()];
    const left = frames.width + EXPORT.gap - spots.reduce((least, { x }) => Math.min(least, x), heap.extent.width);
    const width = spots.length > 0 ? left + heap.extent.width + EXPORT.margin : frames.width;
    const height = Math.max(frames.height, heap.extent.height + 2 * EXPORT.margin);
    const note = heap.hasMore ? label("and more objects", { x: frames.width + EXPORT.gap, y: height - 12, width, size: 13 }, LOOK.caption) : "";
    const drawing = box({ x: 0, y: 0, width, height }, { fill: "var(--panel)" }) + frames.markup +
        picture.drawPointers((point) => point, (area) => ({ ...area, x: area.x + left, y: area.y + EXPORT.margin }), 0) +
        shape("g", { transform: `translate(${left} ${EXPORT.margin})` }, heap.draw(false)) + note;
    const svg = shape("svg", { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}`, "xml:space": "preserve" }, layer(drawing));
    // Few programs but browsers know CSS's variables.
    /** @type {Map<string, string>} */
    const values = new Map();
    for (const [, name, value] of style.matchAll(/(--[\w-]+): ([^;]+);/g)) values.set(name, value.match(/^light-dark\((.*), (.*)\)$/)?.[dark ? 2 : 1] ?? value.replaceAll('"', "'"));
    return `${svg.replace(/="var\((--[\w-]+)\)"/g, (_, name) => `="${values.get(name)}"`)}\n`;
}
