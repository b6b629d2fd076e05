// The panels of text: source, bytecode, constant pool and output. Each is built once, and then only marked.
import { byId, element, reveal } from "../../inspect/web/base.js";
import { countUpTo } from "./objects.js";
import { instructionOf } from "./values.js";

/**
 * @typedef {import("./replay.js").Run} Run
 * @typedef {import("./replay.js").Method} Method
 * @typedef {import("./replay.js").Instruction} Instruction
 */

const SHOWN_OUTPUT = { pieces: 300, chars: 20000 };

/** @type {WeakMap<object, HTMLElement>} */
const built = new WeakMap();

/**
 * Makes the panel show what `build` gives for `key`, with no marks.
 * @param {string} id
 * @param {object} key
 * @param {() => HTMLElement[]} build
 * @returns {HTMLCollection} its rows
 */
function fillPanel(id, key, build) {
    let rows = built.get(key);
    if (!rows) {
        rows = element("div");
        for (const each of build()) rows.append(each);
        built.set(key, rows);
    }
    if (byId(id).firstChild !== rows) byId(id).replaceChildren(rows);
    for (const marked of rows.querySelectorAll(".current, .related, .next, .matched")) marked.classList.remove("current", "related", "next", "matched");
    return rows.children;
}

/**
 * @param {string | number} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} text
 */
function row(name, attributes, ...text) {
    return element("div", { class: "row", ...attributes }, element("span", { class: "label" }, String(name)), element("span", { class: "text" }, ...text));
}

/**
 * @param {string} id
 * @param {Element | undefined} ran
 * @param {Element | undefined} next
 */
function markRows(id, ran, next) {
    ran?.classList.add("current");
    next?.classList.add("next");
    for (const each of [next, ran]) if (each) reveal(byId(id), each);
}

/**
 * @param {Run} run
 * @param {Method} method
 * @param {Instruction | undefined} ran
 * @param {Instruction | undefined} next
 */
function showSource(run, method, ran, next) {
    const { file } = method.owner;
    const lines = run.sources.get(file);
    byId("source-note").textContent = file;
    if (!lines) {
        const advice = file ? `${file} was not found. Name its folder with --source-path.` : "This class does not name its source.";
        byId("source").replaceChildren(element("p", { class: "note" }, advice));
        return;
    }
    const rows = fillPanel("source", lines, () =>
        lines.map((line, i) => row(i + 1, { "data-line": i + 1, style: `--indent: ${Math.min(40, Math.max(0, line.search(/\S/)))}` }, line.trim())));
    markRows("source", rows[(ran?.line ?? 0) - 1], rows[(next?.line ?? 0) - 1]);
}

/** @param {Method} method */
function codeRows({ name, code, handlers, variables, max_locals }) {
    const rows = code.map(({ pc, op, operands, comment, line }) => {
        const text = operands ? `${op} ${operands}` : op;
        return row(pc, { "data-pc": pc, "data-line": line ?? 0, title: `${text} ${comment ?? ""}` }, text, element("span", { class: "faint" }, comment ? ` ${comment}` : ""));
    });
    if (handlers.length > 0) rows.push(element("p", { class: "heading" }, "Exception table"));
    for (const { start, end, pc, type } of handlers)
        rows.push(row("", { title: `From ${start} up to but not including ${end}, ${type} goes to ${pc}` }, `${start}\u2013${end} \u2192 ${pc} ${type}`));
    if (variables.length === 0 && max_locals > 0 && name !== "<clinit>") rows.push(element("p", { class: "note" }, "Compile with javac -g to see the names of locals."));
    return rows;
}

/**
 * @param {Method} method
 * @param {Instruction | undefined} ran
 * @param {Instruction | undefined} next
 * @param {import("./replay.js").Handler | undefined} matched
 */
function showCode(method, ran, next, matched) {
    byId("code-note").textContent = method.title;
    const rows = fillPanel("code", method, () => codeRows(method));
    const line = (ran ?? next)?.line;
    method.code.forEach((each, i) => line && each.line === line && rows[i].classList.add("related"));
    markRows("code", ran && rows[method.code.indexOf(ran)], next && rows[method.code.indexOf(next)]);
    // The table may be far below the code, so the entry that matched is held in view.
    if (matched) rows[method.code.length + 1 + method.handlers.indexOf(matched)].classList.add("matched");
}

/**
 * Only the entries that instructions name are listed.
 * @param {Method} method
 * @param {Instruction | undefined} ran
 * @param {number} position
 */
function showPool({ owner }, ran, position) {
    const used = new Set(owner.methods.flatMap(({ code }) => code.map(({ pool }) => pool)));
    const entries = owner.pool.filter(({ index }) => used.has(index));
    const rows = fillPanel("pool", owner, () => entries.map(({ index, kind, text }) => row(`#${index}`, { title: `${kind} ${text}` })));
    byId("pool-note").textContent = `${owner.name}: symbolic until first used`;
    entries.forEach(({ index, kind, text, target, resolvedAt = Infinity }, i) => {
        const resolved = resolvedAt <= position;
        const shown = resolved ? `\u2192 ${target}` : `${kind} ${text}`;
        const cell = rows[i].children[1];
        if (cell.textContent !== shown) cell.textContent = shown;
        rows[i].classList.toggle("resolved", resolved);
        if (index === ran?.pool) markRows("pool", rows[i], undefined);
    });
}

/**
 * @param {Run} run
 * @param {number} position
 */
export function showOutput({ output }, position) {
    const end = countUpTo(output.positions, position);
    const pieces = output.pieces.slice(Math.max(0, end - SHOWN_OUTPUT.pieces), end);
    const panel = byId("output");
    panel.replaceChildren(end > pieces.length ? "\u2026\n" : "", ...pieces.map(({ fd, text }) => element("span", { class: fd === 2 ? "error" : "" }, text.slice(-SHOWN_OUTPUT.chars))));
    panel.scrollTop = panel.scrollHeight;
}

/**
 * @param {import("./picture.js").View} view
 * @param {import("./replay.js").Frame} frame whose method is shown
 */
export function showMethod({ run, position, thread, lines }, frame) {
    const { before, handler, thrown } = run.steps[position];
    const top = thread?.frames.at(position);
    const { method } = frame;
    const isOnTop = top?.id === frame.id;
    // A frame that is offered an exception is marked where it stands.
    const ran = before && (lines ? before.method.owner.file === method.owner.file : before.id === frame.id) ? instructionOf(before) : thrown && isOnTop ? instructionOf(top) : undefined;
    const next = isOnTop && !top.calling && !thrown ? instructionOf(top) : undefined;
    showSource(run, method, ran, next);
    if (lines) return;
    showCode(method, ran, next, isOnTop ? handler : undefined);
    showPool(method, ran, position);
}

/**
 * Links source and bytecode: pointing at either marks both, and a click calls `choose`.
 * @param {(line: number, pc: number | undefined) => void} choose
 */
export function connectPanels(choose) {
    const rowAt = (/** @type {Event} */ event) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-line]"));
    const hover = (/** @type {string | undefined} */ line) => {
        for (const each of document.querySelectorAll(".hovered")) each.classList.remove("hovered");
        if (Number(line) > 0) for (const each of document.querySelectorAll(`[data-line="${line}"]`)) each.classList.add("hovered");
    };
    for (const panel of [byId("source"), byId("code")]) {
        panel.addEventListener("mouseover", (event) => hover(rowAt(event)?.dataset.line));
        panel.addEventListener("mouseleave", () => hover(undefined));
        panel.addEventListener("click", (event) => {
            const data = rowAt(event)?.dataset;
            if (data && getSelection()?.isCollapsed) choose(Number(data.line), data.pc === undefined ? undefined : Number(data.pc));
        });
    }
}
