// The hex view: bytes and tree show one selected part. The URL's fragment names it, so that links and the
// browser's Back button work.
import { byId, connectThemeButton, element } from "./base.js";
import { findPart, locations, opcodeSentences, pathTo, readClass, rowAt } from "./hex_data.js";
import { glossary } from "./hex_glossary.js";
import { Rows } from "./hex_rows.js";

/** @typedef {import("./hex_data.js").Part} Part */

const WIDE_OPCODE = 0xc4;
const ROW_TEXT_LIMIT = 400;

let classPosition = -1;
/** @type {import("./hex_data.js").ShownClass} */
let shown;
/** @type {Part | undefined} only an empty file has none */
let selected;
/** @type {Part[]} */
let visibleParts = [];
let columns = 16;

const byteRows = new Rows(byId("bytes"), makeByteRow);
const treeRows = new Rows(byId("tree"), makeTreeRow);
const classChoice = /** @type {HTMLSelectElement} */ (byId("classes"));
const findBox = /** @type {HTMLInputElement} */ (byId("find"));

const hexOffset = (/** @type {number} */ offset) => offset.toString(16).padStart(6, "0");
const digitsAt = (/** @type {number} */ offset) => shown.bytes.slice(2 * offset, 2 * offset + 2);
const byteAt = (/** @type {number} */ offset) => parseInt(digitsAt(offset), 16);
const addressOf = (/** @type {Part} */ part) => `#${classPosition}/${part.id}`;
const holds = (/** @type {Part} */ part, /** @type {number} */ offset) => offset >= part.offset && offset < part.offset + part.length;

/**
 * @param {number} position
 * @returns {HTMLElement}
 */
function makeByteRow(position) {
    const start = position * columns;
    const end = Math.min(start + columns, shown.leaves.length);
    const bytes = [];
    const letters = [];
    for (let offset = start; offset < end; offset++) {
        const leaf = shown.leaves[offset];
        const code = byteAt(offset);
        const state = selected && holds(selected, offset) ? "selected" : "";
        const marks = `${leaf.offset === offset ? "first" : ""} ${shown.fault && offset === shown.faultOffset ? "fault" : ""}`;
        const shared = { "data-offset": offset, title: `${leaf.name} ${leaf.value}`.slice(0, ROW_TEXT_LIMIT) };
        bytes.push(element("span", { ...shared, class: `byte ${leaf.section} ${state} ${marks}` }, digitsAt(offset)));
        letters.push(element("span", { ...shared, class: `letter ${state}` }, code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : "."));
    }
    const gap = element("span", { class: "gap", style: `width: ${3 * (start + columns - end) + 1}ch` });
    return element("div", { class: "row" }, element("span", { class: "faint" }, `${hexOffset(start)} `), ...bytes, gap, ...letters);
}

/**
 * Name, value and meaning. A value that names another part is a link to it.
 * @param {Part} part
 * @param {number} limit on the value's length
 * @returns {(Node | string)[]}
 */
function captionOf(part, limit) {
    const text = part.value.length > limit ? `${part.value.slice(0, limit)}…` : part.value;
    const hasLink = part.target > 0 && part.target < shown.leaves.length;
    const value = hasLink ? element("a", { href: addressOf(rowAt(shown, part.target)) }, text) : text;
    return [element("span", { class: "name" }, part.name), text ? "  " : "", value, "  ", element("span", { class: "meaning" }, part.meaning)];
}

/**
 * @param {number} position
 * @returns {HTMLElement}
 */
function makeTreeRow(position) {
    const part = visibleParts[position];
    const isParent = part.children.length > 0;
    const isFaulty = shown.fault && !isParent && holds(part, shown.faultOffset);
    const row = element(
        "div",
        { id: `part-${part.id}`, class: `row ${part.section} ${isFaulty ? "fault" : ""}`, role: "treeitem", "data-part": part.id,
            "aria-level": part.depth + 1, "aria-selected": String(part === selected) },
        "  ".repeat(part.depth),
        element("span", { class: "twist", "aria-hidden": "true" }, isParent ? (part.open ? "▾" : "▸") : " "),
        ...captionOf(part, ROW_TEXT_LIMIT),
    );
    if (isParent) row.setAttribute("aria-expanded", String(part.open));
    return row;
}

/**
 * @param {Part} part
 * @returns {string}
 */
function explain(part) {
    if (part.name.startsWith("pc ")) return opcodeSentences[byteAt(part.offset + Number(byteAt(part.offset) === WIDE_OPCODE))];
    if (part.parent?.name === "constant_pool") return glossary.get(part.value) ?? "";
    const own = part.parent?.name === "attributes" ? glossary.get(part.meaning) : glossary.get(part.name);
    if (own) return own;
    if (part.name.endsWith("_count")) return "How many follow.";
    return part.parent ? explain(part.parent) : "";
}

/** @param {Part} part */
function showDetail(part) {
    const path = pathTo(part).slice(0, -1).flatMap((outer) => [element("a", { href: addressOf(outer) }, outer.name), " › "]);
    const place = `${part.length} ${part.length === 1 ? "byte" : "bytes"} at offset 0x${part.offset.toString(16)} (${part.offset})`;
    byId("detail").replaceChildren(
        element("p", { class: "faint" }, ...path, place),
        element("p", { class: "mono" }, ...captionOf(part, Infinity)),
        element("p", {}, explain(part)),
    );
}

function layOut() {
    let closedUntil = 0;
    visibleParts = shown.parts.filter((part) => {
        if (part.offset < closedUntil) return false;
        if (!part.open) closedUntil = part.offset + part.length;
        return true;
    });
    columns = Number(getComputedStyle(byId("bytes")).getPropertyValue("--columns"));
    byteRows.resize(Math.ceil(shown.leaves.length / columns));
    treeRows.resize(visibleParts.length);
}

function draw() {
    byteRows.draw();
    treeRows.draw();
}

/** @param {Part | undefined} part */
function select(part) {
    if (!part) return;
    selected = part;
    for (const outer of pathTo(part).slice(0, -1)) outer.open = true;
    layOut();
    byteRows.scrollTo(Math.floor(part.offset / columns));
    treeRows.scrollTo(visibleParts.indexOf(part));
    draw();
    showDetail(part);
    byId("tree").setAttribute("aria-activedescendant", `part-${part.id}`);
    history.replaceState(null, "", addressOf(part));
}

/** @param {number} position */
function showClass(position) {
    classPosition = classChoice.selectedIndex = position;
    shown = readClass(position);
    selected = undefined;
    byId("title").textContent = locations[position].split("/").pop() ?? "";
    byId("size").textContent = `${shown.leaves.length.toLocaleString("en")} in all`;
    byId("fault").hidden = !shown.fault;
    byId("fault").textContent = `Damaged at offset 0x${shown.faultOffset.toString(16)} (${shown.faultOffset}): ${shown.fault}`;
    byId("detail").replaceChildren();
    layOut();
    draw();
}

function followAddress() {
    const [position, id] = location.hash.slice(1).split("/").map(Number);
    const wanted = position in locations ? position : 0;
    if (wanted !== classPosition) showClass(wanted);
    const part = shown.parts[id] ?? (shown.fault ? (shown.leaves[shown.faultOffset] ?? shown.leaves.at(-1)) : shown.parts[0]);
    if (part?.depth > 0) part.open = true;
    select(part);
}

/**
 * @param {HTMLElement} pane
 * @param {(part: Part) => Record<string, () => Part | undefined>} moves by key
 */
function connectKeys(pane, moves) {
    pane.addEventListener("keydown", (event) => {
        const move = selected && !event.altKey && event.target === pane ? moves(selected)[event.key] : undefined;
        if (!move) return;
        event.preventDefault();
        select(move());
    });
}

/**
 * @param {Part} part
 * @returns {Part}
 */
function toggle(part) {
    part.open = !part.open;
    return part;
}

/**
 * @param {Part} part
 * @returns {undefined}
 */
function followLink(part) {
    if (shown.leaves[part.target] && part.target > 0) location.hash = addressOf(rowAt(shown, part.target));
}

connectKeys(byId("tree"), (part) => ({
    ArrowUp: () => visibleParts[visibleParts.indexOf(part) - 1],
    ArrowDown: () => visibleParts[visibleParts.indexOf(part) + 1],
    ArrowLeft: () => (part.open && part.children.length > 0 ? toggle(part) : (part.parent ?? undefined)),
    ArrowRight: () => (part.open ? part.children[0] : toggle(part)),
    Home: () => visibleParts[0],
    End: () => visibleParts.at(-1),
    Enter: () => (part.target > 0 ? followLink(part) : toggle(part)),
}));
connectKeys(byId("bytes"), (part) => ({
    ArrowLeft: () => shown.leaves[part.offset - 1],
    ArrowRight: () => shown.leaves[part.offset + part.length],
    ArrowUp: () => shown.leaves[part.offset - columns],
    ArrowDown: () => shown.leaves[part.offset + Math.max(columns, part.length)],
    Enter: () => followLink(part),
}));

byId("bytes").addEventListener("click", (event) => {
    select(shown.leaves[Number(/** @type {HTMLElement} */ (event.target).dataset.offset)]);
});
byId("tree").addEventListener("click", (event) => {
    const clicked = /** @type {HTMLElement} */ (event.target);
    const part = shown.parts[Number(clicked.closest(".row")?.getAttribute("data-part") ?? NaN)];
    if (!part) return;
    const isLink = clicked.tagName === "A";
    if (!isLink && (!part.open || part === selected || clicked.className === "twist")) toggle(part);
    select(part); // before a link is followed, so that Back returns here
    if (isLink) {
        event.preventDefault();
        followLink(part);
    }
});
findBox.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const found = findPart(shown, findBox.value.trim(), selected?.id ?? -1);
    findBox.setAttribute("aria-invalid", String(!found));
    select(found);
});
for (const name of locations) classChoice.append(element("option", {}, name));
classChoice.hidden = locations.length < 2;
classChoice.addEventListener("change", () => (location.hash = `#${classChoice.selectedIndex}`));
addEventListener("hashchange", followAddress);
addEventListener("resize", () => select(selected));
connectThemeButton(byId("theme"));
followAddress();
