// The program that Node.js runs for --trace=FILE.svg. It gets the same data and style as a page, and prints the picture.
import { standaloneSvg } from "./picture.js";
import { Plan } from "./plan.js";
import { readRun } from "./replay.js";

/**
 * @param {string} style
 * @param {string} data
 */
export async function printPicture(style, data) {
    const run = await readRun(data);
    // Once the last frame has returned there is nothing to draw, so that step is shown about to run.
    let position = run.last;
    while (position > 0 && !run.topAt(position).top) position--;
    const view = { run, plan: new Plan(run), position, thread: run.topAt(position).thread, lines: run.byLines, more: 1, pages: new Map() };
    console.log(standaloneSvg(view, style, false).trimEnd());
}
