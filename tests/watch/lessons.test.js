// Each ```console block in these pages must be what its command really prints. A line of "..." stands for any lines,
// and the stepper's commands are taken from its prompts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { lessons, read, root, scratchFile } from "./support.js";

symlinkSync(lessons, scratchFile("build"));
const blocksOf = (page) => [...read(`${root}/${page}`).matchAll(/^```console\n\$ (?:build\/)?minijvm (.*)\n([^]*?)^```/gm)];

for (const page of ["README.md", "docs/lessons.md", "docs/watching.md"]) {
    for (const [, args, shown] of blocksOf(page)) {
        test(`${page}: minijvm ${args}`, () => {
            const input = [...shown.matchAll(/^\(minijvm\) (.*\n)/gm)].map(([, command]) => command).join("");
            const { stdout } = spawnSync("sh", ["-c", `build/minijvm ${args} 2>&1`], { input, cwd: scratchFile(""), encoding: "utf8" });
            let from = 0;
            const pieces = shown.split(/^\.\.\.\n/m);
            for (const [i, piece] of pieces.entries()) {
                const found = i > 0 && i === pieces.length - 1 ? stdout.lastIndexOf(piece) : stdout.indexOf(piece, from);
                assert(i === 0 ? found === 0 : found >= from, `missing:\n${piece}\nfrom:\n${stdout}`);
                from = found + piece.length;
            }
            assert(pieces.at(-1) === "" || from === stdout.length, `more follows:\n${stdout.slice(from)}`);
        });
    }
}

test("every example has a lesson", () => {
    const taught = blocksOf("docs/lessons.md").map(([, args]) => `${args.split(" ").at(-1)}.java`);
    assert.deepEqual(readdirSync(`${root}/examples`).filter((name) => name.endsWith(".java") && !taught.includes(name)), []);
});
