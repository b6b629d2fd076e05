// The playground: sends the program to the server, and shows the page that comes back, or the compiler's errors.
import { byId, connectSplitters, download, element, pageData } from "../../../inspect/web/base.js";

/**
 * @typedef {{name: string, source: string, input: string}} Program
 * @typedef {{output: string, page: string, problem: string, status: number}} Result
 * @typedef {"edit" | "trace" | "classes"} Tab  also the id of its element, and the path that makes its page
 */

/** @type {Tab[]} */
const TABS = ["edit", "trace", "classes"];
const SAVE_LABELS = { edit: "Save program", trace: "Save trace", classes: "Save page" };
// javac prints the place and the message, the line, a caret under the fault, and perhaps indented details.
const COMPILE_ERROR = /^(.+):(\d+): error: (.*)\n.*\n([ \t]*)\^\n((?: {2}.*\n)*)/gm;

/** @type {{name: string, title: string, source: string}[]} */
const programs = JSON.parse(pageData());
const menu = /** @type {HTMLSelectElement} */ (byId("programs"));
const inputBox = /** @type {HTMLTextAreaElement} */ (byId("input"));
/** @type {import("codemirror").Editor} */
const editor = /** @type {any} */ (window).CodeMirror(byId("editor"), {
    mode: "text/x-java",
    lineNumbers: true,
    indentUnit: 4,
    matchBrackets: true,
    autofocus: true,
    screenReaderLabel: "The program. Escape leaves it.",
    extraKeys: { Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"), "Shift-Tab": "indentLess", Esc: () => byId("run").focus() },
});
const state = {
    /** @type {Tab} */
    tab: "edit",
    isBusy: false,
    /** @type {Record<string, string>} what has been typed in each of the menu's programs; it outlasts a reload */
    drafts: JSON.parse(sessionStorage.getItem("drafts") ?? "{}"),
    /** @type {Map<Tab, {request: string, page: Blob}>} the pages that have been made, and from what */
    made: new Map(),
    /** @type {{clear: () => void}[]} */
    errorMarks: [],
};

/** @returns {Program} */
function currentProgram() {
    const source = editor.getValue();
    const publicClass = source.match(/^public\s+(?:(?:final|abstract)\s+)?(?:class|record|enum|interface)\s+([\p{L}\d_$]+)/mu)?.[1];
    return { name: publicClass ? `${publicClass}.java` : programs[menu.selectedIndex].name, source, input: inputBox.value };
}

/**
 * @param {string} text
 * @param {boolean} [isProblem]
 */
function setStatus(text, isProblem = false) {
    Object.assign(byId("status"), { textContent: text, className: isProblem ? "problem" : "" });
}

/** @param {Tab} tab */
function showTab(tab) {
    state.tab = tab;
    for (const each of TABS) {
        byId(each).hidden = each !== tab;
        byId(`show-${each}`).ariaPressed = String(each === tab);
    }
    byId("save").textContent = SAVE_LABELS[tab];
    if (tab !== "edit") return byId(tab).focus();
    editor.refresh();
    editor.focus();
}

/**
 * Puts each error in the program under its line.
 * @param {string} output
 * @param {string} name of the program's file
 * @returns {number} how many there are
 */
function markErrors(output, name) {
    for (const mark of state.errorMarks.splice(0)) mark.clear();
    const errors = [...output.matchAll(COMPILE_ERROR)].filter(([, file]) => file === name);
    for (const [i, [, , number, message, indent, details]] of errors.entries()) {
        const line = Number(number) - 1;
        const place = { line, ch: indent.length };
        const { anchor, head } = editor.findWordAt({ ...place, sticky: "after" });
        state.errorMarks.push(
            editor.addLineWidget(line, element("div", { class: "compile-error" }, `${message}\n${details}`.trimEnd())),
            editor.markText(anchor, head, { className: "faulty" }));
        if (i === 0) editor.setCursor(place);
    }
    return errors.length;
}

/**
 * @param {Tab} tab
 * @param {string} request
 * @returns {Promise<Result>}
 */
async function ask(tab, request) {
    const failure = (/** @type {string} */ problem) => ({ output: "", page: "", problem, status: 1 });
    try {
        const response = await fetch(tab, { method: "POST", body: request });
        return response.ok ? await response.json() : failure(await response.text());
    } catch {
        return failure("The playground has been stopped. Save the program, and start minijvm --serve with it.");
    }
}

/**
 * Has the server make the trace or the class file page, and shows it.
 * @param {Tab} tab
 */
async function make(tab) {
    if (state.isBusy) return;
    const program = currentProgram();
    const request = JSON.stringify(program);
    state.isBusy = true;
    setStatus(tab === "trace" ? "Running\u2026" : "Compiling\u2026");
    const { output, page, problem, status } = await ask(tab, request);
    state.isBusy = false;
    if (tab === "trace" || !page) byId("console").textContent = output;
    if (!page) showTab("edit");
    const errors = markErrors(page ? "" : output, program.name);
    const failure = errors > 0 ? `The program has ${errors} ${errors === 1 ? "error" : "errors"}.` : `The program ended with status ${status}: see its output.`;
    setStatus(problem || (status === 0 ? "" : failure), true);
    if (!page) return;
    const frame = /** @type {HTMLIFrameElement} */ (byId(tab));
    const blob = new Blob([page], { type: "text/html" });
    const view = frame.contentWindow?.location.hash.includes("&lines") ? "#step=0&lines" : "";
    URL.revokeObjectURL(frame.src.split("#")[0]);
    frame.src = URL.createObjectURL(blob) + view;
    state.made.set(tab, { request, page: blob });
    showTab(tab);
}

/** @param {Tab} tab is made again if the program has changed */
function choose(tab) {
    if (tab === "edit" || state.made.get(tab)?.request === JSON.stringify(currentProgram())) showTab(tab);
    else make(tab);
}

function openProgram() {
    const { title, source } = programs[menu.selectedIndex];
    sessionStorage.setItem("program", title);
    editor.setValue(state.drafts[title] ?? source.replace(/^\ufeff/, ""));
    editor.clearHistory();
    markErrors("", "");
    setStatus("");
    byId("console").textContent = "";
    showTab("edit");
}

function save() {
    const { name, source } = currentProgram();
    const page = state.made.get(state.tab)?.page;
    download(page ? name.replace(/\.java$/, `-${state.tab}.html`) : name, page ?? new Blob([source]));
}

/** @param {KeyboardEvent} event */
function runOnCtrlEnter(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    make("trace");
}

editor.on("change", (_, { origin }) => {
    byId("name").textContent = currentProgram().name;
    if (origin === "setValue") return;
    state.drafts[menu.value] = editor.getValue();
    sessionStorage.setItem("drafts", JSON.stringify(state.drafts));
});
for (const tab of TABS) byId(`show-${tab}`).addEventListener("click", () => choose(tab));
byId("run").addEventListener("click", () => make("trace"));
byId("save").addEventListener("click", save);
document.addEventListener("keydown", runOnCtrlEnter);
menu.append(...programs.map(({ title }) => element("option", { value: title }, title)));
menu.selectedIndex = Math.max(0, programs.findIndex(({ title }) => title === sessionStorage.getItem("program")));
menu.addEventListener("change", openProgram);
new ResizeObserver(() => editor.refresh()).observe(byId("editor"));
connectSplitters();
openProgram();
