// Tells in words what led to the position that is shown.
import { byId, element } from "../../inspect/web/base.js";
import { previousStop } from "./moves.js";
import { counted, instructionOf, instructionText, stackText, valueText, variablesOf } from "./values.js";

/** @typedef {import("./picture.js").View} View */

const MOST_REMARKS = 16;
// These are about the machine, and not about the source.
const VM_REMARKS = new Set(["class", "resolve"]);

/**
 * For those who hear the page.
 * @param {import("./replay.js").Frame | null | undefined} frame
 */
function spokenFrame(frame) {
    if (!frame) return "";
    const locals = variablesOf(frame).map(({ name, value }) => `${name} = ${valueText(value)}`);
    return `In ${frame.method.title}, the stack is ${stackText(frame.stack)}. Locals: ${locals.join(", ") || "none"}.`;
}

/**
 * @param {View} view
 * @returns {[string, string]} what ran, and a sentence
 */
function headlineOf({ run, position, lines }) {
    const { before, say } = run.steps[position];
    if (run.last === 0) return ["", "No watched instruction ran."];
    if (position === 0) return ["", `Before the first step. Press the right arrow key, or Step, to run one ${lines ? "line" : "instruction"}.`];
    if (!before) return ["", say];
    const ran = instructionOf(before);
    if (!lines || !ran.line) return [instructionText(ran), say];
    return [`line ${ran.line}`, run.sources.get(before.method.owner.file)?.[ran.line - 1]?.trim() ?? `of ${before.method.title}`];
}

/** @param {View} view */
export function showStory(view) {
    const { run, position, lines, thread } = view;
    const [ran, sentence] = headlineOf(view);
    byId("instruction").textContent = ran;
    byId("sentence").textContent = sentence;
    byId("sentence").classList.toggle("mono", ran.startsWith("line "));
    const steps = run.steps.slice(Math.min(previousStop(view) + 1, position), position + 1).filter((step) => step.thread === run.steps[position].thread);
    const remarks = steps.flatMap((step) => step.remarks ?? []).filter(({ kind }) => !lines || !VM_REMARKS.has(kind));
    const hidden = remarks.length - MOST_REMARKS;
    if (hidden > 1) remarks.splice(MOST_REMARKS / 2, hidden, { kind: "", text: counted(hidden, "more remark") });
    remarks.push(...run.deadlocks.filter((deadlock) => deadlock.position <= position));
    byId("remarks").replaceChildren(...remarks.map(({ kind, text }) => element("li", { class: kind }, text)));
    byId("spoken").textContent = spokenFrame(thread?.frames.at(position));
}

/**
 * Adds a remark that lasts until the next move.
 * @param {string} text
 */
export function showNotice(text) {
    document.querySelector("#remarks .notice")?.remove();
    byId("remarks").prepend(element("li", { class: "notice" }, text));
}
