// What the playground's server refuses, and the limits that it runs programs within.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { read, run, scratchFile } from "../watch/support.js";
import { startPlayground } from "./served.js";

mkdirSync(scratchFile("home"));
for (const [name, contents] of Object.entries({ "Main.java": "class Main {}", "Helper.java": "class Helper { static int seven = 7; }", "data.txt": "kept" }))
    writeFileSync(scratchFile(`home/${name}`), contents);
// The tests that wait for a program that never ends each have a server to themselves.
const [usual, waiting, stopped] = await Promise.all([startPlayground(scratchFile("home/Main.java")), startPlayground(), startPlayground()]);
const { host, port, pathname } = new URL(usual.address);

async function send(url, { body, ...options } = {}) {
    const [response] = await once(request(url, { method: body ? "POST" : "GET", ...options }).end(body), "response");
    return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

function program(statements, name = "Main.java") {
    return JSON.stringify({ name, input: "", source: `public class Main { public static void main(String[] args) throws Exception { ${statements} } }` });
}

const trace = async (statements, { address } = usual) => JSON.parse((await send(`${address}trace`, { body: program(statements) })).text);

describe("the playground", { concurrency: true }, () => {
    test("listens on the loopback address alone, with a token of its own", () => {
        const listeners = read("/proc/net/tcp").split("\n").map((line) => line.trim().split(/\s+/)).filter(([, local, , state]) => state === "0A" && parseInt(local.split(":")[1], 16) === Number(port));
        assert.deepEqual(listeners.map(([, local]) => local.split(":")[0]), ["0100007F"]);
        assert.match(pathname, /^\/[\da-f]{32}\/$/);
        assert.notEqual(pathname, new URL(waiting.address).pathname);
    });

    test("refuses a request without the token, for another host, or from another site, and runs nothing", async () => {
        const body = program(`new java.io.File(${JSON.stringify(scratchFile("home/ran"))}).createNewFile();`);
        const refused = [
            { path: "/trace" },
            { path: `/${"0".repeat(32)}/trace` },
            { path: `${pathname.slice(0, -2)}/trace` },
            { headers: { host: `example.invalid:${port}` } },
            { headers: { host: "127.0.0.1" } },
            { headers: { origin: "http://example.invalid" } },
            { headers: { origin: "http://127.0.0.1:1" } },
            { headers: { origin: "null" } },
        ];
        for (const options of refused) {
            assert.equal((await send(`${usual.address}trace`, { body, ...options })).status, 403, JSON.stringify(options));
            assert.equal((await send(usual.address, options)).status, 403);
        }
        assert(!readdirSync(scratchFile("home")).includes("ran"));
        assert.equal((await send(usual.address, { headers: { origin: `http://${host}` } })).status, 200);
    });

    test("serves no other file, and refuses a request that is malformed or too large", async () => {
        for (const path of ["lib/../lib/codemirror.js", "Main.java", "trace"]) assert.equal((await send(usual.address, { path: pathname + path })).status, 404);
        for (const body of ["{", "{}", program("", "../Main.java"), program("", "-Main.java"), program("", "Main.class")])
            assert.equal((await send(`${usual.address}trace`, { body })).status, 400);
        assert.equal((await send(`${usual.address}trace`, { body: program(" ".repeat(2 << 20)) })).status, 413);
        assert.match(run(["--serve", "Absent.java"]).stderr, /cannot read Absent.java/);
    });

    test("gives a program copies of the files beside the user's", async () => {
        const { output } = await trace('var data = java.nio.file.Path.of("data.txt"); System.out.print(java.nio.file.Files.readString(data) + Helper.seven + "é"); java.nio.file.Files.writeString(data, "lost");');
        assert.equal(output, "kept7é");
        assert.equal(read(scratchFile("home/data.txt")), "kept");
        assert.equal(read(scratchFile("home/Main.java")), "class Main {}");
    });

    test("stops a program that loops, floods, hoards or hangs, and still has its trace", async () => {
        const hanging = trace("Thread.sleep(1000000);", waiting);
        const looping = await trace("for (int i = 0; ; i++);");
        const flooding = await trace('for (;;) System.out.println("x".repeat(1000));');
        const hoarding = await trace("var kept = new java.util.ArrayList<long[]>(); for (;;) kept.add(new long[1 << 22]);");
        const locked = await trace('var t = new Thread(() -> { synchronized ("b") { synchronized ("a") {} } }); synchronized ("a") { t.start(); while (t.getState() != Thread.State.BLOCKED); synchronized ("b") {} }');
        assert.match(locked.problem, /wait for each other/);
        assert.match(looping.problem, /5 million steps/);
        assert.match(flooding.problem, /printed more than/);
        assert(flooding.output.length < 300_000);
        assert.match(hoarding.output, /OutOfMemoryError/);
        assert.match((await hanging).problem, /more than 10 seconds/);
        for (const { page } of [looping, flooding, hoarding, locked, await hanging]) assert.match(page, /<\/html>\n$/);
        assert.deepEqual(readdirSync(waiting.folder), []);
    });

    test("ends on a signal, with the program that it is running", async () => {
        trace("Thread.sleep(1000000);", stopped).catch(() => {});
        while (readdirSync(stopped.folder).length === 0) await sleep(20);
        stopped.server.kill("SIGINT");
        assert.deepEqual(await once(stopped.server, "exit"), [0, null]);
        assert.deepEqual(readdirSync(stopped.folder), []);
    });
});
