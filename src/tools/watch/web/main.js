// The controls, and what the page shows at one position.
import { byId, connectSplitters, connectThemeButton, download, element, isDark, pageData } from "../../inspect/web/base.js";
import { animateMove } from "./motion.js";
import { nextRunOf, positionName, positionNamed, previousStop, stopBelow, stopFrom } from "./moves.js";
import { connectPanels, showMethod, showOutput } from "./panels.js";
import { standaloneSvg } from "./picture.js";
import { Plan } from "./plan.js";
import { judgeGuess, questionAt } from "./predict.js";
import { readRun } from "./replay.js";
import { Stage } from "./stage.js";
import { showNotice, showStory } from "./story.js";
import { connectTimeline, markTimeline } from "./timeline.js";
import { instructionOf, instructionText, stackText } from "./values.js";

const MOTION_MILLISECONDS = 550;
const ADDRESS_DELAY = 120; // browsers refuse to change the address very often
const ZOOM_FACTOR = 1.3;
const PAN_DISTANCE = 80;
const FEW_LINKS = 2;

const run = await readRun(pageData());
const stage = new Stage();
const [numberBox, guessBox, speedMenu] = ["number", "guess", "speed"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
/** @type {import("./picture.js").View} */
const view = { run, plan: new Plan(run), position: 0, thread: undefined, lines: run.byLines, more: 1, pages: new Map() };
const page = {
    /** @type {import("./replay.js").Method | undefined} the one whose code is shown */
    method: undefined,
    predicting: false,
    score: { right: 0, asked: 0 },
    playTimer: 0,
    addressTimer: 0,
};

function showQuestion() {
    const coming = run.steps[view.position + 1];
    const question = page.predicting ? questionAt(run, view.position) : undefined;
    const next = coming?.before && element("code", {}, instructionText(instructionOf(coming.before)));
    byId("guessing").hidden = !page.predicting;
    if (question && next) byId("question").replaceChildren("What is this frame's stack after ", next, `${question.when}?`);
    else byId("question").textContent = coming ? "There is no stack to predict here: press Enter." : "That was the last step.";
    byId("verdict").textContent = guessBox.value = "";
}

function showControls() {
    const name = positionName(run, view.position);
    numberBox.value = name;
    markTimeline(run, view.position);
    byId("lines").ariaPressed = String(view.lines);
    byId("bytecodes").ariaPressed = String(!view.lines);
    byId("predict").ariaPressed = String(page.predicting);
    clearTimeout(page.addressTimer);
    page.addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${name}${view.lines === run.byLines ? "" : view.lines ? "&lines" : "&bytecodes"}`), ADDRESS_DELAY);
}

function show() {
    const { position, lines } = view;
    const subject = (page.predicting || position === 0 ? run.steps[position + 1] : undefined) ?? run.steps[position];
    view.thread = subject.thread;
    const top = view.thread?.frames.at(position);
    const frame = lines ? (top ?? subject.before) : (subject.before ?? top);
    document.body.classList.toggle("lines", lines);
    page.method = frame?.method ?? page.method;
    // The story comes first, because its height decides how much room the picture has.
    showStory(view);
    showQuestion();
    showControls();
    showOutput(run, position);
    if (frame) showMethod(view, frame);
    stage.show(view);
}

/** @param {number} wanted */
function goTo(wanted) {
    const position = stopFrom(run, wanted, false);
    const { picture: old } = stage;
    const isNext = position > view.position && position === stopFrom(run, view.position + 1, view.lines);
    Object.assign(view, { position, isJump: !isNext, keepsPages: false });
    show();
    if (isNext && old) animateMove(stage, old, Math.min(MOTION_MILLISECONDS, page.playTimer ? 0.8 * Number(speedMenu.value) : Infinity));
}

function stepForward() {
    goTo(stopFrom(run, view.position + 1, view.lines));
}

/** @param {boolean} playing */
function setPlaying(playing) {
    clearInterval(page.playTimer);
    const advance = () => (view.position < run.last ? stepForward() : setPlaying(false));
    page.playTimer = playing ? setInterval(advance, Number(speedMenu.value)) : 0;
    byId("play").textContent = playing ? "Pause" : "Play";
    if (playing && view.position === run.last) goTo(0);
    else if (playing) stepForward();
}

/**
 * A move that the reader makes ends the playing.
 * @param {number} position
 */
function moveTo(position) {
    setPlaying(false);
    goTo(position);
}

/** @param {boolean} out */
function moveBelow(out) {
    moveTo(stopBelow(run, view.position, { thread: view.thread, top: view.thread?.frames.at(view.position) ?? undefined }, { out, lines: view.lines }));
}

/**
 * @param {number} line
 * @param {number | undefined} pc
 */
function moveToCode(line, pc) {
    const position = page.method && nextRunOf(run, view.position, page.method, { line, pc });
    setPlaying(false);
    if (position === undefined) showNotice(`${pc === undefined ? `Line ${line}` : `The instruction at pc ${pc}`} does not run in the recorded steps.`);
    else goTo(stopFrom(run, position, view.lines));
}

/**
 * @param {boolean} lines
 * @param {boolean} [predicting] which is about bytecodes
 */
function setDetail(lines, predicting = page.predicting && !lines) {
    Object.assign(page, { predicting, score: { right: 0, asked: 0 } });
    view.lines = lines;
    moveTo(stopFrom(run, view.position, lines));
    if (predicting) guessBox.focus();
    else guessBox.blur();
}

function checkGuess() {
    const question = questionAt(run, view.position);
    const { right, remark } = judgeGuess(guessBox.value, question?.stack ?? []);
    moveTo(view.position + 1);
    guessBox.focus();
    if (!question) return;
    page.score.asked++;
    page.score.right += Number(right);
    const answer = stackText(question.stack);
    byId("verdict").className = right ? "right" : "wrong";
    byId("verdict").textContent = [right ? `Right: ${answer}.` : `Not quite: it was ${answer}.`, remark, `Score: ${page.score.right} of ${page.score.asked}.`].join(" ");
}

function exportPicture() {
    const svg = standaloneSvg(view, document.querySelector("style")?.textContent ?? "", isDark());
    download(`${run.program.replace(/\.java$/, "")}-step-${positionName(run, view.position)}.svg`, new Blob([svg], { type: "image/svg+xml" }));
}

/**
 * Acts on a button in the picture: "more", "page ID FIRST" or "index ID".
 * @param {Element} target
 */
function actInPicture(target) {
    const [action, id, first] = target.closest("[data-action]")?.getAttribute("data-action")?.split(" ") ?? [];
    const spot = [...(stage.picture?.heap.spots.values() ?? [])].find(({ object }) => object.id === Number(id));
    if (!action) return;
    if (spot) {
        const slot = first ? Number(first) : Number(prompt("Show the element at which index?") || NaN) * (spot.object.shape === "map" ? 2 : 1);
        if (slot >= 0) view.pages.set(spot.object, slot - (slot % spot.form.cells.length));
    } else view.more *= 2;
    view.keepsPages = true;
    stage.show(view);
}

/** @type {Record<string, () => void>} by the id of its button */
const actions = {
    first: () => moveTo(0),
    back: () => moveTo(previousStop(view)),
    forward: () => moveTo(stopFrom(run, view.position + 1, view.lines)),
    over: () => moveBelow(false),
    out: () => moveBelow(true),
    last: () => moveTo(run.last),
    play: () => setPlaying(page.playTimer === 0),
    lines: () => setDetail(true),
    bytecodes: () => setDetail(false),
    predict: () => setDetail(false, !page.predicting),
    export: exportPicture,
    nearer: () => stage.steer(ZOOM_FACTOR),
    further: () => stage.steer(1 / ZOOM_FACTOR),
    fit: () => {
        stage.camera.mode = stage.camera.mode === "fit" ? "itself" : "fit";
        stage.show(view);
    },
};

/** @type {Record<string, () => void>} by the key's name in lower case */
const keyActions = {
    home: actions.first, arrowleft: actions.back, pageup: actions.back, arrowright: actions.forward, pagedown: actions.forward,
    arrowdown: actions.over, arrowup: actions.out, end: actions.last, " ": actions.play, p: actions.predict, l: () => setDetail(!view.lines),
    "+": actions.nearer, "=": actions.nearer, "-": actions.further, f: actions.fit,
    escape: () => (page.predicting ? actions.predict() : showControls()),
};

/** @type {Record<string, [number, number]>} with Shift */
const panKeys = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Whether the focused element needs the key for itself. A box needs the keys for editing only while something is typed
 * in it. Anything else has the focus only if Tab took it there: see connectKeys.
 * @param {string} key
 * @param {Element} target
 */
function keepsKey(key, target) {
    const edits = /^(ArrowLeft|ArrowRight|Home|End)$/.test(key);
    if (target === guessBox) return key.length === 1 || (edits && guessBox.value !== "");
    if (target === numberBox) return edits && numberBox.value !== positionName(run, view.position);
    return key === " " ? target.matches("button, select") : /^Arrow(Up|Down)$/.test(key) && target.matches("select, .content, #frames");
}

function connectKeys() {
    document.addEventListener("keydown", (event) => {
        const target = /** @type {Element} */ (event.target);
        if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || keepsKey(event.key, target)) return;
        const pan = event.shiftKey && panKeys[event.key];
        const action = keyActions[event.key.toLowerCase()];
        if (pan) stage.steer(1, undefined, { x: pan[0] * PAN_DISTANCE, y: pan[1] * PAN_DISTANCE });
        else if (event.key === "Enter" && target.matches("[data-action]")) actInPicture(target);
        else if (action) action();
        else return;
        event.preventDefault();
    });
    // What has been clicked gives the focus back, so that the keys mean the same as before.
    document.addEventListener("click", ({ detail }) => {
        const focused = /** @type {HTMLElement | null} */ (document.activeElement);
        if (detail === 0 || focused?.matches("input, select")) return;
        focused?.blur();
        if (page.predicting && getSelection()?.isCollapsed && matchMedia("(hover: hover)").matches) guessBox.focus({ preventScroll: true });
    });
}

/** @param {string} url */
function followAddress(url) {
    const address = new URLSearchParams(new URL(url).hash.slice(1));
    view.lines = address.has("lines") || (run.byLines && !address.has("bytecodes"));
    moveTo(positionNamed(run, address.get("step") ?? ""));
}

function connectControls() {
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    byId("picture").addEventListener("click", (event) => actInPicture(/** @type {Element} */ (event.target)));
    byId("guessing").addEventListener("submit", (event) => {
        event.preventDefault();
        checkGuess();
    });
    numberBox.addEventListener("focus", () => setPlaying(false));
    numberBox.addEventListener("click", () => numberBox.select());
    numberBox.addEventListener("change", () => {
        moveTo(positionNamed(run, numberBox.value));
        numberBox.blur();
    });
    speedMenu.addEventListener("change", () => {
        setPlaying(page.playTimer !== 0);
        speedMenu.blur();
    });
    // By the time the event comes, the timer of showControls may have put the old step back into the address.
    addEventListener("hashchange", ({ newURL }) => followAddress(newURL));
    connectKeys();
    connectThemeButton(byId("theme"));
    connectSplitters();
    connectPanels(moveToCode);
    connectTimeline(run, (position) => moveTo(stopFrom(run, position, view.lines)));
    new ResizeObserver(() => {
        if (!stage.fitsPanes()) stage.show(view);
    }).observe(byId("heap"));
}

// Where there are no structures to see, the frames get most of the room.
document.body.classList.toggle("few-links", run.heap.relinks.length < FEW_LINKS);
byId("title").textContent = run.program;
byId("total").textContent = run.steps[run.last].number.toLocaleString("en");
connectControls();
followAddress(location.href);
