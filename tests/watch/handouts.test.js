// Tables, worksheets and levels of detail.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { buildHostile } from "./hostile.js";
import { read, record, run, scratchFile, step } from "./support.js";

test("a table has a row for each bytecode, in each syntax", () => {
    assert(read(record("a.md", "JavapTest")).includes("\n| 7 | `JavapTest.main(String[])` | 5 | 6 | `iadd` | `[5]` |  |\n| 8 | `JavapTest.main(String[])` | 5 | 7 | `istore_3` | `[]` | `c = 5` |\n"));
    const rows = read(record("a.CSV", "--quiet-vm", "JavapTest")).split("\r\n");
    assert.equal(rows[0], "Step,Method,Line,pc,Instruction,Stack after,Effect");
    assert.equal(rows[12], '11,"JavapTest.main(String[])",6,12,"invokevirtual #13 // PrintStream.println(int)","[]","prints ""5\\n"""');
    assert.equal(rows.length, 15);
    assert.match(read(record("a.tex", "JavapTest")), /^\\documentclass[^]*& iload\\symbol\{95\}2 & \[2, 3\] &[^]*\\end\{document\}\n$/);
});

test("a worksheet is its key without the answers", () => {
    const cells = (path) => read(path).trimEnd().split("\n").slice(3).map((row) => row.split("|").slice(1, -1).map((cell) => cell.trim()));
    const sheet = cells(record("sheet.md", "--worksheet", "Fact"));
    assert.equal(read(scratchFile("sheet-key.md")), read(record("plain.md", "Fact")));
    assert.deepEqual(sheet, cells(scratchFile("sheet-key.md")).map((row) => [...row.slice(0, 5), "", ""]));
});

test("--detail shows lines, or only calls", () => {
    assert.equal(run(["--trace", "--detail=calls", "Fact"]).stderr, `Fact.main(String[])   args = String[0]#1
  Fact.fact(int)   n = 3
    Fact.fact(int)   n = 2
      Fact.fact(int)   n = 1
        * Fact.fact(int) returns 1
      * Fact.fact(int) returns 2
    * Fact.fact(int) returns 6
`);
    assert.match(read(record("calls.csv", "--detail=calls", "Fact")), /^26,"Fact.fact\(int\)","\(returns\)","2"\r$/m);
    assert.equal(read(record("lines.csv", "--detail=lines", "Chain")).match(/for \(Link/g).length, 4);
    assert.equal(run(["--trace", "--detail=lines", "Chain"]).stderr.match(/for \(Link/g).length, 4);
});

test("--quiet-vm drops only the lines on loading and resolution", () => {
    const steps = (text) => text.split("\n").filter((line) => /^ +\d+ +\d+ /.test(line));
    const quiet = run(["--trace", "--quiet-vm", "Init"]).stderr;
    assert.doesNotMatch(quiet, /\* (load|verify|initialise|resolve)/);
    assert.deepEqual(steps(quiet), steps(run(["--trace", "Init"]).stderr));
});

test("a saved trace becomes the handout that the program would have given", () => {
    step([`--step=${record("saved.jsonl", "Basket")}`, "--detail=lines"], "save later.md");
    assert.equal(read(scratchFile("later.md")), read(record("now.md", "--detail=lines", "Basket")));
});

test("a program's text stays text in a table", () => {
    const program = buildHostile();
    for (const row of read(record("hostile.md", ...program)).trimEnd().split("\n")) {
        assert.equal(row.split(/(?<!\\)\|/).length, 9, row);
        assert.doesNotMatch(row.replace(/`[^`]*`|<\/?code>/g, ""), /[<`]/);
    }
    const body = read(record("hostile.tex", ...program)).match(/\\endhead\n([^]*)\\end\{longtable/)[1];
    assert.doesNotMatch(body.replace(/\\symbol\{\d+\}|\\hspace\{0pt\}| \\\\ \\hline$| & /gm, ""), /[\\{}$&#^_%~\u0100-\uffff]/);
    assert.match(read(record("minus.csv", "--detail=calls", "Minus")), /"'-1"/);
});

test("what cannot be written is refused before the program runs", () => {
    for (const [options, message] of [
        [["--trace=a.png"], /cannot write a .png file/],
        [["--trace=a.PDF"], /\.svg for a picture/],
        [["--trace=a.txt", "--worksheet"], /needs a table/],
        [["--trace=a.jsonl", "--detail=lines"], /records everything/],
        [["--trace", "--detail=all"], /calls, lines or bytecodes/],
        [["--trace", "--quiet-vm=no"], /takes no value/],
        [["--worksheet"], /add --trace/],
        [["--trace", "a.md"], /as in --trace=a.md/],
    ]) {
        const { status, stdout, stderr } = run([...options, "Fact"]);
        assert.deepEqual([status, stdout], [1, ""]);
        assert.match(stderr, message);
    }
    assert(!["a.png", "a.PDF", "a.txt"].some((name) => existsSync(scratchFile(name))));
});
