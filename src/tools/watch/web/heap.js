// Draws the objects that can be reached, in the places that the plan gives them, and the links between them.
import { arrow, box, button, extentOf, GLYPH_WIDTH, label, LOOK, overlaps, shape, valueShape } from "./drawing.js";
import { cellText, FORM, objectTitle } from "./forms.js";
import { placeKey } from "./frames.js";
import { GAP } from "./layout.js";
import { MOST_OBJECTS, reachedAt } from "./plan.js";

/**
 * @typedef {import("./objects.js").HeapObject} HeapObject
 * @typedef {import("./layout.js").Spot} Spot
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {import("./picture.js").Scene} Scene
 * @typedef {import("./picture.js").Place} Place
 */

const NEAR = 130; // an object further off than this is reached along the lanes between the rows

/**
 * A link starts at the edge of its box, beside its cell, so that it crosses no text.
 * @param {Spot} from
 * @param {Area} cell
 * @param {boolean} isPort
 * @param {Spot} to
 * @param {import("./drawing.js").Attributes} look
 */
function linkArrow(from, cell, isPort, to, look) {
    const [right, bottom, toRight, toBottom] = [from.x + from.width, from.y + from.height, to.x + to.width, to.y + to.height];
    if (isPort && to.y > bottom) {
        const start = { x: cell.x + cell.width / 2, y: cell.y + cell.height };
        const end = { x: Math.max(to.x + to.width / 3, Math.min(toRight - to.width / 3, start.x)), y: to.y };
        return arrow([start, end], { look });
    }
    const y = cell.y + cell.height / 2;
    const isLevel = y > to.y && y < toBottom;
    const [gapRight, gapLeft] = [to.x - right, from.x - toRight];
    if (isLevel && gapLeft > 0 && gapLeft < NEAR) return arrow([{ x: from.x, y }, { x: toRight, y }], { look });
    const start = { x: cell.x + cell.width, y };
    if (gapRight > 0 && (gapRight < NEAR || !from.object.names)) {
        const end = { x: to.x, y: isLevel && from.isNode ? y : to.y + FORM.title / 2 };
        return arrow([start, { x: right + 24, y }, { x: end.x - 24, y: end.y }, end], { curved: true, look });
    }
    const isBelow = to.y > bottom;
    const leavesLeft = !isBelow && gapRight > 0 && to.y < from.y;
    const side = leavesLeft ? from.x - 12 : right + 12;
    const lane = isBelow ? to.y - GAP.down / 2 - 2 : toBottom + 10;
    const x = toRight - 12;
    return arrow([leavesLeft ? { x: from.x, y } : start, { x: side, y }, { x: side, y: lane }, { x, y: lane }, { x, y: isBelow ? to.y : toBottom }], { look });
}

export class HeapPicture {
    /** @type {Map<string, Place>} */
    places = new Map();

    /**
     * @param {Scene} scene
     * @param {import("./frames.js").Pointer[]} pointers
     */
    constructor(scene, pointers) {
        const { run, plan, position, since, lines, more, pages } = scene;
        this.scene = scene;
        this.pointers = pointers;
        const reached = [...reachedAt(run, position, { most: MOST_OBJECTS * more, lines })];
        this.hasMore = reached.length > MOST_OBJECTS * more;
        const { extent, spots } = plan.place(position, reached);
        this.spots = spots;
        /** What is drawn now, and with it the places that are kept for what will be. */
        this.extent = extentOf(spots.values());
        this.keptExtent = extentOf([extent, this.extent]);
        /** @type {import("./objects.js").Cell | undefined} */
        this.touched = undefined;
        for (let at = Math.min(since + 1, position); at <= position; at++) {
            const cell = run.cellTouchedAt(at);
            const size = cell && spots.get(cell.object)?.form.cells.length;
            if (!cell || !size) continue;
            if (!scene.keepsPages) pages.set(cell.object, cell.slot - (cell.slot % size));
            if (run.steps[at].written || !this.touched || !lines) this.touched = cell;
        }
    }

    /**
     * The part that has to be in view: the cell that was touched, or else the object that a frame has just been given.
     * @param {Map<string, Place>} slots
     * @returns {Area | undefined}
     */
    focus(slots) {
        const { touched, spots, scene } = this;
        const spot = touched && spots.get(touched.object);
        if (spot) return spot.isNode ? spot : (this.#cellArea(spot, touched.slot) ?? spot);
        const given = [...slots.values()].filter(({ fresh }) => fresh).map(({ value }) => scene.run.heap.objectOf(value));
        const named = this.pointers.filter(({ running }) => running).map(({ target }) => target);
        const object = given.findLast((each) => each && spots.has(each)) ?? (scene.isJump ? named.at(-1) : undefined);
        const area = object && spots.get(object);
        return area && { ...area, height: Math.min(area.height, 4 * FORM.row) };
    }

    /**
     * The first cell of the page that is shown.
     * @param {Spot} spot
     */
    #firstCell({ object, form }) {
        const first = this.scene.pages.get(object) ?? 0;
        const count = object.countAt(this.scene.position);
        return first < count || count === 0 ? Math.min(first, count) : count - 1 - ((count - 1) % form.cells.length);
    }

    /**
     * @param {Spot} spot
     * @param {number} slot
     * @returns {import("./forms.js").CellArea | undefined} undefined if it is on another page
     */
    #cellArea(spot, slot) {
        const cell = spot.form.cells[slot - this.#firstCell(spot)];
        return cell && { ...cell, x: spot.x + cell.x, y: spot.y + cell.y };
    }

    /**
     * @param {HeapObject} object
     * @param {number} slot
     */
    #isFresh(object, slot) {
        const { position, since } = this.scene;
        return (object.cells.get(slot)?.setAt(position) ?? -1) > Math.max(since, object.toldAt);
    }

    /**
     * @param {boolean} brief whether it will be seen from afar, where a node shows only its first value
     * @param {Area} [legible] the objects outside it are empty boxes, which saves the browser most of its work
     */
    draw(brief, legible = this.extent) {
        const { run, position } = this.scene;
        let [links, objects] = ["", ""];
        for (const spot of this.spots.values()) {
            const { object, form } = spot;
            for (const { slot, target } of run.heap.linksAt(object, position)) {
                const [cell, to] = [this.#cellArea(spot, slot), this.spots.get(target)];
                const colour = this.#isFresh(object, slot) ? "var(--accent)" : "var(--faint)";
                const look = { "data-link": `${object.id} ${target.id}`, fill: colour, stroke: colour, "stroke-width": brief || colour === "var(--accent)" ? 2.6 : 1.4 };
                if (cell && to) links += linkArrow(spot, cell, form.ports.includes(slot), to, look);
            }
            const empty = !overlaps(spot, legible) && box(spot, { ...LOOK.box, fill: spot.isNode ? "var(--thread-0)" : "var(--line)" });
            objects += shape("g", { "data-object": object.id }, empty || (brief && spot.isNode ? this.#drawBriefly(spot) : this.#drawObject(spot)));
        }
        return shape("g", { class: "links" }, links) + objects + this.#drawTags(brief);
    }

    /** @param {Spot} spot */
    #drawBriefly(spot) {
        const { run, position } = this.scene;
        const { object } = spot;
        const values = (object.names ?? []).map((_, slot) => object.cellAt(slot, position));
        const shown = values.find((value) => value !== "A:null" && !run.heap.linkOf(value));
        const isFresh = values.some((_, slot) => this.#isFresh(object, slot));
        const middle = { x: spot.x + spot.width / 2, y: spot.y + spot.height / 2, width: spot.width - 6, size: 36, anchor: "middle" };
        const look = { fill: "var(--blue)", rx: 14, stroke: isFresh ? "var(--text)" : "var(--faint)", "stroke-width": isFresh ? 6 : 1.5 };
        return box(spot, look) + label(shown ? cellText(run.heap, shown) : `#${object.id}`, middle);
    }

    /** @param {Spot} spot */
    #drawObject(spot) {
        const { position } = this.scene;
        const { object, form, x, y, width, height } = spot;
        const count = object.countAt(position);
        const first = this.#firstCell(spot);
        const end = Math.min(count, first + form.cells.length);
        const members = (/** @type {number} */ cells) => (object.shape === "map" ? cells / 2 : cells);
        const size = object.shape ? `size ${members(count)}` : "";
        const isPaged = end - first < count;
        // A collection's box grows with it, inside the place that is kept for it.
        const used = object.shape && !isPaged ? Math.max(FORM.title, extentOf(form.cells.slice(0, count)).height + FORM.padding) : height;
        let markup = box({ x, y, width, height: used }, LOOK.box) +
            label(objectTitle(object), { x: x + FORM.padding, y: y + 12, width: width - FORM.padding - 6 * size.length, size: FORM.titleFont }, LOOK.title);
        if (size) markup += label(size, { x: x + width - FORM.padding, y: y + 12, width, size: 11, anchor: "end" }, LOOK.caption);
        for (let slot = first; slot < end; slot++) markup += this.#drawCell(spot, slot);
        if (!isPaged) return markup;
        const row = { y: y + height - FORM.pager, width: 26, height: FORM.pager - 4 };
        const range = `${members(first)}\u2013${members(end) - 1}`;
        if (first > 0) markup += button("\u2039", { ...row, x: x + FORM.padding }, `page ${object.id} ${first - form.cells.length}`);
        if (end < count) markup += button("\u203a", { ...row, x: x + width - FORM.padding - row.width }, `page ${object.id} ${end}`);
        return markup + button(`${range} of ${members(count)}`, { ...row, x: x + FORM.padding + 29, width: width - 2 * FORM.padding - 58 }, `index ${object.id}`);
    }

    /**
     * @param {Spot} spot
     * @param {number} slot
     */
    #drawCell(spot, slot) {
        const { object } = spot;
        const area = /** @type {import("./forms.js").CellArea} */ (this.#cellArea(spot, slot));
        const name = object.names?.[slot] ?? String(slot);
        const place = area.name === "left"
            ? { x: area.x - 4, y: area.y + area.height / 2, width: area.x - spot.x - 6, size: FORM.nameFont, anchor: "end" }
            : { x: area.x + area.width / 2, y: area.y - 7, width: area.width + 2, size: 10, anchor: "middle" };
        const caption = area.name === "none" ? "" : label(name, place, LOOK.name);
        const value = object.cellAt(slot, this.scene.position);
        if (!value) return caption + box(area, LOOK.slot);
        const [key, text, fresh] = [placeKey("object", object.id, slot), cellText(this.scene.run.heap, value), this.#isFresh(object, slot)];
        const isRead = this.touched?.object === object && this.touched.slot === slot;
        this.places.set(key, { area, value, text, fresh, inHeap: true });
        return caption + valueShape(value, text, area, { key, mark: fresh ? "fresh" : isRead ? "read" : undefined });
    }

    /**
     * Over a node stand the variables that name it, which are easier to follow than arrows across a tree.
     * @param {boolean} brief
     */
    #drawTags(brief) {
        const size = brief ? 26 : 13;
        let markup = "";
        for (const target of new Set(this.pointers.map((pointer) => pointer.target))) {
            const spot = this.spots.get(target);
            const named = this.pointers.filter((pointer) => pointer.target === target && pointer.name);
            const running = named.filter((pointer) => pointer.running);
            if (!spot?.isNode || named.length === 0) continue;
            const text = [...new Set((running.length > 0 ? running : named).map(({ name }) => name))].join(", ");
            const area = { x: spot.x, y: spot.y - size - 6, width: Math.min(spot.width + GAP.across, 9 + text.length * size * GLYPH_WIDTH), height: size + 4 };
            const [fill, ink] = running.length > 0 ? ["var(--accent)", "var(--panel)"] : ["var(--related)", "var(--faint)"];
            markup += shape("g", { class: "tag" }, box(area, { fill }) + label(text, { x: area.x + 4, y: area.y + area.height / 2, width: area.width - 8, size }, { fill: ink }));
        }
        return markup;
    }
}
