// Shows the values of one step moving from where they were to where they are, and objects moving to new places.
import { byId } from "../../inspect/web/base.js";
import { layer, valueShape } from "./drawing.js";
import { placeKey } from "./frames.js";
import { inSlots, instructionOf, operandsOf } from "./values.js";

/**
 * @typedef {import("./picture.js").Picture} Picture
 * @typedef {import("./picture.js").Place} Place
 * @typedef {import("./stage.js").Stage} Stage
 */

const FROM_NOWHERE = "translate(0, -26px)";

/**
 * @param {import("./drawing.js").Point} from
 * @param {import("./drawing.js").Point} to
 */
function shift(from, to) {
    return `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
}

/**
 * A copy of a value on the sheet, where it can cross from one pane to the other. It is gone when it has landed.
 * @param {Stage} stage
 * @param {Place} place
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function fly(stage, place, keyframes, timing) {
    byId("flights").insertAdjacentHTML("beforeend", layer(valueShape(place.value, place.text, stage.locate(place))));
    const copy = /** @type {Element} */ (byId("flights").lastElementChild);
    copy.animate(keyframes, timing).onfinish = () => copy.remove();
}

/**
 * The local, field or element that the step read, if it is in the picture.
 * @param {Picture} picture
 * @param {import("./replay.js").Frame} before
 */
function placeRead(picture, before) {
    const { op, local } = instructionOf(before);
    const { touched } = picture.heap;
    if (local !== undefined) return op.includes("load") ? picture.place(placeKey("local", before.id, local)) : undefined;
    return touched && /^(get|.aload)/.test(op) ? picture.place(placeKey("object", touched.object.id, touched.slot)) : undefined;
}

/**
 * @param {Stage} stage
 * @param {Picture} old
 * @param {Picture} picture
 * @param {KeyframeAnimationOptions} timing
 */
function moveValues(stage, old, picture, timing) {
    const { before } = picture.scene.run.steps[picture.scene.position];
    if (!before) return;
    const taken = inSlots(operandsOf(before));
    const base = inSlots(before.stack).length - taken.length;
    const operand = (/** @type {number} */ offset) => old.place(placeKey("stack", before.id, base + offset));
    const read = placeRead(picture, before);
    const moved = new Set();
    const fresh = [...picture.frames.places, ...picture.heap.places].filter(([, place]) => place.fresh);
    const shuffles = /^(dup|swap|checkcast)/.test(instructionOf(before).op);
    for (const [key, place] of fresh) {
        const computed = key.startsWith(`stack ${before.id} `) && !shuffles;
        const offset = computed ? -1 : taken.findIndex((value, i) => value === place.value && (shuffles || !moved.has(i)));
        const from = read ?? (offset < 0 ? undefined : operand(offset));
        const node = document.querySelector(`[data-place="${key}"]`);
        moved.add(offset);
        if (from) fly(stage, place, [{ transform: shift(stage.locate(from), stage.locate(place)) }, { transform: "none" }], timing);
        if (from || taken.length > 0) node?.animate([{ opacity: 0 }, { opacity: 0, offset: from ? 0.95 : 0.5 }, { opacity: 1 }], timing);
        else node?.animate([{ opacity: 0, transform: FROM_NOWHERE }, { opacity: 1, transform: "none" }], timing);
    }
    taken.forEach((value, offset) => {
        const from = operand(offset);
        if (!value || !from?.value || moved.has(offset) || shuffles) return;
        const end = fresh.length > 0 ? shift(stage.locate(fresh[0][1]), stage.locate(from)) : FROM_NOWHERE;
        fly(stage, from, [{ opacity: 1 }, { opacity: 0.9, transform: end }, { opacity: 0, transform: end }], timing);
    });
}

/**
 * @param {Picture} old
 * @param {Picture} picture
 * @param {KeyframeAnimationOptions} timing
 */
function moveObjects(old, picture, timing) {
    let anyMoves = false;
    for (const [object, spot] of picture.heap.spots) {
        const was = old.heap.spots.get(object);
        if (!was || (was.x === spot.x && was.y === spot.y)) continue;
        document.querySelector(`[data-object="${object.id}"]`)?.animate([{ transform: shift(was, spot) }, { transform: "none" }], timing);
        anyMoves ||= spot.isNode;
    }
    if (anyMoves) for (const arrows of document.querySelectorAll(".links, .tag, #pointers")) arrows.animate([{ opacity: 0 }, { opacity: 0, offset: 0.7 }, { opacity: 1 }], timing);
}

/**
 * @param {Stage} stage shows the new picture
 * @param {Picture} old the one a move earlier
 * @param {number} duration in milliseconds
 */
export function animateMove(stage, old, duration) {
    const { picture } = stage;
    if (!picture || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const timing = { duration, easing: "ease-in-out" };
    moveObjects(old, picture, timing);
    if (!picture.scene.lines) moveValues(stage, old, picture, timing);
}
