// Which part of the heap is in view. The reader pans and zooms it; otherwise it moves only when it has to.

/**
 * @typedef {import("./drawing.js").Area} Area
 * @typedef {import("./drawing.js").Point} Point
 */

// Below `legible`, nodes are drawn briefly, and below `blank` no text is drawn.
// The camera does not go below `followed` by itself.
const SCALE = { most: 3, natural: 1.15, legible: 0.7, followed: 0.3, blank: 0.15, least: 0.02 };
const BORDER = 24;
const CLOSE_NODES = 8;

export class Camera {
    /** Where the heap's origin is in the pane. */
    x = BORDER;
    y = BORDER;
    scale = 1;
    size = { width: 0, height: 0 };
    /** @type {"itself" | "fit" | "reader"} who chooses the scale */
    mode = "itself";

    get isBrief() {
        return this.scale < SCALE.legible;
    }

    /** The part of the heap that can be read, with a margin around it; and a name that changes once the view may have left that. */
    get legible() {
        const [width, height] = [this.size.width / this.scale, this.size.height / this.scale];
        const isBlank = this.scale < SCALE.blank;
        const area = { x: -this.x / this.scale - width / 3, y: -this.y / this.scale - height / 3, width: isBlank ? 0 : (5 * width) / 3, height: (5 * height) / 3 };
        return { area, name: isBlank ? "" : [this.isBrief, ...[(4 * area.x) / width, (4 * area.y) / height, 4 * Math.log(this.scale)].map(Math.round)].join() };
    }

    /**
     * Where an area of the heap is in the pane.
     * @param {Area} area
     */
    project({ x, y, width, height }) {
        return { x: this.x + x * this.scale, y: this.y + y * this.scale, width: width * this.scale, height: height * this.scale };
    }

    /** @param {Area} extent */
    #scaleToFit({ width, height }) {
        return Math.max(SCALE.least, Math.min(SCALE.natural, (this.size.width - 2 * BORDER) / width, (this.size.height - 2 * BORDER) / height));
    }

    /**
     * @param {import("./heap.js").HeapPicture} heap
     * @param {Area | undefined} focus must come into view
     */
    follow({ extent, keptExtent, spots }, focus) {
        const oldScale = this.scale;
        const whole = this.#scaleToFit(keptExtent);
        // Only nodes can be read from afar. A structure that will grow large is seen from close by while it is small.
        const isSmall = [...spots.values()].filter(({ isNode }) => isNode).length <= CLOSE_NODES;
        if (this.mode === "fit") this.scale = this.#scaleToFit(extent);
        else if (this.mode === "itself") this.scale = Math.max(whole, isSmall ? SCALE.legible : SCALE.followed);
        const seen = focus && this.project(focus);
        const isRescaled = oldScale !== this.scale;
        if (seen && (isRescaled || seen.x < 0 || seen.x + seen.width > this.size.width)) this.x += this.size.width / 2 - seen.x - seen.width / 2;
        if (seen && (isRescaled || seen.y < BORDER / 2 || seen.y + seen.height > this.size.height)) this.y += this.size.height / 2 - seen.y - seen.height / 2;
        if (this.mode === "reader") return;
        // No room is wasted beyond the heap's edges.
        const { width, height } = this.mode === "fit" ? extent : keptExtent;
        this.x = Math.min(BORDER, Math.max(this.x, this.size.width - BORDER - width * this.scale));
        this.y = Math.min(BORDER, Math.max(this.y, this.size.height - BORDER - height * this.scale));
    }

    /**
     * @param {number} factor
     * @param {Point} [about] the point of the pane that stays still
     * @param {Point} [shift]
     */
    steer(factor, about = { x: this.size.width / 2, y: this.size.height / 2 }, shift = { x: 0, y: 0 }) {
        const scale = Math.max(SCALE.least, Math.min(SCALE.most, this.scale * factor));
        this.x = about.x - ((about.x - this.x) * scale) / this.scale + shift.x;
        this.y = about.y - ((about.y - this.y) * scale) / this.scale + shift.y;
        this.scale = scale;
        this.mode = "reader";
    }
}
