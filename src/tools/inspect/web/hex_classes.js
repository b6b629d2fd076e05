// The menu of a page with several classes. Damaged ones come first, and typing narrows it.
import { byId, element } from "./base.js";
import { headings, searchable } from "./hex_data.js";

const MOST_LISTED = 300;

/** @param {(position: number) => void} choose is given a position in `headings` */
export function connectClassMenu(choose) {
    const dialog = /** @type {HTMLDialogElement} */ (byId("classes"));
    const nameBox = /** @type {HTMLInputElement} */ (byId("class-name"));
    const classes = headings.map((heading, position) => ({ ...heading, position })).sort((a, b) => Number(!a.fault) - Number(!b.fault));
    const damaged = classes.filter(({ fault }) => fault).length;
    const list = () => {
        const wanted = searchable(nameBox.value.trim());
        const matches = classes.filter(({ location }) => searchable(location).includes(wanted));
        const note = matches.length === 0 ? "No class has that in its name." : matches.length > MOST_LISTED ? `and ${matches.length - MOST_LISTED} more` : "";
        byId("class-list").replaceChildren(
            ...matches.slice(0, MOST_LISTED).map(({ location, fault, position }) => element("button", { value: position }, location, element("strong", {}, fault && " damaged"))),
            element("p", { class: "faint" }, note));
    };
    const take = (/** @type {Element | null} */ chosen) => {
        if (!chosen?.matches("button")) return;
        dialog.close();
        choose(Number(chosen.getAttribute("value")));
        byId("tree").focus();
    };
    byId("choose").hidden = classes.length < 2;
    byId("choose").textContent = `${classes.length.toLocaleString("en")} classes${damaged > 0 ? `, ${damaged} damaged` : ""} \u25be`;
    byId("choose").addEventListener("click", () => {
        list();
        dialog.showModal();
        nameBox.select();
    });
    nameBox.addEventListener("input", list);
    dialog.addEventListener("click", ({ target }) => (target === dialog ? dialog.close() : take(/** @type {Element} */ (target).closest("button"))));
    dialog.addEventListener("keydown", (event) => {
        const target = /** @type {Element} */ (event.target);
        const next = target === nameBox ? byId("class-list").firstElementChild : target.nextElementSibling;
        if (event.key === "Enter" && target === nameBox) take(next);
        else if (event.key === "ArrowDown" || event.key === "ArrowUp") /** @type {HTMLElement | null} */ (event.key === "ArrowDown" ? next : (target.previousElementSibling ?? nameBox))?.focus();
        else return;
        event.preventDefault();
    });
}
