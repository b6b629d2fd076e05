// Replays JSON Lines traces, knowing nothing of the recorder, and holds every step against the table of stack
// effects, max_stack and max_locals. Usage: node checker.js TRACE...
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const table = readFileSync(new URL("../../src/classfile/bytecodes.def", import.meta.url), "utf8");
const effects = new Map([...table.matchAll(/^BYTECODE\(\w+,\s*(\w+),\s*\w+,\s*"(.*?)",\s*"(.*?)"/gm)].map(([, code, pops, pushes]) => [Number(code), { pops, pushes }]));

const isWide = (value) => value[0] === "J" || value[0] === "D";
const slotCount = (values) => values.reduce((sum, value) => sum + (isWide(value) ? 2 : 1), 0);
const kindsOf = (values) => values.map((value) => value[0]).join("");
const descriptorKinds = (types) => types.replace(/\[*L[^;]*;|\[+./g, "A").replace(/[ZBCS]/g, "I").replace("V", "");
const CONSTANT_KINDS = { Integer: "I", Long: "J", Float: "F", Double: "D" };
const INT_OPERATIONS = { iadd: (a, b) => (a + b) | 0, isub: (a, b) => (a - b) | 0, imul: Math.imul, iand: (a, b) => a & b, ixor: (a, b) => a ^ b };

// The kinds that an instruction pops and pushes, with the table's * filled in from the pool.
function effectOf(instruction, pool) {
    const { pops, pushes } = effects.get(instruction.opcode);
    if (instruction.op === "multianewarray") return { pops: "I".repeat(Number(instruction.operands.split(", ")[1])), pushes };
    if (!(pops + pushes).includes("*")) return { pops, pushes };
    const { kind, text } = pool.get(instruction.pool);
    if (instruction.op.startsWith("ldc") && kind !== "Dynamic") return { pops, pushes: CONSTANT_KINDS[kind] ?? "A" };
    if (text.endsWith("...")) return null; // a listing cuts very long descriptors short
    const [, parameters, result] = text.match(/:(?:\((.*)\))?([^:]*)$/);
    return { pops: pops.replace("*", descriptorKinds(parameters ?? result)), pushes: pushes.replace("*", descriptorKinds(result)) };
}

// An int may come to be shown as a char or a boolean, and a String has no text until it is constructed.
function assertSame(actual, expected, what) {
    const restyled = actual[0] === expected[0] && (actual[0] === "I" ? /['a-z]/.test(actual + expected) : /^A:String#/.test(expected));
    assert(actual === expected || restyled, `${what}: ${actual}, where ${expected} was expected`);
}

function checkShuffle(before, after, { pops, pushes }) {
    const inSlots = (values) => values.flatMap((value) => (isWide(value) ? [value, "-"] : [value]));
    const slots = inSlots(before);
    const taken = slots.splice(slots.length - pops.length);
    assert.deepEqual(inSlots(after), [...slots, ...[...pushes].map((letter) => taken[letter.charCodeAt(0) - 97])]);
}

function checkEffect(frame, instruction, step) {
    const effect = effectOf(instruction, frame.method.pool);
    frame.result = effect?.pushes;
    if (effect === null) return;
    if (/[a-d]/.test(effect.pops)) return checkShuffle(frame.stack, step.stack, effect);
    const kept = frame.stack.length - effect.pops.length;
    assert(kept >= 0, "the stack underflows");
    frame.popped = frame.stack.slice(kept);
    assert.equal(kindsOf(frame.popped).replace("R", "A"), effect.pops);
    assert.equal(slotCount(frame.popped), instruction.pops);
    if (step.threw) return assert.deepEqual(step.stack, []);
    assert.equal(kindsOf(step.stack), kindsOf(frame.stack.slice(0, kept)) + (step.calling ? "" : effect.pushes));
    frame.stack.slice(0, kept).forEach((value, i) => assertSame(step.stack[i], value, "below the operands"));
    if (/^.load/.test(step.op)) assertSame(step.stack[kept], frame.locals[instruction.local], "the load");
    const numbers = [...frame.popped, step.stack[kept] ?? ""].map((value) => Number(value.slice(2)));
    if (step.op in INT_OPERATIONS && !numbers.includes(NaN)) assert.equal(numbers[2], INT_OPERATIONS[step.op](numbers[0], numbers[1]));
}

class Replay {
    methods = new Map();
    threads = new Map();
    objects = new Map();
    lastStep = undefined;
    steps = 0;

    class({ listing }) {
        const pool = new Map(listing?.pool.map((entry) => [entry.index, entry]));
        for (const method of listing?.methods ?? [])
            this.methods.set(method.id, { ...method, pool, at: new Map(method.code.map((each, i) => [each.pc, { ...each, following: method.code[i + 1]?.pc }])) });
    }

    object({ id, value }) {
        this.objects.set(id, value);
    }

    free({ id }) {
        assert(this.objects.delete(id));
    }

    thread({ t, state }) {
        if (state === "started") this.threads.set(t, []);
        else assert.equal(this.threads.get(t).length, 0, "a thread ends with frames");
    }

    top({ t, frame }) {
        const top = this.threads.get(t).at(-1);
        assert.equal(top?.id, frame, "the event is not of the top frame");
        return top;
    }

    call({ t, frame, method, locals, direct, stack = [], pc = 0, calling }) {
        const caller = this.threads.get(t).at(-1);
        assert(!direct || caller.calling);
        assert(locals.length <= this.methods.get(method).max_locals);
        this.threads.get(t).push({ id: frame, method: this.methods.get(method), locals: [...locals], stack, pc, calling });
    }

    step(event) {
        const frame = this.top(event);
        const instruction = frame.method.at.get(event.pc);
        assert(this.lastStep === undefined || event.n === this.lastStep + 1, "a step is missing");
        assert(!frame.calling && event.pc === frame.pc, `pc ${frame.pc} was next`);
        assert.equal(event.op, instruction.op);
        assert(slotCount(event.stack) <= frame.method.max_stack, "the stack exceeds max_stack");
        assert(event.next === undefined || /^(if|goto|jsr|ret)|switch/.test(event.op), "only a branch may jump");
        checkEffect(frame, instruction, event);
        for (const value of event.stack) {
            const id = value.match(/^A:[^"].*#(\d+)$/)?.[1];
            if (id) assert.equal(this.objects.get(Number(id)), value, "the object is not known");
        }
        Object.assign(frame, { stack: event.stack, calling: event.calling, op: event.op, pc: event.calling ? event.pc : (event.next ?? instruction.following) });
        this.lastStep = event.n;
        this.steps++;
    }

    resume(frame, stack) {
        if (frame.result !== undefined) assert.equal(kindsOf(stack), kindsOf(frame.stack) + frame.result);
        assert(frame.calling && slotCount(stack) <= frame.method.max_stack);
        Object.assign(frame, { stack, calling: false, pc: frame.method.at.get(frame.pc).following });
    }

    set(event) {
        if (event.object) return assert(this.objects.has(event.object), "the object is not known");
        const frame = this.top(event);
        if (event.stack) return this.resume(frame, event.stack);
        assert(event.slot + slotCount([event.value]) <= frame.method.max_locals, "the local is beyond max_locals");
        if (frame.op.includes("store")) assertSame(event.value, frame.popped[0], "the store");
        frame.locals[event.slot] = event.value;
    }

    return(event) {
        assert.match(this.top(event).op, /return$/);
        const frames = this.threads.get(event.t);
        frames.pop();
        if (event.direct) this.resume(frames.at(-1), [...frames.at(-1).stack, ...(event.value ? [event.value] : [])]);
    }

    handler(event) {
        const frame = this.top(event);
        assert(frame.method.handlers.some(({ pc }) => pc === event.pc));
        Object.assign(frame, { stack: [event.value], calling: false, pc: event.pc });
    }

    unwind(event) {
        this.top(event);
        this.threads.get(event.t).pop();
    }
}

export function readEvents(path) {
    return readFileSync(path, "utf8").trimEnd().split("\n").map((line) => JSON.parse(line));
}

// Returns how many steps there were.
export function checkTrace(path) {
    const events = readEvents(path);
    assert.deepEqual([events[0].ev, events[0].version, events.at(-1).ev], ["start", 1, "end"], path);
    const replay = new Replay();
    events.forEach((event, line) => {
        try {
            replay[event.ev]?.(event);
        } catch (error) {
            throw new Error(`${path}:${line + 1} (${events[0].program}): ${JSON.stringify(event)}\n${error.message}`, { cause: error });
        }
    });
    return replay.steps;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    let steps = 0;
    for (const path of process.argv.slice(2)) {
        try {
            steps += checkTrace(path);
        } catch (error) {
            console.error(error.message);
            process.exitCode = 1;
        }
    }
    console.log(`${steps} steps in ${process.argv.length - 2} traces hold.`);
}
