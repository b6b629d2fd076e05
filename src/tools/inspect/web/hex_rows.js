// A list of any length, of which only the rows in view are in the document.
import { element } from "./base.js";

const SPARE_ROWS = 8;

export class Rows {
    /**
     * @param {HTMLElement} container scrolls
     * @param {(position: number) => HTMLElement} makeRow makes an element of class "row"
     */
    constructor(container, makeRow) {
        this.container = container;
        this.makeRow = makeRow;
        this.count = 0;
        this.drawnAt = 0;
        this.sheet = element("div", { class: "rows" });
        container.append(this.sheet);
        container.addEventListener("scroll", () => {
            if (Math.abs(container.scrollTop - this.drawnAt) > (SPARE_ROWS - 2) * this.rowHeight) this.draw();
        });
    }

    /** @returns {number} as in hex.css, in whole pixels */
    get rowHeight() {
        return Math.floor(1.6 * parseFloat(getComputedStyle(document.documentElement).fontSize));
    }

    /** @param {number} count */
    resize(count) {
        this.count = count;
        this.sheet.style.height = `${count * this.rowHeight}px`;
    }

    /** @param {number} position is brought into view, if it is not there */
    scrollTo(position) {
        const { container, rowHeight } = this;
        const top = position * rowHeight;
        if (top < container.scrollTop || top + rowHeight > container.scrollTop + container.clientHeight)
            container.scrollTop = top - container.clientHeight / 3;
    }

    draw() {
        const { container, rowHeight } = this;
        const first = Math.max(0, Math.floor(container.scrollTop / rowHeight) - SPARE_ROWS);
        const end = Math.min(this.count, first + Math.ceil(container.clientHeight / rowHeight) + 2 * SPARE_ROWS);
        this.drawnAt = container.scrollTop;
        const rows = [];
        for (let position = first; position < end; position++) {
            const row = this.makeRow(position);
            row.style.top = `${position * rowHeight}px`;
            rows.push(row);
        }
        this.sheet.replaceChildren(...rows);
    }
}
