// The hex view: bytes and tree show one selected part. The URL's fragment names it, so that links and the
// browser's Back button work.
import { byId, connectSplitters, connectThemeButton, element } from "./base.js";
import { connectClassMenu } from "./hex_classes.js";
import { faultyPart, findParts, headings, pathTo, readClass, rowAt } from "./hex_data.js";
import { explain } from "./hex_glossary.js";
import { Rows } from "./hex_rows.js";

/** @typedef {import("./hex_data.js").Part} Part */

const ROW_TEXT_LIMIT = 400;
const WIDE_ROW_EMS = 45; // what a row of 16 bytes takes

let classPosition = -1;
/** @type {import("./hex_data.js").ShownClass} */
let shown;
/** @type {Part | undefined} only an empty file has none */
let selected;
/** @type {Part | undefined} */
let faulty;
/** @type {{query: string, parts: Part[]} | undefined} the latest search in this class */
let found;
/** @type {Part[]} */
let visibleParts = [];
let columns = 16;

const byteRows = new Rows(byId("bytes"), makeByteRow);
const treeRows = new Rows(byId("tree"), makeTreeRow);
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
        const marks = `${leaf.offset === offset ? "first" : ""} ${faulty && holds(faulty, offset) ? "fault" : ""}`;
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
    const row = element(
        "div",
        { id: `part-${part.id}`, class: `row ${part.section} ${part === faulty ? "fault" : ""}`, role: "treeitem", "data-part": part.id,
            "aria-level": part.depth + 1, "aria-selected": String(part === selected) },
        "  ".repeat(part.depth),
        element("span", { class: "twist", "aria-hidden": "true" }, isParent ? (part.open ? "▾" : "▸") : " "),
        ...captionOf(part, ROW_TEXT_LIMIT),
    );
    if (isParent) row.setAttribute("aria-expanded", String(part.open));
    return row;
}

/** @param {Part} part */
function showDetail(part) {
    const path = pathTo(part).slice(0, -1).flatMap((outer) => [element("a", { href: addressOf(outer) }, outer.name), " › "]);
    const place = `${part.length} ${part.length === 1 ? "byte" : "bytes"} at offset 0x${part.offset.toString(16)} (${part.offset})`;
    byId("detail").replaceChildren(
        element("p", { class: "mono" }, ...captionOf(part, ROW_TEXT_LIMIT)),
        element("p", { id: "explanation" }, explain(part, byteAt)),
        element("p", { class: "faint" }, ...path, place),
        part.value.length > ROW_TEXT_LIMIT ? element("p", { class: "mono" }, part.value) : "",
    );
    byId("detail").scrollTop = 0;
}

function layOut() {
    let closedUntil = 0;
    visibleParts = shown.parts.filter((part) => {
        if (part.offset < closedUntil) return false;
        if (!part.open) closedUntil = part.offset + part.length;
        return true;
    });
    columns = byId("bytes").clientWidth > WIDE_ROW_EMS * parseFloat(getComputedStyle(byId("bytes")).fontSize) ? 16 : 8;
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
    if (location.hash !== addressOf(part)) history.replaceState(null, "", addressOf(part));
}

/** @param {number} position */
function showClass(position) {
    const { location, fault, faultDetails, faultOffset } = headings[position];
    classPosition = position;
    shown = readClass(position);
    faulty = faultyPart(shown, headings[position]);
    selected = found = undefined;
    byId("found").textContent = "";
    byId("title").textContent = location.split("/").pop() ?? "";
    byId("size").textContent = `${shown.leaves.length.toLocaleString("en")} in all`;
    byId("fault").hidden = !fault;
    const place = element("a", { href: faulty ? addressOf(faulty) : "#" }, `offset 0x${faultOffset.toString(16)} (${faultOffset})`);
    byId("fault").replaceChildren("Damaged at ", place, `: ${fault}`, element("pre", {}, faultDetails));
    byId("detail").replaceChildren();
    layOut();
    draw();
}

function followAddress() {
    const [position, id] = location.hash.slice(1).split("/").map(Number);
    const wanted = location.hash && position in headings ? position : Math.max(0, headings.findIndex(({ fault }) => fault));
    if (wanted !== classPosition) showClass(wanted);
    const part = shown.parts[id] ?? faulty ?? shown.parts[0];
    if (part?.depth > 0) part.open = true;
    select(part);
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

/** @type {(part: Part) => Record<string, () => Part | undefined>} by key */
const treeMoves = (part) => ({
    ArrowUp: () => visibleParts[visibleParts.indexOf(part) - 1],
    ArrowDown: () => visibleParts[visibleParts.indexOf(part) + 1],
    ArrowLeft: () => (part.open && part.children.length > 0 ? toggle(part) : (part.parent ?? undefined)),
    ArrowRight: () => (part.open ? part.children[0] : toggle(part)),
    Home: () => visibleParts[0],
    End: () => visibleParts.at(-1),
    Enter: () => (part.target > 0 ? followLink(part) : toggle(part)),
});
/** @type {typeof treeMoves} */
const byteMoves = (part) => ({
    ArrowLeft: () => shown.leaves[part.offset - 1],
    ArrowRight: () => shown.leaves[part.offset + part.length],
    ArrowUp: () => shown.leaves[part.offset - columns],
    ArrowDown: () => shown.leaves[part.offset + Math.max(columns, part.length)],
    Enter: () => followLink(part),
});

/** @param {number} direction 1 for the next match, or -1 for the one before */
function find(direction) {
    const query = findBox.value.trim();
    const isNew = found?.query !== query;
    if (!found || isNew) found = { query, parts: query ? findParts(shown, query) : [] };
    const { parts } = found;
    const current = isNew || !selected ? -1 : parts.indexOf(selected);
    const position = current < 0 ? 0 : (current + direction + parts.length) % parts.length;
    findBox.ariaInvalid = String(query !== "" && parts.length === 0);
    byId("found").textContent = parts.length > 0 ? `${position + 1} of ${parts.length.toLocaleString("en")}` : query && "Not found";
    select(parts[position]);
}

// Rows come and go with the links in them, and a link that goes takes the focus with it. So the keys are heard on the
// whole page, and move in the tree unless the bytes have the focus.
document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.matches("input") && !(target === findBox && /^Arrow(Up|Down)$/.test(event.key));
    if (!selected || event.altKey || event.defaultPrevented || isTyping || target.closest("dialog") || (event.key === "Enter" && target.matches("a, button"))) return;
    const move = (target === byId("bytes") ? byteMoves : treeMoves)(selected)[event.key];
    if (!move) return;
    event.preventDefault();
    select(move());
});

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
findBox.addEventListener("keydown", (event) => event.key === "Enter" && find(event.shiftKey ? -1 : 1));
findBox.addEventListener("input", () => (byId("found").textContent = findBox.ariaInvalid = ""));
connectClassMenu((position) => (location.hash = `#${position}`));
connectSplitters();
addEventListener("hashchange", followAddress);
connectThemeButton(byId("theme"));
followAddress();
new ResizeObserver(() => select(selected)).observe(byId("tree"));
