// What is shown of objects is true and whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { checkTrace, readEvents } from "./checker.js";
import { read, record, run, step } from "./support.js";

// What the program prints of each argument of Gallery.show, beside what the stepper prints of it.
function printedAndShown(program, count) {
    const { stdout, stderr } = run(["--step", program], `break Gallery.show\n${"c\np shown\n".repeat(count)}d\nc\nq\n`);
    return [stdout.trimEnd().split("\n"), [...stderr.matchAll(/^shown = \S+ (.*)$/gm)].map(([, text]) => text)];
}

test("each of the usual collections shows what its toString prints", () => {
    const [printed, shown] = printedAndShown("Gallery", 34);
    assert.deepEqual(shown.map((text) => text.replace(/Gallery\$Suit#\d+ \("(\w+)"\)/, "$1")), printed);
});

test("a collection that is longer than what is shown stays true through random changes and collections", () => {
    const [printed, shown] = printedAndShown("Churn", 300);
    const cut = (text) => {
        const members = text.slice(1, -1).split(", ");
        return members.length <= 256 ? text : `${text[0]}${members.slice(0, 256).join(", ")}, ... ${members.length - 256} more${text.at(-1)}`;
    };
    assert(shown.some((text) => text.endsWith("more]")) && shown.some((text) => text.endsWith("more}")));
    assert.deepEqual(shown, printed.map(cut));
});

test("nothing is stale after the library has changed it by a side door", () => {
    const expected = { "list.get(0)": '"b"', "list.size()": "1", 'map.get("k") + 0': "2", "array[0]": '"y"', "text.text": '"7"', "object.field": "5", "numbers[701]": "9", "numbers[702]": "0", "set.isEmpty()": "true" };
    for (const args of [["--step", "Indirect"], ["--step", "-Xgcstress", "Indirect"], [`--step=${record("indirect.jsonl", "Indirect")}`]]) {
        const answers = step(args, "break Done.here", "c", "up", ...Object.keys(expected).map((name) => `p ${name}`), "q");
        assert.deepEqual(answers.slice(4, -1), Object.entries(expected).map(([name, value]) => `${name} = ${value}\n`));
    }
    assert.match(run(["--trace", "Indirect"]).stderr, /Iterator.remove\(\)\n +\* ArrayList#\d+ is now \["b"\]\n/);
});

test("a trace that starts late has the collections and the far elements", () => {
    const last = checkTrace(record("whole.jsonl", "Indirect"));
    const answers = step([`--step=${record("late.jsonl", `--steps=${last - 2}..`, "Indirect")}`], "p list", "p numbers[700]", "p numbers[999]");
    assert.match(answers.slice(1, 4).join(""), /^list = ArrayList#\d+ \["b"\]\nnumbers\[700\] = 9\nnumbers\[999\] = 0\n$/);
});

test("every element of a long array can be reached", () => {
    const answers = step(["--step", "Large"], "break down if n == 0", "c", "f", "p numbers[99_999]", "p numbers[99_998]", "p text.length()", "q");
    assert.deepEqual(answers.slice(4, 7), ["numbers[99_999] = 100000\n", "numbers[99_998] = 0\n", "text.length() = 100000\n"]);
});

test("two strings look the same only if they are the same object", () => {
    const locals = Object.fromEntries(readEvents(record("same.jsonl", "-Xgcstress", "Same")).filter(({ ev }) => ev === "set").map(({ name, value }) => [name, value]));
    assert.deepEqual([locals.first, locals.second, locals.copy], ['A:"hi"', 'A:"hi"', 'A:"hi"#2']);
});

test("an instruction that throws is described as throwing, and the handler's entry is named", () => {
    const page = read(record("failures.html", "Failures")).match(/id="page-data">([^<]*)/)[1];
    const events = inflateSync(Buffer.from(page, "base64")).toString().trimEnd().split("\n").map((line) => JSON.parse(line));
    const sentences = events.filter((event) => event[4] === "threw").map((event) => event[3]);
    const expected = [/Pop 10 and 0, and throw an Arith/, /throw a NullPointer/, /has no element -1/, /NegativeArraySize/, /cannot hold int\[2\]/, /to Integer, which throws/, /parseInt\(String\), which throws/];
    assert.equal(sentences.length, expected.length);
    expected.forEach((pattern, i) => assert.match(sentences[i], pattern));
    assert.deepEqual(events.filter(({ ev }) => ev === "handler").map(({ entry }) => entry), Array(7).fill(1));
});
