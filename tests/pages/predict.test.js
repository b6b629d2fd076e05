// What predict mode asks, and which answers it takes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { judgeGuess, questionAt } from "../../src/tools/watch/web/predict.js";
import { positionOf, recordRun } from "./recorded.js";

const ANSWERS = [
    // A value, the guesses that are right, and some that are wrong.
    ["I:2", ["2", "+2", "?"], ["2f", "2L", "2.0", "3", '"2"', "null"]],
    ["J:7", ["7L", "7l"], ["7", "7.0"]],
    ["J:9007199254740993", ["9007199254740993L"], ["9007199254740992L"]],
    ["F:0.1", ["0.1f", ".1F"], ["0.1", "0.1d"]],
    ["F:NaN", ["NaN"], ["0f"]],
    ["D:1.0E10", ["1e10", "10000000000.0", "10000000000d"], ["10000000000", "1e10f"]],
    ["D:-0.0", ["-0.0"], ["0.0"]],
    ["I:97", ["97", "'a'"], ["a", '"a"']],
    ["I:'a'", ["97", "'a'", "'\\u0061'"], ["'b'"]],
    ["I:'\\n'", ["10", "'\\n'"], ["'n'"]],
    ["I:' '", ["32", "' '"], []],
    ["I:false", ["0", "false"], ["true"]],
    ['A:"a, b"', ['"a, b"', "String", "\u201ca, b\u201d"], ["a", "Object"]],
    ['A:"hi"#7', ['"hi"', '"hi"#7', "hi", "String"], ['"hi"#8']],
    ['A:"5"', ['"5"'], ["5"]],
    ["A:int[3]#2", ["int[]", "int[3]", "#2", "int[3]#2"], ["int", "int[4]", "long[]"]],
    ["A:int[2][]#2", ["int[][]"], ["int[]"]],
    ["A:Tree$Node#3", ["Node", "Node#3", "Tree$Node"], ["Tree", "Node#4"]],
    ["A:Race.class", ["Race.class", "Class"], ["Race"]],
    ["A:null", ["null"], ["0", "Object"]],
];

test("a guess is right if it has the value and the type", () => {
    for (const [value, right, wrong] of ANSWERS) {
        for (const guess of right) assert(judgeGuess(`1, ${guess}`, ["I:1", value]).right, `${guess} for ${value}`);
        for (const guess of wrong) assert(!judgeGuess(`1, ${guess}`, ["I:1", value]).right, `${guess} for ${value}`);
    }
    assert.equal(judgeGuess("7", ["J:7"]).remark, "7 is an int, and 7L is a long.");
    assert(judgeGuess("[]", []).right && !judgeGuess("", ["I:1"]).right);
});

test("a call into the JDK is asked about as a whole, even if it calls back; a watched one up to its frame", async () => {
    const indy = await recordRun("Indy");
    assert.deepEqual(questionAt(indy, positionOf(indy, "invokeinterface") - 1), { when: " has returned", stack: ["I:15"] });
    assert.deepEqual(questionAt(indy, positionOf(indy, "invokevirtual") - 1), { when: " has returned", stack: [] });
    const fall = await recordRun("Fall");
    assert.deepEqual(questionAt(fall, positionOf(fall, "invokestatic") - 1), { when: " has moved the arguments to the new frame", stack: [] });
    assert.equal(questionAt(fall, positionOf(fall, "iaload") - 1), undefined);
});
