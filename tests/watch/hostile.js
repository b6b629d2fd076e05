// A program whose strings, names and source hold all that could break out of being text.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { scratchFile } from "./support.js";

const SOURCE = [
    '\ufeffpublic class Hostile { // </script><img src=x onerror=alert(1)> \x1b[31m',
    "\tstatic int fieldAAAAAA;",
    "\tstatic void methodAAAAAA(String localAAAAAA) {",
    '\t\tSystem.out.println(localAAAAAA);\t// größe 日本語',
    "\t\tfieldAAAAAA = 1;",
    "\t\tthrow new Error(localAAAAAA);",
    "\t}",
    "\tpublic static void main(String[] args) {",
    '\t\tString text = "</script>\\"\\\\\\033[2J\\ud800 é😀<!--";',
    "\t\tThread.currentThread().setName(text);",
    "\t\ttry { methodAAAAAA(text); } catch (Error e) { }",
    "\t}",
    "}",
].join("\r\n");

// Returns the arguments that run it.
export function buildHostile() {
    const folder = scratchFile("hostile");
    mkdirSync(folder);
    writeFileSync(`${folder}/Hostile.java`, SOURCE.slice(1)); // javac refuses a byte order mark
    execFileSync(process.env.JAVAC ?? "javac", ["-J-XX:TieredStopAtLevel=1", "-g", "--release", "17", "-encoding", "UTF-8", `${folder}/Hostile.java`]);
    writeFileSync(`${folder}/Hostile.java`, SOURCE);
    // Each name gets an escape code, a quote and a lone surrogate, which only a class file can hold.
    const bytes = readFileSync(`${folder}/Hostile.class`, "latin1").replaceAll("AAAAAA", '\x1b"&\xed\xa0\x80');
    writeFileSync(`${folder}/Hostile.class`, bytes, "latin1");
    return ["-cp", folder, "Hostile"];
}
