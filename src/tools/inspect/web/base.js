// What all of minijvm's pages share. Users' text only ever becomes text nodes, or is escaped by drawing.js.

/**
 * The element with this id, which the page's markup must have.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The page has no #${id}`);
    return found;
}

/**
 * What the C side wrote with page_data.
 * @returns {string}
 */
export function pageData() {
    return byId("page-data").textContent ?? "";
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
}

/**
 * Scrolls `container` alone, and only if need be, so that `target` is well in view.
 * @param {Element} container
 * @param {Element} target
 */
export function reveal(container, target) {
    const outer = container.getBoundingClientRect();
    const inner = target.getBoundingClientRect();
    const margin = Math.min(inner.height, Math.max(0, outer.height - inner.height) / 2);
    if (inner.top - margin < outer.top || inner.bottom + margin > outer.bottom)
        container.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
}

/**
 * Saves the contents where the browser keeps downloads.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
    element("a", { href: URL.createObjectURL(contents), download: name }).click();
}

/**
 * Lets each `.splitter` be dragged, or moved with the arrow keys, to share out the room between its two neighbours.
 * They are items of a flex box, which grow from a basis of 0.
 */
export function connectSplitters() {
    for (const splitter of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".splitter"))) {
        const pair = /** @type {HTMLElement[]} */ ([splitter.previousElementSibling, splitter.nextElementSibling]);
        const moveBy = (/** @type {{x: number, y: number}} */ shift) => {
            const [first, second] = pair.map((each) => each.getBoundingClientRect());
            const [axis, size] = /** @type {["x", "width"] | ["y", "height"]} */ (splitter.offsetWidth < splitter.offsetHeight ? ["x", "width"] : ["y", "height"]);
            const wanted = (first[size] + shift[axis] * Math.sign(second[axis] - first[axis])) / (first[size] + second[size]);
            const share = Math.max(0.08, Math.min(0.92, wanted));
            const growth = pair.reduce((sum, each) => sum + Number(getComputedStyle(each).flexGrow), 0);
            pair.forEach((each, i) => (each.style.flexGrow = String(growth * (i === 0 ? share : 1 - share))));
            splitter.ariaValueNow = String(Math.round(100 * share));
        };
        Object.assign(splitter, { role: "separator", tabIndex: 0, title: "Drag to resize" });
        splitter.addEventListener("pointerdown", (event) => {
            event.preventDefault();
            splitter.setPointerCapture(event.pointerId);
        });
        splitter.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
            const { x, y, width, height } = splitter.getBoundingClientRect();
            if (splitter.hasPointerCapture(pointerId)) moveBy({ x: clientX - x - width / 2, y: clientY - y - height / 2 });
        });
        splitter.addEventListener("keydown", (event) => {
            const distance = { ArrowLeft: -20, ArrowUp: -20, ArrowRight: 20, ArrowDown: 20 }[event.key];
            if (!distance) return;
            event.preventDefault();
            moveBy({ x: distance, y: distance });
        });
    }
}

export function isDark() {
    const { theme } = document.documentElement.dataset;
    return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/**
 * Makes a button switch between light and dark. Until it is pressed the page follows the system.
 * @param {HTMLElement} button
 */
export function connectThemeButton(button) {
    button.addEventListener("click", () => (document.documentElement.dataset.theme = isDark() ? "light" : "dark"));
}
