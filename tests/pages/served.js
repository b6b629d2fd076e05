// Starts playgrounds for the tests, and ends them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { after } from "node:test";
import { scratchFile, vm } from "../watch/support.js";

// `folder` is the one that it keeps its temporary files in.
export async function startPlayground(...args) {
    const folder = mkdtempSync(scratchFile("served-"));
    const server = spawn(vm, ["--serve", ...args], { stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, TMPDIR: folder } });
    after(() => server.kill());
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    return { server, folder, address: new URL(String(line).trim()).href };
}
