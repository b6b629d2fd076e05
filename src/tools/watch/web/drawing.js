// The pieces that the picture is made of. Each is SVG markup, so that Node.js can draw with no document at hand.
// Users' text gets into it only through `escaped`.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Area
 * @typedef {Record<string, string | number>} Attributes
 */

export const GLYPH_WIDTH = 0.61; // of a monospaced font, in ems
const SMALLEST_FONT = 9;

/** The colours and fonts are those of base.css. */
export const LOOK = {
    name: { fill: "var(--faint)" },
    caption: { fill: "var(--faint)", "font-family": "var(--sans)" },
    title: { "font-family": "var(--sans)", "font-weight": "bold" },
    link: { fill: "var(--accent)", "font-family": "var(--sans)" },
    box: { fill: "var(--page)", stroke: "var(--line)" },
    running: { class: "running", fill: "var(--page)", stroke: "var(--accent)", "stroke-width": 2 },
    thrown: { fill: "var(--red)", stroke: "var(--bad)", "stroke-width": 2 },
    slot: { fill: "var(--panel)", stroke: "var(--line)", "stroke-dasharray": "3 3" },
    fresh: { stroke: "var(--text)", "stroke-width": 2.5 },
    read: { stroke: "var(--accent)", "stroke-width": 2.5 },
};

/** @type {Record<string, string>} by the kind of a value */
const VALUE_COLOURS = { J: "purple", D: "purple", F: "teal", R: "teal", A: "orange" };

/**
 * XML has no way to hold some characters, so those are spelled as in Java.
 * @param {string} text
 */
function escaped(text) {
    return text
        .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
        .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {string} [inside] markup
 */
export function shape(tag, attributes, inside = "") {
    let markup = `<${tag}`;
    for (const [name, value] of Object.entries(attributes)) markup += ` ${name}="${typeof value === "number" ? Math.round(value * 100) / 100 : escaped(value)}"`;
    return inside ? `${markup}>${inside}</${tag}>` : `${markup}/>`;
}

/**
 * What a whole drawing is wrapped in, for the defaults of its text.
 * @param {string} inside
 * @param {Attributes} [attributes]
 */
export function layer(inside, attributes) {
    return shape("g", { fill: "var(--text)", "font-family": "var(--mono)", ...attributes }, inside);
}

/**
 * About how wide a text is, in ems. A title's font is reckoned to be a wide one, since the reader's is not known.
 * @param {string} text
 * @param {boolean} isTitle
 */
export function emsOf(text, isTitle) {
    let ems = 0;
    for (const glyph of text) {
        if (glyph > "\u2e7f") ems += 1.1;
        else if (!isTitle) ems += GLYPH_WIDTH;
        else ems += "mwMW".includes(glyph) ? 1.05 : "fijlrtI.,()[] ".includes(glyph) ? 0.45 : 0.75;
    }
    return ems;
}

/**
 * Text that is shrunk, and then cut short, to fit `width`. The whole of it is in its tooltip.
 * @param {string} text
 * @param {{x: number, y: number, width: number, size: number, anchor?: string}} place `y` is the text's middle
 * @param {Attributes} [look]
 */
export function label(text, { x, y, width, size, anchor = "start" }, look) {
    const glyphs = [...text];
    const ems = emsOf(text, look === LOOK.title);
    const fitted = Math.max(Math.min(size, SMALLEST_FONT), Math.min(size, width / ems));
    const room = Math.max(1, Math.floor((glyphs.length * width) / fitted / ems + 0.01));
    // The end of a name holds the object's number.
    const tail = Math.min(room - 1, text.match(/#\d+$/)?.[0].length ?? 0);
    const shown = room < glyphs.length ? [...glyphs.slice(0, room - tail - 1), "\u2026", ...glyphs.slice(glyphs.length - tail)].join("") : text;
    const tooltip = shown === text ? "" : shape("title", {}, escaped(text));
    return shape("text", { x, y: y + 0.35 * fitted, "font-size": fitted, "text-anchor": anchor, ...look }, escaped(shown) + tooltip);
}

/**
 * @param {Area} area
 * @param {Attributes} look
 */
export function box({ x, y, width, height }, look) {
    return shape("rect", { x, y, width, height, rx: 5, ...look });
}

/**
 * Text that can be clicked. The page acts on its `data-action`.
 * @param {string} text
 * @param {Area} area
 * @param {string} action
 */
export function button(text, area, action) {
    const middle = { x: area.x + area.width / 2, y: area.y + area.height / 2, width: area.width, size: 13, anchor: "middle" };
    return shape("g", { "data-action": action, role: "button", tabindex: 0 }, box(area, { fill: "var(--panel)", stroke: "var(--line)" }) + label(text, middle, LOOK.link));
}

/**
 * A value in its slot, field or element.
 * @param {string} value
 * @param {string} text
 * @param {Area} area
 * @param {{key?: string, mark?: "fresh" | "read"}} [how] `key` names the place
 */
export function valueShape(value, text, area, { key = "", mark } = {}) {
    const fill = value === "A:null" ? "var(--panel)" : `var(--${VALUE_COLOURS[value[0]] ?? "blue"})`;
    const middle = { x: area.x + area.width / 2, y: area.y + area.height / 2, width: area.width - 6, size: Math.min(15, area.height * 0.6), anchor: "middle" };
    const font = mark === "fresh" ? { "font-weight": "bold" } : value === "A:null" ? LOOK.name : undefined;
    return shape("g", { "data-place": key, class: mark ?? "" }, box(area, { fill, stroke: "var(--line)", ...(mark && LOOK[mark]) }) + label(text, middle, font));
}

/**
 * An arrow that passes through the points. Its corners are rounded; with `curved`, the four points are a Bézier curve's.
 * @param {Point[]} points
 * @param {{curved?: boolean, look?: Attributes}} [how]
 */
export function arrow(points, { curved = false, look } = {}) {
    const at = (/** @type {Point} */ { x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
    const towards = (/** @type {Point} */ from, /** @type {Point} */ to, /** @type {number} */ length) => {
        const share = Math.min(0.5, length / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
        return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    };
    const [start, ...rest] = points;
    const end = points[points.length - 1];
    const corners = rest.slice(0, -1).map((corner, i) => `L${at(towards(corner, points[i], 9))}Q${at(corner)} ${at(towards(corner, points[i + 2], 9))}`);
    const path = `M${at(start)}${curved ? `C${rest.map(at).join(" ")}` : `${corners.join("")}L${at(end)}`}`;
    const angle = Math.atan2(end.y - points[points.length - 2].y, end.x - points[points.length - 2].x);
    const barb = (/** @type {number} */ turn) => at({ x: end.x - 9 * Math.cos(angle + turn), y: end.y - 9 * Math.sin(angle + turn) });
    const ends = `M${at(end)}L${barb(0.4)}L${barb(-0.4)}zM${at(start)}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0 -4 0`;
    return shape("g", { class: "arrow", fill: "var(--faint)", stroke: "var(--faint)", "stroke-width": 1.4, ...look }, shape("path", { d: path, fill: "none" }) + shape("path", { d: ends }));
}

/**
 * @param {Area} a
 * @param {Area} b
 */
export function overlaps(a, b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * The smallest area that holds them all, and the origin.
 * @param {Iterable<Area>} areas
 * @returns {Area}
 */
export function extentOf(areas) {
    const extent = { x: 0, y: 0, width: 0, height: 0 };
    for (const { x, y, width, height } of areas) {
        extent.width = Math.max(extent.width, x + width);
        extent.height = Math.max(extent.height, y + height);
    }
    return extent;
}
