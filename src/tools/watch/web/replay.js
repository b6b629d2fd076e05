// Reads the events once, and keeps every state. Frames are never changed, only replaced, and all else is kept with
// the position at which it came about; so any position is a look-up. docs/trace-format.md describes the events.
// Position 0 is before the first recorded step. Each further one follows a step, or something that the VM does between
// steps: it enters a frame that no step has called, such as an initialiser's, or it offers an exception to a frame.
import { Heap, Past } from "./objects.js";
import { instructionOf, operandsOf, slotsOf } from "./values.js";

/**
 * @typedef {import("./objects.js").Cell} Cell
 * @typedef {{pc: number, op: string, pops: number, line?: number, pool?: number, local?: number, operands?: string, comment?: string}} Instruction
 * @typedef {{slot: number, start: number, end: number, name: string}} Variable
 * @typedef {{start: number, end: number, pc: number, type: string}} Handler
 * @typedef {{index: number, kind: string, text: string, target?: string, resolvedAt?: number}} Constant
 * @typedef {{name: string, file: string, source?: string[], pool: Constant[], methods: Method[]}} Listing
 * @typedef {{id: number, name: string, title: string, max_locals: number, max_stack: number, code: Instruction[], variables: Variable[],
 *            handlers: Handler[], owner: Listing, indexAt: Map<number, number>}} Method
 * @typedef {{id: number, name: string, frames: Past<Frame | null>, locks: Past<string[]>}} Thread
 * @typedef {{kind: string, text: string}} Remark
 */

/**
 * @typedef {object} Frame
 * @property {number} id
 * @property {Method} method
 * @property {Frame | null} caller
 * @property {number} depth
 * @property {boolean} direct whether the caller made the call itself, and not through unwatched code
 * @property {string[]} locals
 * @property {string[]} stack
 * @property {number} index of the instruction that runs next, or is calling, or has thrown
 * @property {number} ran the index of the last one to run, or -1
 * @property {boolean} calling
 */

/**
 * @typedef {object} Step  What led to a position.
 * @property {number} number as the trace counts steps
 * @property {number} part 0, or which of the positions between this step and the next it is
 * @property {string} say
 * @property {string[]} stack after the instruction
 * @property {Thread} [thread]
 * @property {Frame} [before] the frame that the instruction ran in
 * @property {Remark[]} [remarks]
 * @property {number} [local] the slot that it wrote
 * @property {Cell} [written]
 * @property {string} [thrown] the exception that is now looking for a handler
 * @property {Handler} [handler] the entry that caught one
 */

/** @param {Frame} frame */
function resumed(frame) {
    return frame.calling ? { ...frame, calling: false, index: Math.min(frame.index + 1, frame.method.code.length - 1) } : frame;
}

// These come while an instruction runs, and belong to the step that follows them.
const LEADING_EVENTS = new Set(["start", "class", "verify", "resolve", "object", "elements", "free", "io"]);

export class Run {
    program = "";
    /** Whether it was recorded to be seen line by line. */
    byLines = false;
    /** @type {Step[]} by position */
    steps = [{ number: 0, part: 0, say: "", stack: [] }];
    /** @type {Map<number, Thread>} */
    threads = new Map();
    heap = new Heap();
    /** @type {Map<string, string[]>} by file */
    sources = new Map();
    /** @type {{positions: number[], pieces: {fd: number, text: string}[]}} */
    output = { positions: [], pieces: [] };
    /** @type {(Remark & {position: number})[]} these hold from their position to the end */
    deadlocks = [];
    /** @type {Map<number, Method>} */
    #methods = new Map();
    /** @type {any[]} */
    #leading = [];
    #awaitsCallee = false;

    get last() {
        return this.steps.length - 1;
    }

    /**
     * The thread that a position is about, and its newest frame there.
     * @param {number} position
     */
    topAt(position) {
        const thread = this.steps[position].thread ?? this.steps[position + 1]?.thread;
        return { thread, top: thread?.frames.at(position) ?? undefined };
    }

    /**
     * The field or element that the step to this position wrote or read.
     * @param {number} position
     * @returns {Cell | undefined}
     */
    cellTouchedAt(position) {
        const { before, written, thrown } = this.steps[position];
        if (!before || !/^(get|.aload)/.test(instructionOf(before).op)) return written;
        const { comment = "" } = instructionOf(before);
        const [owner, index] = operandsOf(before);
        const dot = comment.lastIndexOf(".");
        const object = this.heap.objectOf(owner ?? `A:${comment.slice(0, dot)}.class`);
        // An index is an int, which may be spelled as a char.
        const slot = index ? (index[2] === "'" ? index.charCodeAt(3) : Number(index.slice(2))) : object?.names?.lastIndexOf(comment.slice(dot + 1));
        return object && slot !== undefined && slot >= 0 && !thrown ? { object, slot } : undefined;
    }

    /** @param {any} event */
    add(event) {
        if (Array.isArray(event)) {
            this.#addStep(event);
            return;
        }
        this.#leading.push(event);
        const isUncalled = event.ev === "call" && this.last > 0 && !this.#awaitsCallee;
        if (isUncalled || event.ev === "unwind" || event.ev === "handler") this.#addInterlude(event);
        else if (!LEADING_EVENTS.has(event.ev) && event.state !== "started") this.finish();
        this.#awaitsCallee &&= event.ev !== "call";
    }

    /** @param {any} event gets a position of its own, and its remark becomes the sentence there */
    #addInterlude(event) {
        const { number, part } = this.steps[this.last];
        this.steps.push({ number, part: part + 1, say: `${event.say.replace(/^enter/, "Enter")}.`, stack: [] });
        event.say = "";
        this.finish();
        this.steps[this.last].thread = this.threads.get(event.t);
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
        this.steps.push({ number, part: 0, say, stack, thread, before: ran === frame.index ? frame : { ...frame, index: ran } });
        this.finish();
        thread.frames.set(this.last, { ...frame, stack, index, ran, calling: outcome === "calling" });
        this.#awaitsCallee = outcome === "calling";
    }

    /** Applies the events that were waiting for a step. */
    finish() {
        for (const event of this.#leading) this.#apply(event);
        this.#leading.length = 0;
    }

    /** @param {any} event */
    #apply(event) {
        const position = this.last;
        const step = this.steps[position];
        if (event.ev === "deadlock") this.deadlocks.push({ kind: event.ev, text: event.say, position });
        else if (event.say) (step.remarks ??= []).push({ kind: event.ev, text: event.say + (event.ev === "verify" ? event.message.replace(/^.*/, "") : "") });
        if (event.ev === "start") Object.assign(this, { program: event.program.replace(/^.*\//, ""), byLines: Boolean(event.lines) });
        else if (event.listing) this.#addListing(event.listing);
        else if (event.ev === "resolve") this.#resolve(event);
        else if (event.ev === "object") step.written = this.heap.describe(event, position) ?? step.written;
        else if (event.ev === "elements") step.written = this.heap.splice(event, position) ?? step.written;
        else if (event.ev === "set" && event.object) step.written = this.heap.write(event, position);
        else if (event.ev === "io") {
            this.output.positions.push(position);
            this.output.pieces.push(event);
        } else if (event.ev === "thread" && event.state === "started")
            this.threads.set(event.t, { id: event.t, name: event.name, frames: new Past(), locks: new Past() });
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

    /**
     * @param {Thread} thread
     * @param {any} event
     */
    #applyToThread(thread, event) {
        const position = this.last;
        const frame = thread.frames.values.at(-1) ?? null;
        if (event.ev === "monitor") {
            const locks = thread.locks.values.at(-1) ?? [];
            const held = locks.lastIndexOf(event.value);
            thread.locks.set(position, event.state === "enter" ? [...locks, event.value] : locks.filter((_, i) => i !== held));
        } else if (event.ev === "call") thread.frames.set(position, this.#enter(frame, event));
        else if (frame && frame.id === event.frame) thread.frames.set(position, this.#change(frame, event));
    }

    /**
     * @param {Frame | null} caller
     * @param {any} event
     * @returns {Frame | null}
     */
    #enter(caller, { frame: id, method: methodId, locals, stack = [], pc = 0, calling = false, direct = false }) {
        const method = this.#methods.get(methodId);
        if (!method) return caller;
        return { id, method, caller, depth: (caller?.depth ?? 0) + 1, direct, locals, stack, index: method.indexAt.get(pc) ?? 0, ran: -1, calling };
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
                step.local = event.slot;
                return { ...frame, locals };
            }
            case "return":
                if (!caller || !event.direct) return caller;
                return { ...resumed(caller), stack: event.value ? [...caller.stack, event.value] : caller.stack };
            case "handler": {
                // Version 1 does not say which entry matched.
                const { pc } = instructionOf(frame);
                step.handler = method.handlers[event.entry] ?? method.handlers.find((each) => each.pc === event.pc && each.start <= pc && pc < each.end);
                return { ...frame, stack: [event.value], calling: false, index: method.indexAt.get(event.pc) ?? 0 };
            }
            case "throw":
            case "unwind":
                step.thrown = event.value;
                return event.ev === "throw" ? frame : caller;
            default:
                return frame;
        }
    }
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
