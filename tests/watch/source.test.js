// The tools, given source files.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { lessons, run, scratchFile } from "./support.js";

function write(name, text) {
    mkdirSync(dirname(scratchFile(name)), { recursive: true });
    writeFileSync(scratchFile(name), text);
    return name;
}

const main = write("src/shop/Main.java", `package shop;
class Unused {}
public class Main {
    public static void main(String[] args) {
        int total = tax.Rate.percent() + new Item().price;
        System.out.println(total + args[0]);
        throw new IllegalStateException();
    }
}`);
write("src/shop/Item.java", "package shop;\nclass Item { int price = 3; }");
write("src/tax/Rate.java", "package tax;\npublic class Rate { public static int percent() { return 20; } }");

test("a source is watched with its names, the sources beside it, and no launcher", () => {
    mkdirSync(scratchFile("temporary"));
    const { status, stdout, stderr } = run(["--trace", main, "!"], "", { TMPDIR: scratchFile("temporary") });
    assert.deepEqual([status, stdout], [1, "23!\n"]);
    for (const text of ["total = 23", "return 20;", "int price = 3;", '   args = String[1]#1 {"!"}\n']) assert(stderr.includes(text), text);
    assert.match(stderr, /IllegalStateException\n\tat shop.Main.main\(Main.java:7\)\n$/);
    assert.deepEqual(readdirSync(scratchFile("temporary")), []);
    assert.deepEqual(readdirSync(scratchFile("src/shop")), ["Item.java", "Main.java"]);
});

test("--list, --hex and --check take a source, and show its own classes", () => {
    assert.deepEqual(run(["--list", main]).stdout.match(/^(public )?class .*/gm), ["public class shop.Main", "class shop.Unused"]);
    assert.match(run(["--hex", main]).stdout, /LocalVariableTable/);
    assert.match(run(["--check", main, "src/tax/Rate.java"]).stdout, /3 classes: 0 faulty/);
});

test("a source may have any name, a byte order mark, or a #! line", () => {
    const program = 'public class Hello { public static void main(String[] args) { System.out.println("\u00e9".length()); } }\r\n';
    assert.equal(run(["--profile", write("my work.java", `\ufeff${program}`)]).stdout, "1\n");
    assert.equal(run(["--profile", "--source", "17", write("script", `#!/usr/bin/env minijvm\n${program}`)]).stdout, "1\n");
    assert.match(run(["my work.java"]).stderr, /Hint: my work.java starts with a byte order mark/);
});

test("a source that does not compile gets javac's errors, and leaves no trace", () => {
    const { status, stderr } = run(["--trace=bad.html", write("Bad.java", 'class Bad {\n int x = "s"; }')]);
    assert.equal(status, 1);
    assert.match(stderr, /^Bad.java:2: error: incompatible types[^]*1 error\n$/);
    assert(!existsSync(scratchFile("bad.html")));
});

test("a slip in a source's name gets the command that was meant", () => {
    for (const typed of ["src/shop/main.java", ".\\src\\shop\\Main.java", ".srcshopMain.java", "Mian.java"])
        assert.match(run([typed]).stderr, /Try:\n {4}minijvm src\/shop\/Main.java\n$/, typed);
    assert.match(run(["--list", "main.java"]).stderr, /Did you mean src\/shop\/Main.java/);
});

test("newer syntax gets the JDK that has it", (context) => {
    const { stdout, stderr } = run([write("Compact.java", "void main() { IO.println(7); }")]);
    const home = stderr.match(/JDK \d+ is installed, and compiles it: add (--java-home=.*)/)?.[1];
    if (stdout === "" && !home) context.skip("no JDK of release 25 or later is installed");
    else assert.equal(run([...(home ? [home] : []), "--profile", "Compact.java"]).stdout, "7\n");
});

test("a source in any language is found", () => {
    const bytes = readFileSync(`${lessons}/Fact.class`, "latin1");
    mkdirSync(scratchFile("tiger"));
    writeFileSync(scratchFile("tiger/Fact.class"), bytes.replace("Fact.java", "fac.tiger"), "latin1");
    write("fac.tiger", "\n\nlet function fact(n: int)\n");
    assert.match(run(["--trace", "-cp", "tiger", "Fact"]).stderr, /let function fact/);
});
