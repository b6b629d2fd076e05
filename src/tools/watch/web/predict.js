// Predict mode: the learner types the stack that the next instruction will leave.
import { countUpTo } from "./objects.js";
import { instructionOf, isString, valueText } from "./values.js";

/** @type {Record<string, string>} */
const KIND_NAMES = { I: "an int", J: "a long", F: "a float", D: "a double", A: "a reference", R: "a return address" };
/** @type {Record<string, string>} */
const CHAR_ESCAPES = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", s: " ", 0: "\0" };

/**
 * Reads a number as Java spells it. To the JVM a char and a boolean are ints, so 'a' is 97 and true is 1.
 * @param {string} text
 * @returns {{kind: string, amount: number | bigint} | undefined}
 */
function numberOf(text) {
    const [, unit, escape, char] = text.match(/^'(?:\\u([\da-f]{4})|\\(.)|(.))'$/is) ?? [];
    if (unit || escape || char) return { kind: "I", amount: BigInt(unit ? parseInt(unit, 16) : (char ?? CHAR_ESCAPES[escape] ?? escape).charCodeAt(0)) };
    if (text === "true" || text === "false") return { kind: "I", amount: BigInt(text === "true") };
    if (/^[-+]?\d+L?$/i.test(text)) return { kind: /L$/i.test(text) ? "J" : "I", amount: BigInt(text.replace(/L$/i, "")) };
    const [, digits, suffix] = text.match(/^([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|Infinity|NaN))([fd]?)$/i) ?? [];
    if (!digits) return undefined;
    return /f/i.test(suffix) ? { kind: "F", amount: Math.fround(Number(digits)) } : { kind: "D", amount: Number(digits) };
}

/**
 * A learner cannot know an object's number, so its class will do, with or without the lengths and outer names.
 * @param {string} text
 */
function namesOfObject(text) {
    const unnumbered = text.replace(/#\d+$/, "");
    if (text.startsWith('"')) return [unnumbered, "String"];
    const names = [text, unnumbered, unnumbered.replace(/\[\d+\]/, "[]")];
    return [...names, ...names.map((name) => name.replace(/^.*[.$](?=[A-Z])/, "")), text.slice(unnumbered.length), text.endsWith(".class") ? "Class" : ""];
}

/**
 * @param {string} guess
 * @param {string} value
 * @returns {string | undefined} undefined if it is right; else a remark on it, or ""
 */
function faultIn(guess, value) {
    const text = valueText(value);
    if (guess === "?" || guess === text) return undefined;
    const typed = numberOf(guess);
    const isUnquoted = isString(value) && !typed && guess !== "null" && text.replace(/#\d+$/, "") === `"${guess}"`;
    if (value[0] === "A") return isUnquoted || namesOfObject(text).includes(guess) ? undefined : "";
    const real = numberOf(value[0] === "F" ? `${value.slice(2)}f` : text);
    if (!typed || !real) return "";
    if (typed.kind !== real.kind) return Number(typed.amount) === Number(real.amount) ? `${guess} is ${KIND_NAMES[typed.kind]}, and ${text} is ${KIND_NAMES[real.kind]}.` : "";
    return Object.is(typed.amount, real.amount) ? undefined : "";
}

/**
 * @param {string} typed values from the bottom up, between commas or spaces, perhaps in brackets
 * @param {string[]} stack
 * @returns {{right: boolean, remark: string}}
 */
export function judgeGuess(typed, stack) {
    const inner = typed.trim().replace(/[\u201c\u201d]/g, '"').replace(/[\u2018\u2019]/g, "'").replace(/^\[(.*)\]$/, "$1").replace(/^empty$/i, "");
    const guesses = inner.match(/"(?:\\.|[^"])*"(?: \(\d+ chars\))?(?:#\d+)?|'(?:\\.|[^'])+'|pc \d+|[^\s,]+/g) ?? [];
    const faults = guesses.length === stack.length ? guesses.map((guess, i) => faultIn(guess, stack[i])).filter((fault) => fault !== undefined) : [""];
    return { right: faults.length === 0, remark: faults.find(Boolean) ?? "" };
}

/**
 * What to ask before the next position. A call into the JDK is asked about as a whole, whether or not it calls watched
 * code back: the learner cannot tell which it will do.
 * @param {import("./replay.js").Run} run
 * @param {number} position
 * @returns {{when: string, stack: string[]} | undefined} undefined if there is nothing to predict
 */
export function questionAt(run, position) {
    const { before, thread, thrown, stack } = run.steps[position + 1] ?? {};
    if (!before || !thread || thrown) return undefined;
    if (!instructionOf(before).op.startsWith("invoke")) return { when: "", stack };
    const { frames } = thread;
    const top = frames.at(position + 1);
    if (top && top.depth > before.depth && top.direct) return { when: " has moved the arguments to the new frame", stack };
    for (let i = countUpTo(frames.positions, position); i < frames.values.length; i++) {
        const frame = frames.values[i];
        if (!frame || frame.depth < before.depth) break;
        if (frame.id === before.id && !frame.calling) return run.steps[frames.positions[i]].handler ? undefined : { when: " has returned", stack: frame.stack };
    }
    return undefined;
}
