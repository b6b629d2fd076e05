// Reads the events once, and keeps every state. Frames are never changed, only replaced, and all else is kept with
// the position at which it came about; so any position is a look-up. docs/trace-format.md describes the events.
// Position 0 is before the first recorded step. Each further one follows a step, or the entry of a frame that no step
// has just called, such as an initialiser's or a new thread's.

/**
 * @typedef {{pc: number, op: string, pops: number, line?: number, pool?: number, local?: number, operands?: string, comment?: string}} Instruction
 * @typedef {{slot: number, start: number, end: number, name: string}} Variable
 * @typedef {{start: number, end: number, pc: number, type: string}} Handler
 * @typedef {{index: number, kind: string, text: string, target?: string, resolvedAt?: number}} Constant
 * @typedef {{name: string, file: string, source?: string[], pool: Constant[], methods: Method[]}} Listing
 * @typedef {{id: number, name: string, title: string, max_locals: number, max_stack: number, code: Instruction[], variables: Variable[],
 *            handlers: Handler[], owner: Listing, indexAt: Map<number, number>}} Method
 * @typedef {{id: number, method: Method, caller: Frame | null, depth: number, locals: string[], stack: string[],
 *            index: number, calling: boolean}} Frame  `index` is that of the instruction that runs next, or is calling
 * @typedef {{id: number, name: string, frames: Past<Frame | null>, locks: Past<string[]>, from: number, until: number}} Thread
 * @typedef {{names?: string[], length?: number, values: string[], writes: Map<number, Past<string>>}} Contents
 * @typedef {{id: number, value: string, contents: Past<Contents>}} HeapObject
 * @typedef {{kind: string, text: string}} Remark
 * @typedef {{number: number, say: string, thread?: Thread, before?: Frame, entered?: Frame, stack: string[],
 *            remarks?: Remark[], write?: {object?: number, slot: number}}} Step  `before` is the frame that it ran in
 */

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
}

/** @param {string} value */
export function slotsOf(value) {
    return value[0] === "J" || value[0] === "D" ? 2 : 1;
}

/**
 * As a person reads it: 5, 5L, 2.5f, Point#1.
 * @param {string} value
 */
export function valueText(value) {
    const text = value.slice(2);
    if (value[0] === "J") return `${text}L`;
    if (value[0] === "F" && !/[NI]/.test(text)) return `${text}f`;
    return value[0] === "R" ? `pc ${text}` : text;
}

/** @param {string[]} stack */
export function stackText(stack) {
    return `[${stack.map(valueText).join(", ")}]`;
}

/** @param {Instruction} instruction */
export function instructionText({ op, operands }) {
    return operands && !op.endsWith("switch") ? `${op} ${operands}` : op;
}

/**
 * @param {Frame} frame
 * @param {number} slot
 */
export function variableName({ method, index }, slot) {
    const { pc } = method.code[index];
    return method.variables.find((each) => each.slot === slot && each.start <= pc && pc < each.end)?.name;
}

/**
 * The values that the frame's next instruction takes from its stack.
 * @param {Frame} frame
 */
export function operandsOf({ method, index, stack }) {
    let first = stack.length;
    for (let slots = 0; slots < method.code[index].pops && first > 0; ) slots += slotsOf(stack[--first]);
    return stack.slice(first);
}

/** @param {Frame} frame */
function resumed(frame) {
    return frame.calling ? { ...frame, calling: false, index: Math.min(frame.index + 1, frame.method.code.length - 1) } : frame;
}

// These come while an instruction runs, and belong to the step that follows them.
const LEADING_EVENTS = new Set(["start", "class", "verify", "resolve", "object", "free", "io"]);

export class Run {
    program = "";
    /** @type {Step[]} by position */
    steps = [{ number: 0, say: "", stack: [] }];
    /** @type {Map<number, Thread>} */
    threads = new Map();
    /** @type {Map<number, HeapObject>} */
    objects = new Map();
    /** @type {Map<string, HeapObject>} the static fields of classes, by their value */
    classes = new Map();
    /** @type {Map<string, string[]>} by file */
    sources = new Map();
    /** @type {{positions: number[], pieces: {fd: number, text: string}[]}} */
    output = { positions: [], pieces: [] };
    /** @type {Map<number, Method>} */
    #methods = new Map();
    /** @type {any[]} */
    #leading = [];
    #awaitsCallee = false;

    get last() {
        return this.steps.length - 1;
    }

    /** @param {any} event */
    add(event) {
        if (Array.isArray(event)) {
            this.#addStep(event);
            return;
        }
        this.#leading.push(event);
        if (event.ev === "call" && this.last > 0 && !this.#awaitsCallee) this.#addEntry(event);
        else if (!LEADING_EVENTS.has(event.ev) && event.state !== "started") this.finish();
        this.#awaitsCallee &&= event.ev !== "call";
    }

    /** @param {any} call */
    #addEntry(call) {
        /** @type {Step} */
        const entry = { number: this.steps[this.last].number, say: `E${call.say.slice(1)}.`, stack: [] };
        this.steps.push(entry);
        call.say = "";
        this.finish();
        entry.thread = this.threads.get(call.t);
        entry.entered = entry.thread?.frames.values.at(-1) ?? undefined;
    }

    /** @param {any[]} step as trace_page.c writes it */
    #addStep([t, pc, stack, say, outcome, number = this.steps[this.last].number + 1]) {
        const thread = this.threads.get(t);
        const frame = thread?.frames.values.at(-1);
        if (!thread || !frame) return;
        const { method } = frame;
        const ran = method.indexAt.get(pc) ?? 0;
        const index = outcome === null ? Math.min(ran + 1, method.code.length - 1) : (method.indexAt.get(outcome) ?? ran);
        if (this.last === 0) this.steps[0].number = number - 1;
        this.steps.push({ number, say, stack, thread, before: ran === frame.index ? frame : { ...frame, index: ran }, remarks: undefined, write: undefined });
        this.finish();
        thread.frames.set(this.last, { ...frame, stack, index, calling: outcome === "calling" });
        this.#awaitsCallee = outcome === "calling";
    }

    /** Applies the events that were waiting for a step. */
    finish() {
        for (const event of this.#leading) this.#apply(event);
        this.#leading.length = 0;
    }

    /**
     * The object that a value refers to; for a class, its static fields.
     * @param {string} value
     */
    objectOf(value) {
        if (!value.startsWith("A:") || value[2] === '"') return undefined;
        return this.classes.get(value) ?? this.objects.get(Number(value.slice(value.lastIndexOf("#") + 1)));
    }

    /** @param {any} event */
    #apply(event) {
        const position = this.last;
        if (event.say)
            (this.steps[position].remarks ??= []).push({ kind: event.ev, text: event.say + (event.ev === "verify" ? event.message.replace(/^.*/, "") : "") });
        if (event.ev === "start") this.program = event.program;
        else if (event.listing) this.#addListing(event.listing);
        else if (event.ev === "resolve") this.#resolve(event);
        else if (event.ev === "object") this.#addObject(event);
        else if (event.ev === "io") {
            this.output.positions.push(position);
            this.output.pieces.push(event);
        } else if (event.ev === "thread" && event.state === "started")
            this.threads.set(event.t, { id: event.t, name: event.name, frames: new Past(), locks: new Past(), from: position, until: Infinity });
        else {
            const thread = this.threads.get(event.t);
            if (thread) this.#applyToThread(thread, event);
        }
    }

    /** @param {Listing} listing */
    #addListing(listing) {
        if (listing.source) this.sources.set(listing.file, listing.source);
        for (const method of listing.methods) {
            method.owner = listing;
            method.indexAt = new Map(method.code.map(({ pc }, index) => [pc, index]));
            this.#methods.set(method.id, method);
        }
    }

    /** @param {any} event */
    #resolve(event) {
        const constant = this.#methods.get(event.method)?.owner.pool.find(({ index }) => index === event.index);
        const name = event.kind === "Fieldref" || event.kind === "String" ? `${event.name.replace(/^[^"]*\./, "")}, ` : "";
        if (constant) Object.assign(constant, { target: name + event.target, resolvedAt: event.earlier ? -1 : this.last });
    }

    /** @param {any} event */
    #addObject({ id, value, names, length, values = [] }) {
        const object = this.objects.get(id) ?? { id, value, contents: new Past() };
        this.objects.set(id, object);
        if (id < 0) this.classes.set(value, object);
        object.contents.set(this.last, { names, length, values, writes: new Map() });
    }

    /**
     * @param {Thread} thread
     * @param {any} event
     */
    #applyToThread(thread, event) {
        const position = this.last;
        const frame = thread.frames.values.at(-1) ?? null;
        if (event.ev === "thread") thread.until = position;
        else if (event.ev === "monitor") {
            const locks = thread.locks.values.at(-1) ?? [];
            const held = locks.lastIndexOf(event.value);
            thread.locks.set(position, event.state === "enter" ? [...locks, event.value] : locks.filter((_, i) => i !== held));
        } else if (event.ev === "set" && event.object) this.#write(event);
        else if (event.ev === "call") thread.frames.set(position, this.#enter(frame, event));
        else if (frame && frame.id === event.frame) thread.frames.set(position, this.#change(frame, event));
    }

    /** @param {any} event */
    #write({ object, slot, value }) {
        const writes = this.objects.get(object)?.contents.values.at(-1)?.writes;
        if (!writes) return;
        if (!writes.has(slot)) writes.set(slot, new Past());
        writes.get(slot)?.set(this.last, value);
        this.steps[this.last].write = { object, slot };
    }

    /**
     * @param {Frame | null} caller
     * @param {any} event
     * @returns {Frame | null}
     */
    #enter(caller, { frame: id, method: methodId, locals, stack = [], pc = 0, calling = false }) {
        const method = this.#methods.get(methodId);
        if (!method) return caller;
        return { id, method, caller, depth: (caller?.depth ?? 0) + 1, locals, stack, index: method.indexAt.get(pc) ?? 0, calling };
    }

    /**
     * The thread's top frame after the event.
     * @param {Frame} frame
     * @param {any} event
     * @returns {Frame | null}
     */
    #change(frame, event) {
        const { method, caller } = frame;
        const step = this.steps[this.last];
        switch (event.ev) {
            case "set": {
                if (event.stack) return { ...resumed(frame), stack: event.stack };
                const locals = frame.locals.slice();
                locals[event.slot] = event.value;
                // JVMS 2.6.1: writing half of a long or a double destroys it.
                if (slotsOf(event.value) === 2) locals[event.slot + 1] = "";
                if (slotsOf(locals[event.slot - 1] ?? "") === 2) locals[event.slot - 1] = "";
                step.write = { slot: event.slot };
                return { ...frame, locals };
            }
            case "return":
                if (!caller || !event.direct) return caller;
                return { ...resumed(caller), stack: event.value ? [...caller.stack, event.value] : caller.stack };
            case "handler":
                return { ...frame, stack: [event.value], calling: false, index: method.indexAt.get(event.pc) ?? 0 };
            case "unwind":
                return caller;
            default:
                return frame;
        }
    }
}

/**
 * The fields or elements of an object as they were at a position.
 * @param {HeapObject} object
 * @param {number} position
 */
export function contentsAt(object, position) {
    const contents = object.contents.at(position) ?? object.contents.values[0];
    return { ...contents, values: contents.values.map((value, slot) => contents.writes.get(slot)?.at(position) ?? value) };
}

/**
 * @param {string} base64 of the deflated lines of a trace
 * @returns {Promise<Run>}
 */
export async function readRun(base64) {
    const packed = atob(base64);
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const decoder = new TextDecoder();
    const run = new Run();
    let rest = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        const text = rest + decoder.decode(piece.value, { stream: true });
        const end = Math.max(0, text.lastIndexOf("\n"));
        for (const event of JSON.parse(`[${text.slice(0, end).replaceAll("\n", ",")}]`)) run.add(event);
        rest = text.slice(end === 0 ? 0 : end + 1);
    }
    run.finish();
    return run;
}
