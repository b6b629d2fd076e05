// Puts a picture on the page. The frames scroll in one pane and the heap is panned and zoomed in another; across both lie
// sheets for what goes from one to the other. All of them measure in the picture's units, which grow with the page's font.
import { byId, reveal } from "../../inspect/web/base.js";
import { Camera } from "./camera.js";
import { layer } from "./drawing.js";
import { Picture } from "./picture.js";

/**
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {import("./drawing.js").Point} Point
 */

const UNITS_PER_EM = 14;
const DRAG_THRESHOLD = 4; // pixels, below which it is a click

/**
 * @param {Element} svg
 * @param {number} width
 * @param {number} height
 */
function setViewBox(svg, width, height) {
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
}

export class Stage {
    camera = new Camera();
    /** @type {Picture | undefined} */
    picture;
    #pixelsPerUnit = 1;
    #drawnLegible = "";

    constructor() {
        byId("frames").addEventListener("scroll", () => this.#drawPointers());
        this.#connectGestures(byId("heap"));
    }

    /**
     * Where an element is on the sheets.
     * @param {string} id
     */
    #areaOf(id) {
        const [sheet, { x, y, width, height }] = [byId("picture").getBoundingClientRect(), byId(id).getBoundingClientRect()];
        const unit = this.#pixelsPerUnit;
        return { x: (x - sheet.x) / unit, y: (y - sheet.y) / unit, width: width / unit, height: height / unit };
    }

    /**
     * Where a slot or a cell is on the sheets.
     * @param {import("./picture.js").Place} place
     */
    locate({ area, inHeap }) {
        const origin = this.#areaOf(inHeap ? "heap" : "frames-drawing");
        const seen = inHeap ? this.camera.project(area) : area;
        return { ...seen, x: origin.x + seen.x, y: origin.y + seen.y };
    }

    /** False if the panes have changed their size since the picture was drawn. */
    fitsPanes() {
        const { width, height } = this.#areaOf("heap");
        return width === this.camera.size.width && height === this.camera.size.height;
    }

    /** @param {import("./picture.js").View} view */
    show(view) {
        this.#pixelsPerUnit = parseFloat(getComputedStyle(document.documentElement).fontSize) / UNITS_PER_EM;
        const [sheet, pane] = [this.#areaOf("picture"), this.#areaOf("heap")];
        const picture = (this.picture = new Picture(view, Math.max(150, byId("frames").clientWidth / this.#pixelsPerUnit)));
        const { frames, heap } = picture;
        for (const id of ["pointers", "flights"]) setViewBox(byId(id), sheet.width, sheet.height);
        setViewBox(byId("heap-drawing"), pane.width, pane.height);
        setViewBox(byId("frames-drawing"), frames.width, frames.height);
        byId("frames-drawing").innerHTML = layer(frames.markup);
        byId("flights").replaceChildren();
        byId("more").hidden = !heap.hasMore;
        this.camera.size = pane;
        this.camera.follow(heap, view.keepsPages ? undefined : heap.focus(frames.places));
        if (!view.keepsPages) this.#revealRunningFrame();
        this.#aim(true);
    }

    /** Of a frame that is too tall to be seen whole, what has changed matters most, and then the operand stack at its foot. */
    #revealRunningFrame() {
        const pane = byId("frames");
        const frame = pane.querySelector(".running");
        if (!frame) return;
        const { height, bottom } = frame.getBoundingClientRect();
        const fresh = [...pane.querySelectorAll(".fresh")].at(-1);
        if (frame.parentElement?.previousElementSibling === null && height < pane.clientHeight) pane.scrollTop = 0;
        else if (height < pane.clientHeight) reveal(pane, frame);
        else if (fresh) reveal(pane, fresh);
        else pane.scrollTop += bottom - pane.getBoundingClientRect().bottom;
    }

    /** @param {boolean} isNew whether the picture has changed, and not only the camera */
    #aim(isNew) {
        const { x, y, scale, isBrief, legible, mode } = this.camera;
        if (this.picture && (isNew || legible.name !== this.#drawnLegible)) byId("objects").innerHTML = layer(this.picture.heap.draw(isBrief, legible.area));
        this.#drawnLegible = legible.name;
        byId("objects").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
        byId("fit").ariaPressed = String(mode === "fit");
        this.#drawPointers();
    }

    #drawPointers() {
        if (!this.picture) return;
        const [frames, drawing, heap] = [this.#areaOf("frames"), this.#areaOf("frames-drawing"), this.#areaOf("heap")];
        const fromFrames = (/** @type {Point} */ { x, y }) => (drawing.y + y > frames.y && drawing.y + y < frames.y + frames.height ? { x: drawing.x + x, y: drawing.y + y } : undefined);
        const fromHeap = (/** @type {Area} */ area) => {
            const seen = this.camera.project(area);
            return seen.x > 0 && seen.x < heap.width && seen.y > -8 && seen.y < heap.height ? { ...seen, x: heap.x + seen.x, y: heap.y + seen.y } : undefined;
        };
        byId("pointers").innerHTML = this.picture.drawPointers(fromFrames, fromHeap, heap.y);
    }

    /** @param {Parameters<Camera["steer"]>} how */
    steer(...how) {
        this.camera.steer(...how);
        this.#aim(false);
    }

    /**
     * One finger or the mouse pans; two fingers or the wheel zoom.
     * @param {HTMLElement} pane
     */
    #connectGestures(pane) {
        /** @type {Map<number, Point>} where each pointer that is down was last seen */
        const held = new Map();
        const pointOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
            const { x, y } = pane.getBoundingClientRect();
            return { x: (clientX - x) / this.#pixelsPerUnit, y: (clientY - y) / this.#pixelsPerUnit };
        };
        const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
        pane.addEventListener("pointerdown", (event) => event.button === 0 && held.set(event.pointerId, pointOf(event)));
        for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) addEventListener(type, (event) => held.delete(event.pointerId));
        pane.addEventListener("pointermove", (event) => {
            const [from, to] = [held.get(event.pointerId), pointOf(event)];
            if (!from || (!pane.hasPointerCapture(event.pointerId) && distance(from, to) < DRAG_THRESHOLD)) return;
            pane.setPointerCapture(event.pointerId);
            held.set(event.pointerId, to);
            const other = [...held.values()].find((point) => point !== to);
            const share = other ? 0.5 : 1;
            const middle = other && { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
            this.steer(other ? distance(to, other) / (distance(from, other) || 1) : 1, middle, { x: (to.x - from.x) * share, y: (to.y - from.y) * share });
        });
        pane.addEventListener("wheel", (event) => {
            event.preventDefault();
            // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
            this.steer(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
        }, { passive: false });
    }
}
