// What all of minijvm's pages share. Users' text only ever becomes text nodes, never markup.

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
 * Makes a button switch between light and dark. Until it is pressed the page follows the system.
 * @param {HTMLElement} button
 */
export function connectThemeButton(button) {
    button.addEventListener("click", () => {
        const { dataset } = document.documentElement;
        const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
        dataset.theme = dark ? "light" : "dark";
    });
}
