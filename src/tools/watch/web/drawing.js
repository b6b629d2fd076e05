// The pieces that the picture is made of, and its export.
import { valueText } from "./replay.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

const GLYPH_WIDTH = 0.61; // of a monospaced font, in ems
const SMALLEST_FONT = 10;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes = {}, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
}

/**
 * Text that is shrunk, and then cut short, to fit `width`. The whole of it is in its tooltip.
 * @param {string} text
 * @param {{x: number, y: number, width: number, size: number, style?: string, anchor?: string}} place
 */
export function label(text, { x, y, width, size, style = "", anchor = "start" }) {
    const glyphs = [...text];
    const widthOf = (/** @type {string[]} */ some) => some.reduce((sum, glyph) => sum + (glyph > "\u2e7f" ? 1.1 : GLYPH_WIDTH), 0);
    const fitted = Math.max(Math.min(size, SMALLEST_FONT), Math.min(size, width / widthOf(glyphs)));
    const room = Math.floor((glyphs.length * width) / fitted / widthOf(glyphs) + 0.01);
    const tail = text.startsWith('"') ? 0 : Math.floor(room / 3);
    const shown = room < glyphs.length ? [...glyphs.slice(0, room - tail - 1), "\u2026", ...glyphs.slice(glyphs.length - tail)].join("") : text;
    const made = shape("text", { x, y, class: style, "font-size": fitted.toFixed(1), "text-anchor": anchor, "dominant-baseline": "central" }, shown);
    made.style.whiteSpace = "pre";
    if (shown !== text) made.append(shape("title", {}, text));
    return made;
}

/**
 * @param {Area} area
 * @param {string} style
 */
export function box(area, style) {
    return shape("rect", { ...area, rx: 5, class: style });
}

/**
 * A value in its slot, or across two.
 * @param {string} value
 * @param {Area} area
 * @param {{fresh?: boolean, wide?: boolean}} [look]
 */
export function valueShape(value, area, { fresh = false, wide = false } = {}) {
    const { x, y, width, height } = area;
    const middle = x + width / 2;
    const text = label(valueText(value), { x: middle, y: y + height / 2, width: width - 6, size: height * 0.56, anchor: "middle" });
    const made = shape("g", { class: `value ${"IJFDAR".includes(value[0]) ? value[0] : ""}${fresh ? " fresh" : ""}` }, box(area, ""), text);
    if (wide) made.append(shape("path", { class: "seam", d: `M${middle} ${y}v6m0 ${height - 12}v6` }));
    return made;
}

/**
 * @param {string} path which ends level, at (x, y)
 * @param {number} x
 * @param {number} y
 * @param {number} direction 1 if it then points right, or -1
 * @param {boolean} distant
 */
export function arrow(path, x, y, direction, distant) {
    const tip = shape("path", { class: "tip", d: `M${x} ${y}l${-8 * direction} -4v8z` });
    return shape("g", { class: distant ? "distant" : "" }, shape("path", { class: "arrow", d: path }), tip);
}

const EXPORTED_STYLES = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "opacity", "font-family", "font-weight"];

/**
 * The picture as a file of its own, in the colours that it has now.
 * @param {SVGElement} picture
 */
export function standaloneSvg(picture) {
    for (const animation of picture.getAnimations({ subtree: true })) animation.finish();
    const copy = /** @type {SVGElement} */ (picture.cloneNode(true));
    const copies = copy.querySelectorAll("*");
    picture.querySelectorAll("*").forEach((original, i) => {
        const style = getComputedStyle(original);
        for (const name of EXPORTED_STYLES) copies[i].setAttribute(name, style.getPropertyValue(name));
    });
    for (const ghost of copy.querySelectorAll(".ghost")) ghost.remove();
    return new XMLSerializer().serializeToString(copy);
}
