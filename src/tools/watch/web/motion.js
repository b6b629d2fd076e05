// Shows the values of one step moving from where they were to where they are.
import { valueShape } from "./drawing.js";
import { inSlots, placeKey } from "./picture.js";
import { contentsAt, operandsOf } from "./replay.js";

/**
 * @typedef {import("./picture.js").Picture} Picture
 * @typedef {import("./picture.js").Place} Place
 */

/**
 * @param {Place} from
 * @param {Place} to
 */
function shift(from, to) {
    return `translate(${from.area.x - to.area.x}px, ${from.area.y - to.area.y}px)`;
}

/**
 * The local, field or element that the step read, if it is in the picture.
 * @param {Picture} picture
 * @param {import("./replay.js").Frame} before
 */
function placeRead(picture, before) {
    const { op, local, comment = "" } = before.method.code[before.index];
    if (local !== undefined) return op.includes("load") ? picture.places.get(placeKey("local", before.id, local)) : undefined;
    const [owner, index] = operandsOf(before);
    const dot = comment.lastIndexOf(".");
    const object = /^(get|.aload)/.test(op) ? picture.run.objectOf(owner ?? `A:${comment.slice(0, dot)}.class`) : undefined;
    if (!object) return undefined;
    const slot = index ? Number(index.slice(2)) : contentsAt(object, picture.position).names?.lastIndexOf(comment.slice(dot + 1));
    return picture.places.get(placeKey("object", object.id, slot ?? -1));
}

/**
 * @param {Picture} old the picture one step earlier
 * @param {Picture} picture
 * @param {number} duration in milliseconds
 */
export function animateStep(old, picture, duration) {
    const { before } = picture.step;
    if (!before || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const timing = { duration, easing: "ease-in-out" };
    const taken = inSlots(operandsOf(before));
    const base = inSlots(before.stack).length - taken.length;
    // After a return the frame is only in the old picture.
    const operand = (/** @type {number} */ offset) => {
        const key = placeKey("stack", before.id, base + offset);
        return picture.places.get(key) ?? old.places.get(key);
    };
    const read = placeRead(picture, before);
    const moved = new Set();
    const fresh = [...picture.places].filter(([, { node }]) => node?.classList.contains("fresh"));
    const shuffles = /^(dup|swap|checkcast)/.test(before.method.code[before.index].op);
    for (const [key, place] of fresh) {
        const computed = key.startsWith(`stack ${before.id} `) && !shuffles;
        const offset = computed ? -1 : taken.findIndex((value, i) => value === place.value && (shuffles || !moved.has(i)));
        const from = read ?? (offset < 0 ? undefined : operand(offset));
        moved.add(offset);
        const start = from ? { transform: shift(from, place), opacity: 1 } : { transform: taken.length > 0 ? "none" : "translate(0, -26px)", opacity: 0 };
        place.node?.animate([start, ...(from || taken.length === 0 ? [] : [start]), { transform: "none", opacity: 1 }], timing);
    }
    taken.forEach((value, offset) => {
        const from = operand(offset);
        if (!value || !from || moved.has(offset) || shuffles) return;
        const ghost = valueShape(value, from.area);
        ghost.classList.add("ghost");
        picture.svg.append(ghost);
        const end = fresh.length > 0 ? shift(fresh[0][1], from) : "translate(0, -26px)";
        ghost.animate([{ opacity: 1 }, { opacity: 0.9, transform: end }, { opacity: 0, transform: end }], timing).onfinish = () => ghost.remove();
    });
}
