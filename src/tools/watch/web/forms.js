// The size of an object's box, and where each of its cells lies in it. A form has room for all that the object will
// ever hold, so that nothing has to move when it changes.
import { emsOf, extentOf, GLYPH_WIDTH } from "./drawing.js";
import { valueText } from "./values.js";

/**
 * @typedef {import("./objects.js").Heap} Heap
 * @typedef {import("./objects.js").HeapObject} HeapObject
 * @typedef {import("./drawing.js").Area & {name: "left" | "above" | "none"}} CellArea  and where its name or index goes
 * @typedef {{width: number, height: number, cells: CellArea[], ports: number[]}} Form
 * An object with more cells than its form shows a page of them at a time.
 */

export const FORM = { title: 22, row: 24, nameAbove: 12, padding: 5, pager: 24, titleFont: 12, nameFont: 12 };
export const LISTED_CELLS = 16;
const GRID = { width: 400, columns: 10, rows: 5 };
const MOST_CHARS = { value: 18, name: 14, title: 24 };
const MEASURED_VALUES = 40;
const PORT_WIDTH = 36;
const SIZE_WIDTH = 54; // for "size 12" beside a collection's title

/**
 * What a cell shows: of a link only the object's number, and of a box the value in it.
 * @param {Heap} heap
 * @param {string} value
 */
export function cellText(heap, value) {
    const object = heap.objectOf(value);
    if (!object || object.id < 0) return valueText(value);
    return heap.linkOf(value) ? `#${object.id}` : valueText(object.cellAt(0, Infinity));
}

/**
 * What a box is headed with. Of a nested class, the inner name is enough.
 * @param {HeapObject} object
 */
export function objectTitle({ id, value, names }) {
    return id < 0 ? value.slice(2).replace(/\.class$/, names ? " (static)" : "$&") : value.slice(2).replace(/^.*[.$](?=[A-Z])/, "");
}

/**
 * @param {Heap} heap
 * @param {HeapObject} object
 */
function measure(heap, object) {
    let chars = 1;
    let hasLinks = false;
    for (const { values } of object.cells.values()) {
        // A sample will do, since a text that is longer than its cell is shrunk.
        for (let i = values.length - 1; i >= 0; i -= Math.ceil(values.length / MEASURED_VALUES)) {
            const value = values[i];
            chars = Math.max(chars, value === "A:null" ? 4 : cellText(heap, value).length);
            hasLinks ||= Boolean(heap.linkOf(value));
        }
    }
    return { cellWidth: Math.max(30, 8 + Math.min(chars, MOST_CHARS.value) * 13 * GLYPH_WIDTH), hasLinks, count: object.counts.values.reduce((a, b) => Math.max(a, b), 0) };
}

/** @type {WeakMap<HeapObject, ReturnType<typeof measure>>} */
const measures = new WeakMap();

/**
 * Fields are listed downwards, and so is whatever holds links or pairs; other elements stand side by side.
 * @param {Heap} heap
 * @param {HeapObject} object
 * @param {number[]} ports the slots to put along its foot, as a tree's node has them
 * @returns {Form}
 */
export function formOf(heap, object, ports) {
    const { cellWidth, hasLinks, count } = measures.get(object) ?? measure(heap, object);
    measures.set(object, { cellWidth, hasLinks, count });
    const { names, shape } = object;
    const isGrid = !names && !hasLinks && shape !== "map";
    const isIndexed = shape !== "map" && shape !== "set";
    const columns = isGrid ? Math.min(GRID.columns, Math.floor(GRID.width / cellWidth)) : shape === "map" ? 2 : 1;
    const shown = names ? count : Math.min(count, columns * (isGrid ? GRID.rows : LISTED_CELLS));
    const name = !isIndexed ? "none" : isGrid ? "above" : "left";
    const nameChars = names ? Math.max(0, ...names.map((each, slot) => (ports.includes(slot) ? 0 : each.length))) : String(count - 1).length;
    const left = FORM.padding + (name === "left" ? 4 + Math.min(nameChars, MOST_CHARS.name) * FORM.nameFont * GLYPH_WIDTH : 0);
    const above = name === "above" ? FORM.nameAbove : 0;
    const title = emsOf(objectTitle(object).slice(0, MOST_CHARS.title), true) * FORM.titleFont + (shape ? SIZE_WIDTH : 0);
    const inside = Math.max(left + Math.min(shown, columns) * (cellWidth + 2), FORM.padding + title, FORM.padding + ports.length * (PORT_WIDTH + 2), shown < count ? 170 : 0);
    const width = isGrid ? cellWidth : (inside - left) / columns - 2;

    const slots = Array.from({ length: shown }, (_, slot) => slot).filter((slot) => !ports.includes(slot));
    /** @type {CellArea[]} */
    const cells = [];
    slots.forEach((slot, i) => {
        cells[slot] = { x: left + (i % columns) * (width + 2), y: FORM.title + Math.floor(i / columns) * (FORM.row + above) + above, width, height: FORM.row - 2, name };
    });
    const portsTop = FORM.title + slots.length * FORM.row + FORM.nameAbove;
    const portWidth = (inside - FORM.padding) / ports.length;
    ports.forEach((slot, i) => (cells[slot] = { x: FORM.padding + i * portWidth, y: portsTop, width: portWidth - 2, height: FORM.row - 5, name: "above" }));
    const bottom = Math.max(FORM.title - FORM.padding, extentOf(cells).height);
    return { width: inside + FORM.padding - 2, height: bottom + FORM.padding + (shown < count ? FORM.pager : 0), cells, ports };
}
