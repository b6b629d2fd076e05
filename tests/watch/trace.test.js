import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { checkTrace, readEvents } from "./checker.js";
import { buildHostile } from "./hostile.js";
import { classPath, lessons, read, record, run, scratchFile, step, vm } from "./support.js";

const stepsOf = (path) => readEvents(path).filter(({ ev }) => ev === "step");

test("JavapTest has 12 steps, and iadd turns [2, 3] into [5]", () => {
    const path = record("a.jsonl", "JavapTest");
    assert.equal(checkTrace(path), 12);
    assert.deepEqual(stepsOf(path)[5].stack, ["I:2", "I:3"]);
    assert.deepEqual(stepsOf(path)[6], { ev: "step", n: 7, t: 1, frame: 1, pc: 6, op: "iadd", line: 5, stack: ["I:5"] });
    assert.deepEqual(readEvents(path).filter(({ ev }) => ev === "resolve").map(({ kind }) => kind), ["Fieldref", "Methodref"]);
});

test("the checker refuses a wrong stack", () => {
    const path = scratchFile("wrong.jsonl");
    for (const stack of ['["I:6"]', '["J:5"]', '["I:2","I:5"]']) {
        writeFileSync(path, read(record("a.jsonl", "JavapTest")).replace('"stack":["I:5"]', `"stack":${stack}`));
        assert.throws(() => checkTrace(path), /iadd/);
    }
});

test("values have their kinds, callbacks are watched, and System.exit ends the trace", () => {
    const { status, stdout, stderr } = run(["--trace", "Kinds"]);
    assert.deepEqual([status, stdout], [3, "5\n"]);
    for (const text of ["letter = 'a'", "Kinds.flag = true", "most = 9223372036854775807L", "half = 0.5f", "nothing = NaN", "numbers = int[3]#", "called by ArrayList.forEach(Consumer)", "// System.exit(int)"])
        assert(stderr.includes(text), text);
    const events = readEvents(record("kinds.jsonl", "Kinds"));
    assert.deepEqual(events.findLast(({ ev, length }) => ev === "object" && length === 3).values, ["I:1", "I:2", "I:3"], "what Arrays.sort did");
    assert.deepEqual(events.findLast(({ value, ev }) => ev === "object" && value.startsWith("A:StringBuilder")).values, ['A:"four"']);
    assert.deepEqual(events.find(({ value, ev }) => ev === "object" && value.startsWith("A:Integer")).values, ["I:4"]);
    assert.equal(events.at(-1).status, 3);
});

test("object numbers survive collections, and dead objects are freed", () => {
    const path = record("litter.jsonl", "-Xgcstress", "Litter", "20");
    const events = readEvents(path);
    checkTrace(path);
    assert.equal(events.find(({ name }) => name === "same").value, events.find(({ name }) => name === "kept").value);
    assert(events.filter(({ ev }) => ev === "free").length >= 20);
});

test("--steps records a range that stands alone, and says where it ends", () => {
    const { stdout, stderr } = run(["--trace=part.jsonl", "--steps=12..20", "Fact"]);
    assert.equal(stdout, "6\n");
    assert.match(stderr, /^minijvm: the trace ends at step 20[^\n]*\n$/);
    assert.equal(checkTrace(scratchFile("part.jsonl")), 9);
    assert.deepEqual(stepsOf(scratchFile("part.jsonl")), stepsOf(record("whole.jsonl", "Fact")).slice(11, 20));
});

test("--max-steps stops a program with status 124, but not one that fits", () => {
    assert.equal(run(["--max-steps=1000", "--trace=most.jsonl", "Busy", "1000000000000"]).status, 124);
    assert.equal(checkTrace(scratchFile("most.jsonl")), 1000);
    assert.equal(run(["--max-steps=11", "JavapTest"]).status, 124);
    assert.equal(run(["--max-steps=12", "JavapTest"]).status, 0);
});

test("--count-steps numbers the steps as a trace does, and says which ones printed", () => {
    const counted = (...args) => (run(["--count-steps=count.txt", ...args]), read(scratchFile("count.txt")));
    assert.equal(counted("JavapTest"), "out 11 2\nend 12 exit\n");
    assert.equal(counted("--max-steps=7", "JavapTest"), "end 7 max-steps\n");
    for (const program of ["Unwind", "Init", "Kinds"]) {
        const alone = counted(program);
        assert.equal(counted("--trace=counted.jsonl", program), alone);
        assert(alone.endsWith(`end ${checkTrace(scratchFile("counted.jsonl"))} exit\n`), program);
    }
});

test("--only picks the user's methods or the JDK's", () => {
    const called = (...args) => [...new Set(readEvents(record("only.jsonl", ...args)).filter(({ ev }) => ev === "call").map(({ name }) => name))];
    assert.deepEqual(called("--only=Fact.fact", "Fact"), ["Fact.fact(int)"]);
    for (const name of ["Nested.Light.other", "Nested$Light.other", "Light::other", "Light#other", "Light.other(int, int)"])
        assert.deepEqual(called(`--only=${name}`, "Nested"), ["Nested$Light.other(int, int)"], name);
    assert(called("--only=java.util.ArrayList.*,Kinds", "Kinds").includes("ArrayList.forEach(Consumer)"));
    checkTrace(scratchFile("only.jsonl"));
    assert.match(run(["--trace", "--only=Fact.fcat", "Fact"]).stderr, /no method that --only=Fact.fcat names has run/);
});

test("--source-path finds a source that is elsewhere", () => {
    mkdirSync(scratchFile("bare"));
    copyFileSync(`${lessons}/Fact.class`, scratchFile("bare/Fact.class"));
    assert.match(run(["--trace", "-cp", "bare", "Fact"]).stderr, /Fact.java was not found; name its folder with --source-path[^]*^ +line 3$/m);
    assert.match(run(["--trace", `--source-path=${lessons}`, "-cp", "bare", "Fact"]).stderr, /if \(n <= 1\)/);
    mkdirSync(scratchFile("src"));
    copyFileSync(`${lessons}/Fact.java`, scratchFile("src/Fact.java"));
    assert.match(run(["--trace", "-cp", "bare", "Fact"]).stderr, /if \(n <= 1\)/);
});

test("a program that was compiled with -g gets no advice to do so", () => {
    assert.doesNotMatch(run(["--trace", "Nested"]).stderr, /javac -g/);
});

test("a character that is written in parts is recorded whole", () => {
    const output = readEvents(record("parts.jsonl", "Dribble")).filter(({ ev }) => ev === "io");
    assert.deepEqual(output.map(({ text }) => text), ["\u00e9", "\u4e16", "\u{1f600}", "\n"]);
});

test("a path may start with ~, and - is standard output", () => {
    mkdirSync(scratchFile("home"));
    run(["--trace=~/mine.jsonl", "JavapTest"], "", { HOME: scratchFile("home") });
    assert.equal(checkTrace(scratchFile("home/mine.jsonl")), 12);
    assert.match(run(["--trace=-", "JavapTest"]).stdout, /iadd[^]*^5\n 11 /m);
});

test("the profile counts what the trace shows", () => {
    assert.match(run(["--profile", "Fact"]).stderr, /^30 bytecodes[^]* 25 +83.3 +3 {2}Fact.fact\(int\)[^]* 14 +46.7 {2}Fact.java:5[^]* 7 +23.3 {2}iload_0/);
    run(["--profile=fact.folded", "Fact"]);
    assert.equal(read(scratchFile("fact.folded")), "Fact.main 5\nFact.main;Fact.fact 10\nFact.main;Fact.fact;Fact.fact 10\nFact.main;Fact.fact;Fact.fact;Fact.fact 5\n");
});

test("with --quantum, Race loses the same updates on every run", () => {
    const runs = Array.from({ length: 5 }, () => run(["--quantum=3", "--trace", "Race"]));
    assert.equal(runs[0].stdout, "3\n");
    for (const each of runs) assert.deepEqual(each, runs[0]);
});

test("a thread that blocks does not hang the others", () => {
    for (const quantum of [[], ["--quantum=1"], ["--quantum=1000"]]) {
        assert.equal(run([...quantum, "--trace=blockers.jsonl", "Blockers"]).stdout, "10 20\n");
        checkTrace(scratchFile("blockers.jsonl"));
    }
});

test("a trace is complete when the program is interrupted or killed", async () => {
    for (const signal of ["SIGINT", "SIGKILL"]) {
        const path = scratchFile(`${signal}.jsonl`);
        const child = spawn(vm, [`--trace=${path}`, ...classPath, "Sleeper"]);
        while (!existsSync(path) || !read(path).includes('"op":"ldc2_w"')) await setTimeout(20);
        child.kill(signal);
        await once(child, "exit");
        assert.match(step([`--step=${path}`], "g 4")[1], /After step 4/);
        if (signal === "SIGINT") assert.equal(readEvents(path).at(-1).status, 130);
    }
});

test("a trace that cannot be written is an error", () => {
    for (const option of ["--trace=/dev/full", "--profile=/dev/full", "--trace=missing/a.html"]) {
        const { status, stderr } = run([option, "Fact"]);
        assert.equal(status, 1);
        assert.match(stderr, /cannot write/);
    }
});

test("no output path can destroy a class file, a jar or a source", () => {
    const names = ["Kept.class", "kept.JAR", "Kept.java", "classes.bin"];
    for (const name of names) copyFileSync(`${lessons}/Fact.class`, scratchFile(name));
    symlinkSync("Kept.java", scratchFile("link.txt"));
    for (const name of [...names, "link.txt"]) {
        assert.match(run([`--trace=${name}`, "Fact"]).stderr, /will not write/);
        assert.equal(run([`--profile=${name}`, "Fact"]).status, 1);
        assert.match(step(["--step", "Fact"], `save ${name}`, "q")[1], /will not write/);
        assert.deepEqual(readFileSync(scratchFile(name)), readFileSync(`${lessons}/Fact.class`));
    }
});

test("a wrong option is explained", () => {
    for (const [options, message] of [
        [["--trace", "--steps=5..2"], /needs a range/],
        [["--steps=1..2"], /add --trace/],
        [["--quantum=0"], /from 1 up/],
        [["--max-steps"], /needs a value/],
        [["--only=Fact"], /needs --trace/],
        [["--trace", "--source-path=nowhere"], /not a folder/],
        [["--trace=same", "--profile=./same"], /both name/],
        [["--trace", "run.html"], /as in --trace=run.html/],
        [["--step", "run.jsonl"], /as in --step=run.jsonl/],
        [["--step=run.jsonl"], /runs no program/],
    ]) {
        const { status, stdout, stderr } = run([...options, "Fact"]);
        assert.deepEqual([status, stdout], [1, ""]);
        assert.match(stderr, message);
    }
});

test("strings, names and sources stay text", () => {
    const program = buildHostile();
    const saved = record("hostile.jsonl", ...program);
    checkTrace(saved);
    const text = run(["--trace", ...program]).stderr;
    const commands = ["s 8", "bt", "cp", "heap", "threads", "why", "s 4", "heap", "c"];
    const replay = run([`--step=${saved}`], commands.join("\n"));
    for (const view of [text, read(saved), run(["--profile", ...program]).stderr, step(["--step", ...program], ...commands).join(""), replay.stderr, replay.stdout])
        assert.doesNotMatch(view, /[^\n -~é😀öß日本語]/u);
    assert(text.includes(String.raw`text = "</script>\"\\\u001b[2J\ud800 é😀<!--"`));
    assert(text.includes(String.raw`Hostile.field\u001b"&\ud800 = 1`));
    assert.match(text, /^ +System.out.println\(localAAAAAA\); +\/\/ größe 日本語$/m);
});
