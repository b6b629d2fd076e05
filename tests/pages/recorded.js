// Runs as the trace page reads them, without a browser.
import { readRun } from "../../src/tools/watch/web/replay.js";
import { read, record } from "../watch/support.js";

export function runOf(path) {
    return readRun(read(path).match(/id="page-data">([^<]*)/)[1]);
}

export function recordRun(...args) {
    return runOf(record(`${args.join("-")}.html`, ...args));
}

// The position after the first step whose instruction is this one.
export function positionOf(run, op, from = 0) {
    return run.steps.findIndex(({ before }, position) => position >= from && before?.method.code[before.index].op === op);
}
