// Values and instructions as the trace spells them (docs/trace-format.md), and as a person reads them.

/**
 * @typedef {import("./replay.js").Frame} Frame
 * @typedef {import("./replay.js").Instruction} Instruction
 */

/** @param {string} value */
export function slotsOf(value) {
    return value[0] === "J" || value[0] === "D" ? 2 : 1;
}

/**
 * A stack as it lies in its slots, with "" for the second half of a long or a double.
 * @param {string[]} stack
 */
export function inSlots(stack) {
    return stack.flatMap((value) => (slotsOf(value) === 2 ? [value, ""] : [value]));
}

/** @param {string} value */
export function isString(value) {
    return value.startsWith('A:"');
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

/**
 * "1 frame", "2,993 frames".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Instruction} instruction */
export function instructionText({ op, operands }) {
    return operands && !op.endsWith("switch") ? `${op} ${operands}` : op;
}

/**
 * The instruction that the frame runs next, or is calling.
 * @param {Frame} frame
 */
export function instructionOf({ method, index }) {
    return method.code[index];
}

/**
 * @param {Frame} frame
 * @param {number} slot
 */
export function variableName(frame, slot) {
    const { pc } = instructionOf(frame);
    return frame.method.variables.find((each) => each.slot === slot && each.start <= pc && pc < each.end)?.name;
}

/**
 * The locals that the source can name here. If the class does not name its variables, that is all that hold a value.
 * @param {Frame} frame
 */
export function variablesOf(frame) {
    return frame.locals.flatMap((value, slot) => {
        const name = value && (frame.method.variables.length > 0 ? variableName(frame, slot) : `local ${slot}`);
        return name ? [{ slot, name, value }] : [];
    });
}

/**
 * The values that the frame's next instruction takes from its stack.
 * @param {Frame} frame
 */
export function operandsOf(frame) {
    const { stack } = frame;
    let first = stack.length;
    for (let slots = 0; slots < instructionOf(frame).pops && first > 0; ) slots += slotsOf(stack[--first]);
    return stack.slice(first);
}
