// Predict mode: the learner types the stack that the next instruction will leave.
import { valueText } from "./replay.js";

/**
 * A learner cannot know a new object's number, and need not type a suffix or quotes; `?` stands for any value.
 * @param {string} guess
 * @param {string} value
 */
function isRightValue(guess, value) {
    const text = valueText(value);
    if (guess === "?" || guess === text) return true;
    if (value[0] === "A") return [text.replace(/#\d+$/, ""), text.replace(/^[^"].*#/, "#"), text.replace(/^"(.*)"$/, "$1")].includes(guess);
    const bare = value.slice(2);
    const number = /^'.'$/.test(bare) ? String(bare.charCodeAt(1)) : bare.replace("true", "1").replace("false", "0");
    const typed = guess.replace(/(?<=[\d.])[LFD]$/i, "").replace(/^true$/, "1").replace(/^false$/, "0");
    return typed === number || ("FD".includes(value[0]) && Number(typed) === Number(number));
}

/**
 * @param {string} typed values from the bottom up, between commas or spaces, perhaps in brackets
 * @param {string[]} stack
 */
export function isRightStack(typed, stack) {
    const inner = typed.trim().replace(/[\u201c\u201d]/g, '"').replace(/[\u2018\u2019]/g, "'").replace(/^\[(.*)\]$/, "$1").replace(/^empty$/i, "");
    const guesses = inner.match(/"(?:\\.|[^"])*"(?: \(\d+ chars\))?|'(?:\\.|[^'])+'|pc \d+|[^\s,]+/g) ?? [];
    return guesses.length === stack.length && guesses.every((guess, i) => isRightValue(guess, stack[i]));
}
