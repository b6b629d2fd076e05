// The hex view's data. The first line has a sentence for each opcode; then each class has two lines, its
// heading and its contents, which are parsed only when it is shown.
import { pageData } from "./base.js";

/**
 * @typedef {object} Part
 * @property {number} id its position in the file's order
 * @property {Part | null} parent
 * @property {Part[]} children
 * @property {number} depth
 * @property {number} offset
 * @property {number} length
 * @property {number} target the offset of what it names, or 0
 * @property {string} name
 * @property {string} value
 * @property {string} meaning
 * @property {string} section chooses its colour
 * @property {boolean} open
 */

/**
 * @typedef {object} ShownClass
 * @property {string} bytes two hexadecimal digits each
 * @property {Part[]} parts each before its children
 * @property {Part[]} leaves the innermost part at each offset
 */

/**
 * @typedef {object} Heading
 * @property {string} location
 * @property {string} fault empty if there is none
 * @property {string} faultDetails
 * @property {number} faultOffset
 * @property {number} faultLength 0, unless a whole structure is at fault
 */

const lines = pageData().split("\n");

/** @type {string[]} */
export const opcodeSentences = JSON.parse(lines[0]);
/** @type {Heading[]} */
export const headings = lines.filter((_, i) => i % 2 === 1).map((line) => JSON.parse(line));

/**
 * @param {string} name
 * @param {Part | null} parent
 * @returns {string}
 */
function sectionOf(name, parent) {
    if (parent) return name === "code" ? "code" : parent.section;
    if (name.startsWith("constant_pool")) return "pool";
    if (name.startsWith("fields") || name.startsWith("methods")) return "member";
    if (name.startsWith("attributes")) return "attribute";
    return name === "not read" ? "unread" : "header";
}

/**
 * @param {number} position in `headings`
 * @returns {ShownClass}
 */
export function readClass(position) {
    const { bytes, parts: rows } = JSON.parse(lines[2 * position + 2]);
    /** @type {Part[]} */
    const parts = [];
    /** @type {Part[]} */
    const path = [];
    for (const [depth, offset, length, target, name, value, meaning] of rows) {
        const parent = depth > 0 ? path[depth - 1] : null;
        const section = sectionOf(name, parent);
        const open = depth === 0 && section !== "pool";
        path[depth] = { id: parts.length, parent, children: [], depth, offset, length, target, name, value, meaning, section, open };
        parts.push(path[depth]);
        parent?.children.push(path[depth]);
    }
    const leaves = new Array(bytes.length / 2);
    for (const part of parts) if (part.children.length === 0) leaves.fill(part, part.offset, part.offset + part.length);
    return { bytes, parts, leaves };
}

/**
 * @param {Part} part
 * @returns {Part[]} from the outermost down to the part itself
 */
export function pathTo(part) {
    return part.parent ? [...pathTo(part.parent), part] : [part];
}

/**
 * The pool entry, instruction or table row that starts at this offset.
 * @param {ShownClass} shown
 * @param {number} offset
 * @returns {Part}
 */
export function rowAt(shown, offset) {
    const leaf = shown.leaves[offset];
    return leaf.name.startsWith("pc ") || leaf.parent?.offset !== offset ? leaf : leaf.parent;
}

/**
 * The field or structure that is at fault. A fault at the file's end is in its last field.
 * @param {ShownClass} shown
 * @param {Heading} heading
 * @returns {Part | undefined}
 */
export function faultyPart(shown, { fault, faultOffset, faultLength }) {
    if (!fault) return undefined;
    return shown.parts.findLast(({ offset, length }) => offset === faultOffset && length === faultLength) ?? shown.leaves[faultOffset] ?? shown.leaves.at(-1);
}

/**
 * A name is found whether it is written with dots, as in Java, or with slashes, as in the file.
 * @param {string} text
 */
export function searchable(text) {
    return text.toLowerCase().replaceAll("/", ".").replace(/\s+/g, " ");
}

/**
 * "#7" is a pool entry, "0x1f" and "00001f" are offsets, and anything else is text. A plain number is an offset too.
 * @param {ShownClass} shown
 * @param {string} query
 * @returns {Part[]}
 */
export function findParts(shown, query) {
    if (/^#\d+$/.test(query)) return shown.parts.filter((part) => part.name === query);
    const wanted = searchable(query);
    const byText = shown.parts.filter((part) => searchable(`${part.name} ${part.value} ${part.meaning}`).includes(wanted));
    const byOffset = shown.leaves[/^(0x[\da-f]+|0[\da-f]{5})$/i.test(query) ? parseInt(query, 16) : /^\d+$/.test(query) ? Number(query) : -1];
    return [...new Set([...(byOffset ? [byOffset] : []), ...byText])];
}
