// Draws the frames of each thread, the newest on top. Their pointers to the heap are drawn once it is known where that is.
import { box, button, emsOf, label, LOOK, shape, valueShape } from "./drawing.js";
import { counted, inSlots, instructionOf, operandsOf, slotsOf, stackText, valueText, variableName, variablesOf } from "./values.js";

/**
 * @typedef {import("./replay.js").Frame} Frame
 * @typedef {import("./replay.js").Thread} Thread
 * @typedef {import("./picture.js").Scene} Scene
 * @typedef {import("./picture.js").Place} Place
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {import("./drawing.js").Point} Point
 * @typedef {{target: import("./objects.js").HeapObject, way: Point[], name?: string, running: boolean}} Pointer  `way` leads out of the frame
 */

const SLOT = { least: 68, usual: 86, height: 28, gap: 4, name: 16, lane: 9, label: 48 };
const VARIABLE = { height: 28, nameShare: 0.42 };
const FRAME_MARGIN = 8;
// What is drawn of a large state, until more is asked for.
const MOST_DRAWN = { slots: 32, frames: 12, otherFrames: 2, threads: 4 };
export const THREAD_COLOURS = 5;

/**
 * Names a place, so that it can be found in the picture of another step.
 * @param {"local" | "stack" | "object"} kind
 * @param {number} owner the frame or the object
 * @param {number} slot
 */
export function placeKey(kind, owner, slot) {
    return `${kind} ${owner} ${slot}`;
}

export class FramesPicture {
    /** @type {Map<string, Place>} */
    places = new Map();
    /** @type {Pointer[]} */
    pointers = [];
    markup = "";
    height = FRAME_MARGIN;

    /**
     * @param {Scene} scene
     * @param {number} width
     */
    constructor(scene, width) {
        this.scene = scene;
        this.width = width;
        this.inner = width - 2 * FRAME_MARGIN;
        const { run, position, thread: focus, more } = scene;
        const alive = [...run.threads.values()].filter((each) => each === focus || each.frames.at(position));
        const shown = alive.filter((each, i) => each === focus || i < MOST_DRAWN.threads * more);
        for (const thread of shown) this.#drawThread(thread, (shown.length > 1 && thread !== focus ? MOST_DRAWN.otherFrames : MOST_DRAWN.frames) * more);
        if (shown.length < alive.length) this.#offerMore(`and ${counted(alive.length - shown.length, "more thread")}`);
    }

    /**
     * @param {string} text
     * @param {number} [indent]
     */
    #caption(text, indent = 0) {
        this.markup += label(text, { x: FRAME_MARGIN + indent, y: this.height + 9, width: 1.15 * (this.inner - indent), size: 13 }, LOOK.caption);
        this.height += 22;
    }

    /** @param {string} text */
    #offerMore(text) {
        this.markup += button(text, { x: FRAME_MARGIN + 6, y: this.height, width: this.inner - 12, height: 24 }, "more");
        this.height += 30;
    }

    /**
     * @param {Thread} thread
     * @param {number} most frames
     */
    #drawThread(thread, most) {
        const { run, position, thread: focus } = this.scene;
        const top = thread.frames.at(position) ?? null;
        const locks = thread.locks.at(position) ?? [];
        if (run.threads.size > 1 || locks.length > 0) {
            this.markup += box({ x: FRAME_MARGIN, y: this.height + 3, width: 12, height: 12 }, { fill: `var(--thread-${(thread.id - 1) % THREAD_COLOURS})` });
            this.#caption(`thread ${thread.name}`, 18);
        }
        if (locks.length > 0) this.#caption(`has locked ${stackText(locks).slice(1, -1)}`, 18);
        const { thrown, thread: thrower } = run.steps[position];
        if (thrown && thread === thrower) this.#drawThrown(thrown);
        if (!top) this.#caption("No watched method is running.");
        let frame = top;
        for (let count = 0; frame && count < most; frame = frame.caller, count++) this.#drawFrame(frame, thread === focus && frame === top);
        if (frame) this.#offerMore(`and ${counted(frame.depth, "more frame")} below`);
    }

    /** @param {string} exception */
    #drawThrown(exception) {
        const area = { x: FRAME_MARGIN, y: this.height, width: this.inner, height: 28 };
        this.markup += box(area, LOOK.thrown) + label(valueText(exception), { x: area.x + 8, y: area.y + 14, width: area.width - 16, size: 14 }, LOOK.title);
        this.#point(exception, [{ x: area.x + area.width, y: area.y + 14 }], true);
        this.height += 36;
    }

    /**
     * @param {Frame} frame
     * @param {boolean} running
     */
    #drawFrame(frame, running) {
        const { method, depth, calling } = frame;
        const { pc, line } = instructionOf(frame);
        const [above, top] = [this.markup, this.height];
        const where = this.scene.lines ? (line ? `line ${line}` : "") : `${calling ? "waits at" : "next"} pc ${pc}`;
        // The class's name gives way to the method's.
        const room = this.inner - 20 - 6 * where.length;
        const title = emsOf(method.title, true) * 12 > room && !method.name.startsWith("<") ? method.title.replace(/^[^(]*\./, "") : method.title;
        this.markup = label(title, { x: FRAME_MARGIN + 8, y: top + 14, width: room, size: 14 }, LOOK.title) +
            label(where, { x: FRAME_MARGIN + this.inner - 8, y: top + 14, width: this.inner, size: 12, anchor: "end" }, LOOK.caption);
        this.height += 28;
        if (this.scene.lines) this.#drawVariables(frame, running);
        else {
            this.#drawSlots(frame, "local", frame.locals, method.max_locals, running);
            this.#drawSlots(frame, "stack", inSlots(frame.stack), method.max_stack, running);
            this.height += 4;
        }
        const outline = box({ x: FRAME_MARGIN, y: top, width: this.inner, height: this.height - top }, running ? LOOK.running : LOOK.box);
        this.markup = above + shape("g", { "data-depth": depth }, outline + this.markup);
        this.height += 8;
    }

    /**
     * @param {Frame} frame
     * @param {boolean} running
     */
    #drawVariables(frame, running) {
        const { since, thread } = this.scene;
        const old = thread?.frames.at(since);
        const nameWidth = VARIABLE.nameShare * this.inner;
        for (const { slot, name, value } of variablesOf(frame)) {
            const area = { x: FRAME_MARGIN + nameWidth, y: this.height, width: this.inner - nameWidth - 6, height: VARIABLE.height - 3 };
            const fresh = running && (old?.id === frame.id ? old.locals[slot] !== value || !variablesOf(old).some((each) => each.name === name) : frame.ran < 0);
            this.markup += label(name, { x: area.x - 6, y: area.y + area.height / 2, width: nameWidth - 12, size: 15, anchor: "end" });
            this.#place(placeKey("local", frame.id, slot), value, area, fresh);
            this.#point(value, [{ x: area.x + area.width, y: area.y + area.height / 2 }], running, name);
            this.height += VARIABLE.height;
        }
        this.height += 2;
    }

    /**
     * Whether this step put the value there.
     * @param {Frame} frame
     * @param {"local" | "stack"} kind
     * @param {number} slot
     */
    #isFresh(frame, kind, slot) {
        const { run, position } = this.scene;
        const { before, local, handler, thrown, thread } = run.steps[position];
        if (frame !== thread?.frames.at(position) || thrown) return false;
        if (!before) return Boolean(handler) && kind === "stack";
        if (frame.depth > before.depth) return kind === "local";
        if (frame.id !== before.id) return kind === "stack" && frame.stack !== before.caller?.stack && slot >= inSlots(frame.stack.slice(0, -1)).length;
        return kind === "local" ? local === slot : slot >= inSlots(before.stack).length - inSlots(operandsOf(before)).length;
    }

    /**
     * @param {Frame} frame
     * @param {"local" | "stack"} kind
     * @param {string[]} values by slot
     * @param {number} count
     * @param {boolean} running
     */
    #drawSlots(frame, kind, values, count, running) {
        const { run, position, more } = this.scene;
        const room = this.inner - SLOT.label - 2;
        const columns = Math.max(room < 3 * (SLOT.least + SLOT.gap) ? 2 : 3, Math.floor(room / (SLOT.usual + SLOT.gap)));
        const width = room / columns - SLOT.gap;
        const nameHeight = kind === "local" && count > 0 ? SLOT.name : 0;
        const rowHeight = nameHeight + SLOT.height + SLOT.lane;
        const { before } = run.steps[position];
        const touched = kind === "stack" ? values.length - 1 : before?.id === frame.id ? (instructionOf(before).local ?? 0) : 0;
        const first = Math.max(0, touched - MOST_DRAWN.slots * more + 2);
        const end = Math.min(count, first + MOST_DRAWN.slots * more);
        const title = `${kind === "local" ? "locals" : "stack"}${count === 0 ? ": none" : ""}`;
        this.markup += label(title, { x: FRAME_MARGIN + 8, y: this.height + nameHeight + (count === 0 ? 8 : SLOT.height / 2), width: 120, size: 12 }, LOOK.caption);
        for (let slot = first; slot < end; slot++) {
            const column = (slot - first) % columns;
            const x = FRAME_MARGIN + SLOT.label + column * (width + SLOT.gap);
            const y = this.height + Math.floor((slot - first) / columns) * rowHeight + nameHeight;
            const area = { x, y, width, height: SLOT.height };
            const value = values[slot] ?? "";
            const name = kind === "local" && value ? variableName(frame, slot) : undefined;
            const isSecondHalf = slotsOf(values[slot - 1] ?? "") === 2;
            if (kind === "local") this.markup += label(`${slot} ${name ?? ""}`, { x: x + 2, y: y - 8, width, size: 12 }, LOOK.name);
            if (isSecondHalf && column === 0) this.markup += valueShape(values[slot - 1], "2nd half", area);
            else if (!isSecondHalf && !value) this.markup += box(area, LOOK.slot);
            const isWide = slotsOf(value) === 2 && column + 1 < columns;
            this.#place(placeKey(kind, frame.id, slot), value, isWide ? { ...area, width: 2 * width + SLOT.gap } : area, this.#isFresh(frame, kind, slot));
            if (isWide) this.markup += shape("path", { d: `M${x + width + 2} ${y}v5m0 ${SLOT.height - 10}v5`, stroke: "var(--faint)" });
            const lane = y + SLOT.height + 7 - (column % 3) * 2;
            this.#point(value, [{ x: x + width / 2, y: y + SLOT.height }, { x: x + width / 2, y: lane }, { x: FRAME_MARGIN + this.inner, y: lane }], running, name);
        }
        this.height += count === 0 ? 22 : Math.ceil((end - first) / columns) * rowHeight;
        if (end - first < count) this.#offerMore(`slots ${first} to ${end - 1} of ${count}`);
    }

    /**
     * @param {string} key
     * @param {string} value empty if the place is
     * @param {Area} area
     * @param {boolean} fresh
     */
    #place(key, value, area, fresh) {
        const text = valueText(value).replace(/^[\w.$]*[.$](?=[A-Z].*#\d+$)/, "");
        if (value) this.markup += valueShape(value, text, area, { key, mark: fresh ? "fresh" : undefined });
        this.places.set(key, { area, value, text, fresh: fresh && value !== "" });
    }

    /**
     * @param {string} value
     * @param {Point[]} way
     * @param {boolean} running
     * @param {string} [name]
     */
    #point(value, way, running, name) {
        const target = this.scene.run.heap.objectOf(value);
        if (target) this.pointers.push({ target, way, name, running });
    }
}
