// What the tests of watching share. MINIJVM names the VM; the lessons' classes are beside it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const vm = process.env.MINIJVM ?? join(root, "build/minijvm");
export const lessons = dirname(vm);
export const subjects = join(lessons, "watch-subjects");
export const classPath = ["-cp", lessons + delimiter + subjects];

const scratch = mkdtempSync(join(tmpdir(), "minijvm-watch-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFile(name) {
    return join(scratch, name);
}

export function run(args, input = "", environment = {}) {
    const { status, stdout, stderr, error } = spawnSync(vm, [...classPath, ...args], { input, cwd: scratch, env: { ...process.env, ...environment }, encoding: "utf8", timeout: 100_000, maxBuffer: 1 << 28 });
    if (error && error.code !== "EPIPE") throw error;
    return { status, stdout, stderr };
}

// Returns the file's path.
export function record(name, ...args) {
    run([`--trace=${scratchFile(name)}`, ...args]);
    return scratchFile(name);
}

export function read(path) {
    return readFileSync(path, "utf8");
}

// What the stepper says at the start, and then to each command.
export function step(args, ...commands) {
    return run(args, commands.map((command) => `${command}\n`).join("")).stderr.split(/\(minijvm\) .*\n/);
}
