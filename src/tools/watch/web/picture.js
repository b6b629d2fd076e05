// Draws the frames of each thread, the running one on top, and beside them the objects that they lead to.
import { arrow, box, label, shape, valueShape } from "./drawing.js";
import { contentsAt, operandsOf, slotsOf, stackText, variableName } from "./replay.js";

/**
 * @typedef {import("./replay.js").Run} Run
 * @typedef {import("./replay.js").Frame} Frame
 * @typedef {import("./replay.js").Thread} Thread
 * @typedef {import("./replay.js").HeapObject} HeapObject
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {{area: Area, value?: string, node?: SVGElement}} Place  a slot, field or element, and what is drawn in it
 * @typedef {{target: HeapObject, x: number, y: number, lane?: number, distant: boolean}} Pointer
 */

const CELL = { width: 92, height: 32, gap: 4, name: 17, lane: 11 };
const ROW_LABEL = 58;
const MARGIN = 10;
const OBJECT = { width: 176, row: 24, gutter: 34, loops: 26 };
// What is drawn of a large state; the rest is counted.
const MOST = { slots: 24, frames: 4, slimFrames: 5, threads: 4, objects: 16, inSight: 6, fields: 8, elements: 20 };

/**
 * Names a place, so that it can be found in the picture of another step.
 * @param {"local" | "stack" | "object"} kind
 * @param {number} owner the frame or the object
 * @param {number} slot
 */
export function placeKey(kind, owner, slot) {
    return `${kind} ${owner} ${slot}`;
}

/**
 * A stack as it lies in its slots, with "" for the second half of a long or a double.
 * @param {string[]} stack
 */
export function inSlots(stack) {
    return stack.flatMap((value) => (slotsOf(value) === 2 ? [value, ""] : [value]));
}

export class Picture {
    /** @type {Map<string, Place>} */
    places = new Map();
    /** @type {Pointer[]} */
    #pointers = [];
    #boxes = shape("g");
    #values = shape("g");
    #y = MARGIN;

    /**
     * @param {Run} run
     * @param {number} position
     * @param {Thread | undefined} focus
     * @param {number} room the width that there is, in the picture's own units
     */
    constructor(run, position, focus, room) {
        this.run = run;
        this.position = position;
        this.step = run.steps[position];
        const heapWidth = OBJECT.gutter + OBJECT.width + OBJECT.loops;
        const beside = room > 520;
        this.columns = beside ? Math.max(4, Math.min(8, Math.floor((room - heapWidth - ROW_LABEL - 2 * MARGIN) / (CELL.width + CELL.gap)))) : 3;
        this.frameWidth = ROW_LABEL + this.columns * (CELL.width + CELL.gap) + 6;

        this.#drawThreads(focus);
        const framesEnd = this.#y;
        if (beside) this.#y = MARGIN;
        const arrows = this.#drawHeap(beside ? MARGIN + this.frameWidth + OBJECT.gutter : MARGIN, beside);
        const width = this.frameWidth + MARGIN + (beside ? heapWidth : MARGIN);
        const height = Math.max(framesEnd, this.#y);
        const backdrop = shape("rect", { width, height, class: "backdrop" });
        this.svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Frames and heap after step ${this.step.number}` },
            backdrop, this.#boxes, ...arrows, this.#values);
    }

    /**
     * @param {string} text
     * @param {number} x
     * @param {number} width
     */
    #caption(text, x, width) {
        this.#boxes.append(label(text, { x, y: this.#y + 9, width, size: 13, style: "caption" }));
        this.#y += 24;
    }

    /** @param {Thread | undefined} focus */
    #drawThreads(focus) {
        const { position } = this;
        const alive = [...this.run.threads.values()].filter((each) => each === focus || each.frames.at(position));
        const shown = alive.filter((each, i) => each === focus || i < MOST.threads - 1);
        for (const thread of shown) {
            const top = thread.frames.at(position) ?? null;
            const locks = thread.locks.at(position) ?? [];
            if (this.run.threads.size > 1 || locks.length > 0) {
                this.#boxes.append(box({ x: MARGIN, y: this.#y + 3, width: 12, height: 12 }, `thread-mark thread-${(thread.id - 1) % 5}`));
                this.#caption(`thread ${thread.name}${locks.length > 0 ? `, which has locked ${stackText(locks).slice(1, -1)}` : ""}`, MARGIN + 18, this.frameWidth);
            }
            if (!top) this.#caption("No watched method is running.", MARGIN, this.frameWidth);
            this.#drawFrames(top, thread === focus, thread === focus ? (shown.length > 1 ? 2 : MOST.frames) : 1);
        }
        if (shown.length < alive.length) this.#caption(`and ${alive.length - shown.length} more threads`, MARGIN, this.frameWidth);
    }

    /**
     * @param {Frame | null} top
     * @param {boolean} running
     * @param {number} whole how many frames to draw with their slots
     */
    #drawFrames(top, running, whole) {
        let frame = top;
        for (let count = 0; frame && count < whole + (running ? MOST.slimFrames : 0); frame = frame.caller, count++)
            this.#drawFrame(frame, running && frame === top, count < whole);
        if (frame) this.#caption(`and ${frame.depth.toLocaleString("en")} more ${frame.depth === 1 ? "frame" : "frames"} below`, MARGIN, this.frameWidth);
    }

    /**
     * @param {Frame} frame
     * @param {boolean} running
     * @param {boolean} whole
     */
    #drawFrame(frame, running, whole) {
        const { method } = frame;
        const top = this.#y;
        const outline = box({ x: MARGIN, y: top, width: this.frameWidth, height: 0 }, running ? "box running" : "box");
        const where = `${frame.depth > MOST.frames ? `depth ${frame.depth}, ` : ""}${frame.calling ? "waits at" : "next"} pc ${method.code[frame.index].pc}`;
        this.#boxes.append(outline,
            label(method.title, { x: MARGIN + 8, y: top + 15, width: this.frameWidth - 20 - 7 * where.length, size: 15, style: "strong" }),
            label(where, { x: MARGIN + this.frameWidth - 8, y: top + 15, width: 240, size: 13, style: "caption", anchor: "end" }));
        this.#y += 30;
        if (whole) {
            this.#drawSlots(frame, "local", frame.locals, method.max_locals, running);
            this.#drawSlots(frame, "stack", inSlots(frame.stack), method.max_stack, running);
        }
        outline.setAttribute("height", String(this.#y - top));
        this.#y += whole ? 9 : 4;
    }

    /**
     * Whether this step put the value there.
     * @param {Frame} frame
     * @param {"local" | "stack"} kind
     * @param {number} slot
     */
    #isFresh(frame, kind, slot) {
        const { before, write, thread } = this.step;
        if (!before || frame !== thread?.frames.at(this.position)) return false;
        if (frame.depth > before.depth) return kind === "local";
        if (frame.id !== before.id) return kind === "stack" && frame.stack !== before.caller?.stack && slot >= inSlots(frame.stack.slice(0, -1)).length;
        if (kind === "local") return write?.slot === slot && !write.object;
        return slot >= inSlots(before.stack).length - inSlots(operandsOf(before)).length;
    }

    /**
     * @param {Frame} frame
     * @param {"local" | "stack"} kind
     * @param {string[]} values by slot
     * @param {number} count
     * @param {boolean} running
     */
    #drawSlots(frame, kind, values, count, running) {
        const nameHeight = kind === "local" && count > 0 ? CELL.name : 0;
        const rowHeight = nameHeight + CELL.height + CELL.lane;
        const touched = kind === "stack" ? values.length - 1 : this.step.before?.id === frame.id ? (this.step.before.method.code[this.step.before.index].local ?? 0) : 0;
        const first = touched < MOST.slots - 1 ? 0 : touched - MOST.slots + 2;
        const end = Math.min(count, first + MOST.slots);
        const title = `${kind === "local" ? "locals" : "stack"}${count === 0 ? ": none" : ""}`;
        this.#boxes.append(label(title, { x: MARGIN + 8, y: this.#y + nameHeight + (count === 0 ? 8 : CELL.height / 2), width: 120, size: 13, style: "caption" }));
        for (let slot = first; slot < end; slot++) {
            const column = (slot - first) % this.columns;
            const x = MARGIN + ROW_LABEL + column * (CELL.width + CELL.gap);
            const y = this.#y + Math.floor((slot - first) / this.columns) * rowHeight + nameHeight;
            const area = { x, y, width: CELL.width, height: CELL.height };
            const value = values[slot];
            const wide = Boolean(value) && slotsOf(value) === 2 && column + 1 < this.columns;
            this.#boxes.append(box(area, "slot"));
            if (kind === "local")
                this.#boxes.append(label(`${slot} ${(value && variableName(frame, slot)) || ""}`, { x: x + 2, y: y - 9, width: CELL.width, size: 13, style: "name" }));
            if (column === 0 && slotsOf(values[slot - 1] ?? "") === 2) this.#values.append(valueShape("D:(2nd half)", area));
            this.#place(placeKey(kind, frame.id, slot), value, wide ? { ...area, width: 2 * CELL.width + CELL.gap } : area, { wide, fresh: Boolean(value) && this.#isFresh(frame, kind, slot) });
            this.#point(value, { x: x + CELL.width / 2, y: y + CELL.height, lane: 8 - (column % 4) * 1.6, distant: !running });
        }
        this.#y += count === 0 ? 22 : Math.ceil((end - first) / this.columns) * rowHeight;
        if (end - first < count) this.#caption(`slots ${first} to ${end - 1} of ${count}`, MARGIN + ROW_LABEL, this.frameWidth);
    }

    /**
     * @param {string} key
     * @param {string | undefined} value
     * @param {Area} area
     * @param {{fresh: boolean, wide?: boolean}} look
     */
    #place(key, value, area, look) {
        const node = value ? valueShape(value, area, look) : undefined;
        node?.setAttribute("data-place", key);
        if (node) this.#values.append(node);
        this.places.set(key, { area, value, node });
    }

    /**
     * @param {string | undefined} value
     * @param {Omit<Pointer, "target">} start
     */
    #point(value, start) {
        const target = value ? this.run.objectOf(value) : undefined;
        if (target) this.#pointers.push({ target, ...start });
    }

    /** The objects nearest to this step come first. There may be more than are found. */
    #reachedObjects() {
        const written = this.run.objects.get(this.step.write?.object ?? 0);
        const statics = [...this.run.classes.values()].filter((each) => each.contents.at(this.position)?.names);
        const reached = new Set([...(written ? [written] : []), ...this.#pointers.map(({ target }) => target), ...statics]);
        // The loop also visits what it adds, which makes it a search by breadth.
        for (const object of reached) {
            if (reached.size > MOST.objects) break;
            for (const value of contentsAt(object, this.position).values.slice(0, MOST.fields)) reached.add(this.run.objectOf(value) ?? object);
        }
        return [...reached];
    }

    /**
     * @param {number} x
     * @param {boolean} withArrows
     * @returns {SVGElement[]} the arrows
     */
    #drawHeap(x, withArrows) {
        // A long column goes out of sight, so there the running frame's own objects come first.
        const own = new Set(this.#pointers.filter(({ distant }) => !distant).map(({ target }) => target));
        const reached = this.#reachedObjects();
        const rank = (/** @type {HeapObject} */ object) => (reached.length > MOST.inSight && own.has(object) ? -2 : Math.sign(object.id));
        /** @type {Map<HeapObject, number>} */
        const tops = new Map();
        for (const object of reached.slice(0, MOST.objects).sort((a, b) => rank(a) - rank(b) || Math.abs(a.id) - Math.abs(b.id))) {
            tops.set(object, this.#y);
            this.#drawObject(object, x);
        }
        if (reached.length > tops.size) this.#caption("and other objects", x, OBJECT.width);

        return (withArrows ? this.#pointers : []).flatMap(({ target, x: fromX, y: fromY, lane, distant }) => {
            const top = tops.get(target);
            if (top === undefined) return [];
            const y = top + 13;
            const right = x + OBJECT.width;
            const bulge = right + Math.min(OBJECT.loops + 4, 16 + Math.abs(y - fromY) / 12);
            if (lane === undefined) return [arrow(`M${fromX} ${fromY}H${right}C${bulge} ${fromY} ${bulge + 4} ${y} ${right + 6} ${y}`, right, y, -1, distant)];
            const edge = x - OBJECT.gutter;
            const level = fromY + lane;
            return [arrow(`M${fromX} ${fromY}V${level}H${edge}C${edge + 20} ${level} ${x - 26} ${y} ${x - 6} ${y}`, x, y, 1, distant)];
        });
    }

    /**
     * @param {HeapObject} object
     * @param {number} x
     */
    #drawObject(object, x) {
        const { names, length, values } = contentsAt(object, this.position);
        const { write } = this.step;
        const written = write?.object === object.id ? write.slot : -1;
        const top = this.#y;
        const title = object.value.slice(2);
        const outline = box({ x, y: top, width: OBJECT.width, height: 0 }, "box");
        this.#boxes.append(outline, label(object.id < 0 && names ? title.replace(/\.class$/, " (static)") : title, { x: x + 7, y: top + 13, width: OBJECT.width - 12, size: 14, style: "strong" }));
        this.#y += 26;

        const columns = !names && values.every((value) => value[0] !== "A" && value.length <= 6) ? 4 : 1;
        const most = columns > 1 ? MOST.elements : MOST.fields;
        const first = written >= most && written < values.length ? written - (written % most) : 0;
        const end = Math.min(values.length, first + most);
        const rowHeight = OBJECT.row + (columns > 1 ? 13 : 0);
        for (let slot = first; slot < end; slot++) {
            const y = this.#y + Math.floor((slot - first) / columns) * rowHeight;
            const nameWidth = names ? 70 : 30;
            const area = columns > 1
                ? { x: x + 5 + ((slot - first) % columns) * 42, y: y + 12, width: 40, height: OBJECT.row - 2 }
                : { x: x + nameWidth + 8, y, width: OBJECT.width - nameWidth - 13, height: OBJECT.row - 2 };
            this.#boxes.append(columns > 1
                ? label(String(slot), { x: area.x + 2, y: y + 5, width: 40, size: 10, style: "name" })
                : label(names?.[slot] ?? String(slot), { x: area.x - 4, y: y + 11, width: nameWidth, size: 13, style: "name", anchor: "end" }));
            this.#place(placeKey("object", object.id, slot), values[slot], area, { fresh: slot === written });
            this.#point(values[slot], { x: area.x + area.width, y: y + 11, distant: false });
        }
        this.#y += end === 0 ? 0 : Math.ceil((end - first) / columns) * rowHeight + 3;
        const unseen = (length ?? values.length) - (end - first);
        if (unseen > 0) this.#caption(`and ${unseen.toLocaleString("en")} more`, x + 7, OBJECT.width);
        outline.setAttribute("height", String(this.#y - top));
        this.#y += 9;
    }
}
