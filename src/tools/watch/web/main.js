// The controls, and what the page shows at one position.
import { byId, connectThemeButton, element, pageData, reveal } from "../../tools/inspect/web/base.js";
import { standaloneSvg } from "./drawing.js";
import { animateStep } from "./motion.js";
import { connectPanels, showMethod, showOutput } from "./panels.js";
import { Picture } from "./picture.js";
import { isRightStack } from "./predict.js";
import { instructionText, readRun, stackText, valueText, variableName } from "./replay.js";
import { drawTimeline } from "./timeline.js";

const MOST_REMARKS = 12;
const MOTION_MILLISECONDS = 550;
const PICTURE_UNITS_PER_EM = 15;
const ADDRESS_DELAY = 120; // browsers refuse to change the address very often

const run = await readRun(pageData());
const inputById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const page = {
    position: 0,
    /** @type {Picture | undefined} */
    picture: undefined,
    /** @type {import("./replay.js").Method | undefined} the one whose code is shown */
    method: undefined,
    predicting: false,
    score: { right: 0, asked: 0 },
    playTimer: 0,
    addressTimer: 0,
};

/** @param {import("./replay.js").Frame | undefined} frame */
function instructionOf(frame) {
    return frame?.method.code[frame.index];
}

/** @param {import("./replay.js").Frame | null | undefined} frame */
function spokenFrame(frame) {
    if (!frame) return "";
    const locals = frame.locals.flatMap((value, slot) => (value ? [`${variableName(frame, slot) ?? `local ${slot}`} = ${valueText(value)}`] : []));
    return `In ${frame.method.title}, the stack is ${stackText(frame.stack)}. Locals: ${locals.join(", ") || "none"}.`;
}

function showStory() {
    const { before, say, remarks = [] } = run.steps[page.position];
    const ran = instructionOf(before);
    const opening = run.last === 0 ? "No watched instruction ran." : "Before the first step. Press the right arrow key, or Step, to run one instruction.";
    byId("instruction").textContent = ran ? instructionText(ran) : "";
    byId("sentence").textContent = page.position > 0 ? say : opening;
    const shown = remarks.length > MOST_REMARKS ? [...remarks.slice(0, MOST_REMARKS - 2), { kind: "", text: `${remarks.length - MOST_REMARKS + 1} more` }, remarks[remarks.length - 1]] : remarks;
    byId("remarks").replaceChildren(...shown.map(({ kind, text }) => element("li", { class: kind }, text)));
}

function showQuestion() {
    const coming = run.steps[page.position + 1];
    const next = instructionOf(coming?.before);
    byId("guessing").hidden = !page.predicting;
    byId("question").replaceChildren(...(next ? ["What is this frame's stack after ", element("code", {}, instructionText(next)), "?"] : [coming ? "A new frame comes next: press Enter." : "That was the last step."]));
    byId("verdict").textContent = inputById("guess").value = "";
}

function showControls() {
    const { number } = run.steps[page.position];
    inputById("slider").value = String(page.position);
    inputById("slider").ariaValueText = `step ${number}`;
    inputById("number").value = String(number);
    clearTimeout(page.addressTimer);
    page.addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${number}`), ADDRESS_DELAY);
}

/**
 * Of a frame that is too tall to be seen whole, the operand stack matters most, and that is at its foot.
 * @param {Element} panel
 * @param {Element} frame
 */
function revealFrame(panel, frame) {
    const { height, bottom } = frame.getBoundingClientRect();
    if (height > panel.clientHeight) panel.scrollTop += bottom - panel.getBoundingClientRect().bottom;
    else reveal(panel, frame);
}

/** @param {boolean} moves whether to show the step happening */
function show(moves) {
    const { position, picture: old } = page;
    const step = run.steps[position];
    const coming = run.steps[position + 1];
    const subject = (page.predicting || position === 0 ? coming : step) ?? step;
    const top = subject.thread?.frames.at(position);
    const panel = byId("picture");
    const room = (panel.clientWidth * PICTURE_UNITS_PER_EM) / parseFloat(getComputedStyle(panel).fontSize);
    page.picture = new Picture(run, position, subject.thread, room);
    panel.replaceChildren(page.picture.svg);
    if (moves && old) animateStep(old, page.picture, Math.min(MOTION_MILLISECONDS, page.playTimer ? 0.8 * Number(inputById("speed").value) : Infinity));
    const running = panel.querySelector(".running");
    if (running) revealFrame(panel, running);
    byId("spoken").textContent = spokenFrame(top);

    const frame = subject.before ?? top;
    const ran = step.before?.id === frame?.id ? instructionOf(step.before) : undefined;
    const next = top && top.id === frame?.id && !top.calling ? instructionOf(top) : undefined;
    page.method = frame?.method;
    if (page.method) showMethod(run, position, page.method, ran, next);
    showOutput(run, position);
    showStory();
    showQuestion();
    showControls();
}

/** @param {number} wanted */
function goTo(wanted) {
    const position = Math.max(0, Math.min(run.last, Math.round(wanted) || 0));
    const moves = position === page.position + 1;
    page.position = position;
    show(moves);
}

/** @param {number} number as the trace counts steps */
function goToNumber(number) {
    const position = run.steps.findIndex((step) => step.number >= number);
    goTo(position < 0 ? run.last : position);
}

/**
 * Runs on until the thread's stack is no deeper than `below` frames under the one that runs next.
 * @param {number} below
 */
function runUntilDepth(below) {
    const { thread, entered, before = entered } = run.steps[page.position + 1] ?? {};
    let position = page.position + 1;
    while (thread && before && position < run.last && (run.steps[position].thread !== thread || (thread.frames.at(position)?.depth ?? 0) > before.depth - below)) position++;
    goTo(position);
}

/**
 * Goes to the next time that a line or an instruction runs, starting over at the end.
 * @param {number} line
 * @param {number | undefined} pc
 */
function goToCode(line, pc) {
    for (let ahead = 0; ahead < run.last; ahead++) {
        const position = ((page.position + ahead) % run.last) + 1;
        const { before } = run.steps[position];
        const ran = instructionOf(before);
        if (pc === undefined ? ran?.line === line && before?.method.owner.file === page.method?.owner.file : ran?.pc === pc && before?.method === page.method)
            return goTo(position);
    }
}

/** @param {boolean} playing */
function setPlaying(playing) {
    clearInterval(page.playTimer);
    const advance = () => (page.position < run.last ? goTo(page.position + 1) : setPlaying(false));
    page.playTimer = playing ? setInterval(advance, Number(inputById("speed").value)) : 0;
    byId("play").ariaPressed = String(playing);
    if (playing) goTo(page.position < run.last ? page.position + 1 : 0);
}

function togglePredicting() {
    page.predicting = !page.predicting;
    page.score = { right: 0, asked: 0 };
    byId("predict").ariaPressed = String(page.predicting);
    show(false);
    if (page.predicting) byId("guess").focus();
}

function checkGuess() {
    const coming = run.steps[page.position + 1];
    if (!coming?.before) return goTo(page.position + 1);
    const right = isRightStack(inputById("guess").value, coming.stack);
    page.score.asked++;
    page.score.right += Number(right);
    goTo(page.position + 1);
    const answer = stackText(coming.stack);
    byId("verdict").className = right ? "right" : "wrong";
    byId("verdict").textContent = `${right ? `Right: ${answer}.` : `Not quite: it was ${answer}.`} Score: ${page.score.right} of ${page.score.asked}.`;
}

function exportPicture() {
    if (!page.picture) return;
    const href = `data:image/svg+xml,${encodeURIComponent(standaloneSvg(page.picture.svg))}`;
    element("a", { href, download: `${run.program.replace(/^.*\//, "")}-step-${run.steps[page.position].number}.svg` }).click();
}

/** @type {Record<string, () => void>} by the id of its button */
const actions = {
    first: () => goTo(0),
    back: () => goTo(page.position - 1),
    forward: () => goTo(page.position + 1),
    over: () => runUntilDepth(0),
    out: () => runUntilDepth(1),
    last: () => goTo(run.last),
    play: () => setPlaying(page.playTimer === 0),
    predict: togglePredicting,
    export: exportPicture,
};

/** @type {Record<string, string>} */
const keyActions = { Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "forward", PageDown: "forward", ArrowDown: "over", ArrowUp: "out", End: "last", " ": "play", p: "predict" };

/** @param {string} name */
function act(name) {
    if (name !== "play") setPlaying(false);
    actions[name]();
}

/**
 * Whether the focused element needs the key for itself. A clicker's keys always step.
 * @param {string} key
 * @param {Element} target
 */
function keepsKey(key, target) {
    if (key.startsWith("Page")) return false;
    if (key === "ArrowUp" || key === "ArrowDown") return target.matches("select, #number, .content:focus-visible");
    return target.matches(key === " " ? "button, select, #guess, #number" : "#guess, #number");
}

function followAddress() {
    goToNumber(Number(location.hash.match(/\d+/)?.[0] ?? 0));
}

function connectControls() {
    for (const name of Object.keys(actions)) byId(name).addEventListener("click", () => act(name));
    document.addEventListener("keydown", (event) => {
        const name = keyActions[event.key];
        if (!name || event.altKey || event.ctrlKey || event.metaKey || keepsKey(event.key, /** @type {Element} */ (event.target))) return;
        event.preventDefault();
        act(name);
    });
    byId("guessing").addEventListener("submit", (event) => {
        event.preventDefault();
        checkGuess();
    });
    byId("slider").addEventListener("input", () => goTo(Number(inputById("slider").value)));
    byId("number").addEventListener("change", () => goToNumber(Number(inputById("number").value)));
    byId("speed").addEventListener("change", () => setPlaying(page.playTimer !== 0));
    addEventListener("hashchange", followAddress);
    addEventListener("resize", () => show(false));
    connectThemeButton(byId("theme"));
    connectPanels(goToCode);
}

byId("title").textContent = run.program;
byId("total").textContent = run.steps[run.last].number.toLocaleString("en");
inputById("slider").max = String(run.last);
byId("timeline").prepend(drawTimeline(run));
connectControls();
followAddress();
