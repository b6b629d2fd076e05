// The objects of a run, with all that each has ever held.
import { isString } from "./values.js";

/**
 * How many of the ascending numbers are at most `limit`.
 * @param {number[]} numbers
 * @param {number} limit
 */
export function countUpTo(numbers, limit) {
    let low = 0;
    for (let high = numbers.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (numbers[middle] <= limit) low = middle + 1;
        else high = middle;
    }
    return low;
}

/**
 * The values that something has had.
 * @template T
 */
export class Past {
    /** @type {number[]} */
    positions = [];
    /** @type {T[]} */
    values = [];

    /**
     * @param {number} position
     * @param {T} value
     */
    set(position, value) {
        if (this.positions.at(-1) === position) this.values.pop();
        else this.positions.push(position);
        this.values.push(value);
    }

    /**
     * @param {number} position
     * @returns {T | undefined}
     */
    at(position) {
        return this.values[countUpTo(this.positions, position) - 1];
    }

    /**
     * Where the value that it has at `position` was set.
     * @param {number} position
     */
    setAt(position) {
        return this.positions[countUpTo(this.positions, position) - 1] ?? -1;
    }
}

/** @typedef {{object: HeapObject, slot: number}} Cell */

const MOST_LINKS = 2000; // that are followed from one array
const BOX_CLASS = /^(Boolean|Byte|Character|Short|Integer|Long|Float|Double)$/;

/** An object, an array, a collection, or the static fields of a class. Its fields or elements are its cells. */
export class HeapObject {
    /** @type {string[] | undefined} of its fields */
    names;
    /** @type {string | undefined} of a collection: "list", "map" and so on. A map's cells are key, value, key... */
    shape;
    /** @type {string[]} a collection's cells after the latest event, for the next one to splice */
    members = [];
    /** @type {string | undefined} the value of a long array's elements until an event gives another */
    rest;
    /** @type {Past<number>} how many cells it has */
    counts = new Past();
    /** @type {Map<number, Past<string>>} by slot */
    cells = new Map();
    /** @type {Set<number>} the cells that ever hold a link */
    linkSlots = new Set();
    /** Where its contents were first told. That can be a step after its name. */
    toldAt = 0;

    /**
     * @param {number} id negative for a class
     * @param {string} value
     */
    constructor(id, value) {
        this.id = id;
        this.value = value;
        this.className = value.slice(2).replace(/#\d+$/, "");
        this.isBox = BOX_CLASS.test(this.className);
    }

    /** @param {number} position */
    countAt(position) {
        return this.counts.at(position) ?? this.counts.values[0] ?? 0;
    }

    /**
     * Empty if the trace has not told it.
     * @param {number} slot
     * @param {number} position
     */
    cellAt(slot, position) {
        return this.cells.get(slot)?.at(Math.max(position, this.toldAt)) ?? this.rest ?? "";
    }
}

export class Heap {
    /** @type {Map<number, HeapObject>} */
    #byId = new Map();
    /** @type {Map<string, HeapObject>} */
    #byValue = new Map();
    /** @type {HeapObject[]} */
    classes = [];
    /** @type {{position: number, holder: HeapObject, old?: string, value: string}[]} each time a cell got another reference */
    relinks = [];

    /**
     * The object that a value refers to; for a class, its static fields. Strings are drawn as values.
     * @param {string | undefined} value
     */
    objectOf(value = "") {
        return value[0] === "A" && !isString(value) ? this.#byValue.get(value) : undefined;
    }

    /**
     * The object that a cell with this value links to. A box is no link: the cell shows the number in it.
     * @param {string | undefined} value
     */
    linkOf(value) {
        const object = this.objectOf(value);
        return object?.isBox && object.cells.size > 0 ? undefined : object;
    }

    /**
     * @param {HeapObject} object
     * @param {number} position
     */
    linksAt(object, position) {
        const count = object.countAt(position);
        const links = [];
        for (const slot of object.linkSlots) {
            const target = slot < count ? this.linkOf(object.cellAt(slot, position)) : undefined;
            if (target && links.push({ slot, target }) === MOST_LINKS) break;
        }
        return links.sort((a, b) => a.slot - b.slot);
    }

    /**
     * Applies an `object` event.
     * @param {any} event
     * @param {number} position
     */
    describe({ id, value, names, shape, length, rest, values = [] }, position) {
        let object = this.#byId.get(id);
        if (!object) {
            object = new HeapObject(id, value);
            this.#byId.set(id, object);
            this.#byValue.set(value, object);
            if (id < 0) this.classes.push(object);
        }
        if (object.cells.size === 0 && !object.shape) object.toldAt = position;
        Object.assign(object, { names, shape, rest, members: shape ? values : [] });
        for (const slot of object.cells.keys()) if (slot >= values.length) this.#update(object, slot, [rest ?? ""], position);
        return this.#resize(object, length ?? values.length, position, this.#update(object, 0, values, position));
    }

    /**
     * Applies an `elements` event.
     * @param {any} event
     * @param {number} position
     */
    splice({ id, from, removed, length, values = [] }, position) {
        const object = this.#byId.get(id);
        if (!object) return undefined;
        if (!object.shape) return this.#update(object, from, values, position);
        const known = object.members.length;
        object.members.splice(from, removed ?? 0, ...values);
        const gone = Array(Math.max(0, known - object.members.length)).fill("");
        this.#update(object, from, [...object.members.slice(from), ...gone], position);
        return this.#resize(object, length, position, { object, slot: from });
    }

    /**
     * @param {HeapObject} object
     * @param {number} length
     * @param {number} position
     * @param {Cell | undefined} changed is passed on, unless the object is new
     */
    #resize(object, length, position, changed) {
        object.counts.set(position, object.shape === "map" ? 2 * length : length);
        return position > object.toldAt ? changed : undefined;
    }

    /**
     * Stores those of the values that differ.
     * @param {HeapObject} object
     * @param {number} from
     * @param {string[]} values
     * @param {number} position
     * @returns {Cell | undefined} the first of them
     */
    #update(object, from, values, position) {
        let first;
        for (let slot = from; slot < from + values.length; slot++) {
            if (object.cells.get(slot)?.values.at(-1) === values[slot - from]) continue;
            this.#store(object, slot, values[slot - from], position);
            first ??= { object, slot };
        }
        return first;
    }

    /**
     * Applies a `set` event.
     * @param {any} event
     * @param {number} position
     */
    write({ object: id, slot, value }, position) {
        const object = this.#byId.get(id);
        if (!object || slot === undefined) return undefined;
        this.#store(object, slot, value, position);
        return { object, slot };
    }

    /**
     * @param {HeapObject} holder
     * @param {number} slot
     * @param {string} value
     * @param {number} position
     */
    #store(holder, slot, value, position) {
        /** @type {Past<string>} */
        const cell = holder.cells.get(slot) ?? new Past();
        const old = cell.values.at(-1);
        holder.cells.set(slot, cell);
        cell.set(position, value);
        if (value[0] === "A" && value !== "A:null" && !isString(value)) holder.linkSlots.add(slot);
        if (value !== old && holder.linkSlots.has(slot)) this.relinks.push({ position, holder, old, value });
    }
}
