import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { checkTrace } from "./checker.js";
import { classPath, read, record, root, run, scratchFile, step, vm } from "./support.js";

const LOOK = ["frame", "bt", "heap", "cp", "threads"];

test("going back from any step gives the state that going forward gave, live or saved", () => {
    for (const program of [["Fact"], ["Point"], ["Unwind"], ["Init"], ["Indy"], ["Kinds"], ["--quantum=3", "Race"]]) {
        const path = record("both.jsonl", ...program);
        const last = checkTrace(path) - 1; // entries are stops too, so this many moves may not reach the end
        const tour = (move) => Array.from({ length: last }, () => [move, ...LOOK]).flat();
        const states = [["--step", ...program], [`--step=${path}`]].map((args) => {
            const answers = step(args, ...tour("s"), "s", ...tour("b"), "q").slice(1);
            const looks = (first) => Array.from({ length: last }, (_, i) => answers.slice(first + 6 * i + 1, first + 6 * i + 6).join(""));
            assert.equal(new Set(looks(0)).size, last, "each move leads somewhere new");
            assert.deepEqual(looks(6 * last + 1).reverse(), looks(0), program.join(" "));
            return looks(0);
        });
        // A live program may pause in a thread that then blocks, which a saved trace does not tell.
        if (!program.includes("Race")) assert.deepEqual(states[0], states[1], program.join(" "));
    }
});

test("each move stops where it should", () => {
    const commands = { s: 1, "s 2": 3, l: 6, "g 10": 10, n: 26, b: 25, f: 26, "break Fact.java:4": 26, rc: 22, d: 22, "break Fact.fact@14": 22, c: 24, "": 26 };
    let now = 0;
    step(["--step", "Fact"], ...Object.keys(commands), "q").slice(1, -1).forEach((answer, i) => {
        now = Number(answer.match(/After step (\d+)/)?.[1] ?? now);
        assert.equal(now, Object.values(commands)[i], Object.keys(commands)[i]);
    });
});

test("watch, print and why", () => {
    const point = step(["--step", "Point"], "g 17", "watch p.x", "c", "p q", "p #2.y", "p nothing", "q");
    assert.match(point[3], /Point#2.x changes from 3 to 5/);
    assert.deepEqual(point.slice(4, 6), ["q = Point#2 {x = 5, y = 4}\n", "#2.y = 4\n"]);
    assert.match(point[6], /There is no 'nothing'/);
    assert.match(step(["--step", "JavapTest"], "g 7", "why", "q")[2], /^5 from step 7, iadd.*\n {2}2 from step 5.*\n {4}2 from step 2.*\n {6}2 from step 1.*\n {2}3 from step 6/);
});

test("p gives the value that Java gives", () => {
    const expressions = read(`${root}/tests/watch/Subjects.java`).match(/Object\[\] values = \{\n([^]*?),\n +\};/)[1].split(",\n").map((line) => line.trim());
    const answers = step(["--step", "Sums"], "break Done.here", "c", "up", ...expressions.map((each) => `p ${each}`), "q").slice(4, -1);
    const values = answers.map((answer) => answer.replace(/^.* = '?|(?<=\d)[Lf]\n|'?\n/g, ""));
    assert.deepEqual(values, run(["Sums"]).stdout.trimEnd().split("\n"));
});

test("an expression that has no value says why, and changes nothing", () => {
    const problems = { "i = 3": /cannot change/, "i++": /cannot change/, "i / 0": /by zero/, "a[3]": /no element 3/, "none[0]": /null is not an array/, "(i": /\) should follow/, "list.clear()": /No Java code/, 'text == "x"': /equals/, "yes + 1": /cannot be applied/, "i + 9999999999": /ends in L/, ["(".repeat(500)]: /nested/, i: /^i = 7\n$/ };
    const answers = step(["--step", "Sums"], "break Done.here", "c", "up", ...Object.keys(problems).map((each) => `p ${each}`), "q").slice(4);
    Object.values(problems).forEach((pattern, i) => assert.match(answers[i], pattern));
});

test("an uncaught exception stops where it was first thrown, with its frames, and only once", () => {
    for (const args of [["--step", "Crasher"], [`--step=${record("crash.jsonl", "Crasher")}`]]) {
        const answers = step(args, "c", "bt", "p index", "p numbers[0]", "c", "q");
        assert.match(answers[1], /Uncaught exception. The next step throws ArrayIndexOutOfBoundsException#\d+: Index 3[^]*=> +2 {2}iaload/);
        assert.match(answers[2], /^#0 {2}Crasher.pick[^]*^#1 {2}Crasher.main/m);
        assert.deepEqual(answers.slice(3, 5), ["index = 3\n", "numbers[0] = 3\n"]);
        assert.match(answers[5], /ended with status 1/);
    }
    assert.doesNotMatch(step(["--step", "--only=Unwind.divide", "Unwind"], "c", "q")[1], /Uncaught/);
});

test("break throw stops before an exception of a class or its subclasses, forwards and backwards", () => {
    const thrown = (...commands) => step(["--step", "Failures"], ...commands, "q").join("").match(/(?<=next step throws )\w+/g);
    assert.deepEqual(thrown("break throw", "c", "c", "c", "rc"), ["ArithmeticException", "NullPointerException", "ArrayIndexOutOfBoundsException", "NullPointerException"]);
    assert.deepEqual(thrown("break throw java.lang.IllegalArgumentException", "c", "c"), ["NumberFormatException"]);
    assert.deepEqual(thrown("break throw RuntimeException if i == 5", "c", "c"), ["ClassCastException"]);
});

test("a breakpoint may have a condition, o steps over a line, and list shows the source", () => {
    const answers = step(["--step", "Chain"], "break 16 if rest.value == 2", "c", "p done.value", "f", "list", "g 0", "d", "o", "o", "break 27 if link.", "break 27 if nobody", "c", "q");
    assert.equal(answers[3], "done.value = 1\n");
    assert.match(answers[5], /^ +18 \|[^]*-> +25 \| +head = reverse\(head\);\n[^]* 29 \| }\n$/);
    assert.match(answers[8], /After step \d+: Chain.main.*:25\n/);
    assert.match(answers[9], /After step \d+: Chain.main.*:26\n/);
    assert.match(answers[10], /^The expression ends/);
    assert.match(answers[12], /Its condition fails here. There is no 'nobody'/);
});

test("a watch sees a collection change", () => {
    assert.match(step(["--step", "Basket"], "o 2", "watch fruit", "c", "q")[3], /is now \["fig", "plum", "fig"\]\nWatch 1: ArrayList#2 changes/);
});

test("a deadlock is reported with who waits for whom, in the stepper and in a trace", async () => {
    const waits = [/thread main, in Stuck.main.* line \d+, waits for thread second to end/, /thread second.* waits for ReentrantLock.*, which thread first holds/, /thread first.* waits for Object#\d+, which thread main holds/];
    const answers = step(["--step", "Stuck"], "c", "c", "q");
    assert.match(answers[2], /No thread is moving/);
    const child = spawn(vm, [`--trace=${scratchFile("stuck.jsonl")}`, ...classPath, "Stuck"], { timeout: 60_000 });
    let said = "";
    child.stderr.on("data", (data) => (said += data).split("\n").length > 3 && child.kill("SIGTERM"));
    await once(child, "close");
    for (const text of [answers[1], said, read(scratchFile("stuck.jsonl"))]) waits.forEach((wait) => assert.match(text, wait));
});

test("names and commands are understood as people write them", () => {
    for (const place of ["Nested.Light.other", "Light.other(int, int)", "Light::other"])
        assert.match(step(["--step", "Nested"], `break ${place}`, "cont", "q")[2], /Breakpoint 1.*\nAfter step \d+: Nested\$Light.other/, place);
    for (const place of ["Fact:4", "Fact.java:4", "examples/Fact.java:4"])
        assert.match(step(["--step", "Fact"], `break ${place}`, "run", "exit")[2], /After step 22:/, place);
    assert.match(step(["--step", "Fact"], "break Fact.java:2", "q")[1], /the next is at 3/);
    const answers = step(["--step", "Nested"], "break other", "c", "p Nested.Light.RED.name", "p $VALUES.length", "p $VALUES[ a ];", "q");
    assert.deepEqual(answers.slice(3, 5), ['Nested.Light.RED.name = "RED"\n', "$VALUES.length = 2\n"]);
    assert.match(answers[5], /name = "GREEN", ordinal = 1/);
    assert.deepEqual(step(["--step", "Fact"], "si", "info locals", "where", "fin", "q"), step(["--step", "Fact"], "s", "frame", "bt", "f", "q"));
});

test("up and down select the frame that p and f work on", () => {
    const answers = step(["--step", "Fact"], "g 22", "up 2", "p n", "down", "p n", "f", "p n", "up 9", "up", "q");
    assert.deepEqual([answers[3], answers[5], answers[7], answers[9]], ["n = 3\n", "n = 2\n", "n = 3\n", "This is the outermost frame.\n"]);
});

test("a watch sees what the library writes", () => {
    const answers = step(["--step", "Kinds"], "watch numbers", "c", "d", "watch numbers[2]", "c", "q");
    assert.match(answers[1], /nothing here has that name yet/);
    assert.match(answers[5], /\[2\] changes from 2 to 3/);
});

test("the stepper goes on after the program has closed its standard streams", () => {
    const { stdout, stderr } = run(["--step", "Closer"], "c\nline\ng 1\nq\n");
    assert.equal(stdout, "line\nclosed\n");
    assert.match(stderr, /no more steps[^]*After step 1:/);
});

test("with no standard input there is no stepper", () => {
    const { status, stderr } = spawnSync("sh", ["-c", 'exec "$@" <&-', "sh", vm, "--step", ...classPath, "Fact"], { encoding: "utf8" });
    assert.deepEqual([status, stderr], [1, "minijvm: --step reads its commands from standard input, which is closed\n"]);
});

test("save writes the trace that --trace does", () => {
    step(["--step", "Unwind"], "c", "save saved.jsonl", "q");
    assert.equal(read(scratchFile("saved.jsonl")), read(record("direct.jsonl", "Unwind")));
});

test("the program reads its own lines from the stepper's pipe, or from a file", () => {
    const { stdout, stderr } = run(["--step", "Echo"], "c\none\ntwo\ng 1\nq\n");
    assert.equal(stdout, "got one and two\n");
    assert.match(stderr, /After step 1:/);
    writeFileSync(scratchFile("input.txt"), "three\nfour\n");
    assert.equal(run(["--step", "Echo"], "input input.txt\nc\nq\n").stdout, "got three and four\n");
});

test("when the commands run out, the program runs on", () => {
    const { status, stdout } = run(["--step", "Kinds"], "s\n");
    assert.deepEqual([status, stdout], [3, "5\n"]);
});

test("the history is bounded, and says so", () => {
    const answers = step(["--step", "Busy", "30000"], "c", "g 1", "q");
    assert.match(answers[2], /Earlier steps are forgotten: the history holds 100 MB/);
});

test("a trace that is cut anywhere opens up to its last whole line", () => {
    const whole = read(record("whole.jsonl", "Unwind"));
    for (let end = whole.length - 5; end > whole.indexOf('"ev":"step"') + 200; end -= 397) {
        writeFileSync(scratchFile("cut.jsonl"), whole.slice(0, end));
        const last = [...whole.slice(0, end).matchAll(/"n":(\d+).*\}$/gm)].at(-1)[1];
        const { status, stderr } = run(["--step=cut.jsonl"], "c\n");
        assert.equal(status, 0);
        assert.match(stderr, new RegExp(`After step ${last}:`));
    }
});

test("what is not a trace, or is of a later version, is refused by name", () => {
    writeFileSync(scratchFile("later.jsonl"), '{"ev":"start","version":2,"program":"X"}\n');
    assert.match(run(["--step=later.jsonl"]).stderr, /version 2/);
    assert.match(run([`--step=${record("text.txt", "Fact")}`]).stderr, /is not a trace/);
    assert.equal(run(["--step=missing.jsonl"]).status, 1);
});

// Never record this file again: it stands for the traces that users have kept.
test("a version 1 trace opens whole", () => {
    const fixture = `${root}/tests/watch/version-1.jsonl`;
    const { status, stdout } = run([`--step=${fixture}`], "c\nsave again.jsonl\nsave again.html\n");
    assert.deepEqual([status, stdout], [0, "caught 2.5\n"]);
    assert.equal(read(scratchFile("again.jsonl")), read(fixture));
    const answers = step([`--step=${fixture}`], "break Tour.java:20", "c", "bt", "p tour", "c");
    assert.match(answers[3], /Tour.main\(String\[\]\)/);
    assert.match(answers[4], /^tour = Tour#\d+ \{total = 7L\}/);
    assert.match(answers[5], /the program ended with status 0/);
});

// Nor this one, which has the members and kinds that were added to version 1 later.
test("a version 1 trace with collections, long arrays and a deadlock opens whole", () => {
    const fixture = `${root}/tests/watch/version-1-collections.jsonl`;
    const answers = step([`--step=${fixture}`], "c", "p map", "p far[299] + far[298]", "p text == copy", "save again.jsonl");
    assert.match(answers[1], /Deadlock: thread main.* waits for thread main to end/);
    assert.match(answers.slice(2, 5).join(""), /^map = HashMap#\d+ \{"a"=\[1\]\}\n.* = 7\n.* = false\n$/);
    assert.equal(read(scratchFile("again.jsonl")), read(fixture));
});

test("a damaged trace never crashes the stepper", () => {
    const samples = ["version-1", "version-1-collections"].map((name) => read(`${root}/tests/watch/${name}.jsonl`).split("\n"));
    let lines;
    let seed = 1;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const pick = (items) => items[below(items.length)];
    const damages = [
        () => "",
        () => pick(lines),
        (line) => line.replace(/(?<=:)\d+/g, (number) => (below(3) > 0 ? number : pick([-1, 0, 1, 2, 7, 65535, 2 ** 31, 2 ** 52]))),
        (line) => line.replace(/"[IJA]:[^"\\]*"/g, () => pick(['""', '"J"', '"A:"', '"A:#2"', `"I:'"`, '"D:1"'])),
        (line) => line.replace(/"stack":\[.*?\]/, '"stack":[]'),
    ];
    const look = ["bt", "heap", "cp", "threads", "why", "p tour.total", 'p map.get("a").contains(far[299])', "p text.charAt(1) + copy.length()"];
    const commands = ["watch total", "watch far", "break throw if text.isEmpty()", ...[10, 25, 25, 25].flatMap((count) => [`s ${count}`, ...look]), "rc", "f", "l", "d", "c", "b", "save a.html", "save a.txt", "save a.tex"];
    for (let round = 0; round < 80; round++) {
        lines = samples[round % 2];
        writeFileSync(scratchFile("damaged.jsonl"), lines.map((line, i) => (i > 0 && below(15) === 0 ? pick(damages)(line) : line)).join("\n"));
        assert([0, 1].includes(run(["--step=damaged.jsonl"], commands.join("\n")).status), `round ${round}`);
    }
});

// script(1) gives the VM a terminal of its own.
function inTerminal(context, ...args) {
    const command = `exec ${[vm, "--step", ...classPath, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")}`;
    const child = spawn("script", ["-qefc", command, "/dev/null"], { env: { ...process.env, SHELL: "/bin/sh", TERM: "xterm", NO_COLOR: "" } });
    context.after(() => child.kill("SIGKILL"));
    let screen = "";
    child.stdout.on("data", (data) => (screen += data));
    return {
        exited: once(child, "exit"),
        // Types, and waits for the answer.
        async ask(keys, expected) {
            if (keys !== "") screen = "";
            child.stdin.write(keys);
            for (let waited = 0; !expected.test(screen) && waited < 60_000; waited += 10) await setTimeout(10);
            assert.match(screen, expected);
            return screen;
        },
    };
}

const atPrompt = (text) => new RegExp(`${text}[^]*\\(minijvm\\) $`);

test("in a terminal there is colour, history and completion, and the program gets its input", async (context) => {
    const terminal = inTerminal(context, "Echo");
    assert((await terminal.ask("", atPrompt("After step 0"))).includes("\x1b[0;36m"));
    await terminal.ask("s 2\r", atPrompt("After step 2"));
    await terminal.ask("\x1b[A\r", atPrompt("After step 4"));
    await terminal.ask("thr\t\r", atPrompt("1 main"));
    await terminal.ask("c\r", /waits for a line/);
    await terminal.ask("one\r", /waits for a line/);
    await terminal.ask("two\r", atPrompt("got one and two[^]*no more steps"));
    await terminal.ask("q\r", /q/);
    assert.equal((await terminal.exited)[0], 0);
});

test("the terminal outlasts a program that closes it", async (context) => {
    const terminal = inTerminal(context, "Closer");
    await terminal.ask("", atPrompt("After step 0"));
    await terminal.ask("c\r", /waits for a line/);
    await terminal.ask("one\r", atPrompt("no more steps"));
    await terminal.ask("g 1\r", atPrompt("After step 1"));
});

test("Ctrl-C returns to the prompt, whether the program computes or is blocked", async (context) => {
    for (const [program, sign] of [["Spinner", /spinning/], ["Sleeper", /asleep/]]) {
        const terminal = inTerminal(context, program);
        await terminal.ask("", atPrompt("After step 0"));
        await terminal.ask("c\r", sign);
        await terminal.ask("\x03", atPrompt("Interrupted"));
        await terminal.ask("g 1\r", atPrompt("After step"));
        await terminal.ask("q\r", /q/);
        assert.equal((await terminal.exited)[0], 0);
    }
});
