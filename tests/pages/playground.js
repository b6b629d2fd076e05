// The playground, as a student uses it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { read, scratchFile } from "../watch/support.js";
import { pageTest, PHONE, press, savedBy, tab, text, texts } from "./browser.js";
import { startPlayground } from "./served.js";

const SOURCE = `public class Echo {
    public static void main(String[] args) {
\tint twice = 2 * new java.util.Scanner(System.in).nextInt();
        System.out.println(twice); // </script>
    }
}
`;
writeFileSync(scratchFile("Echo.java"), SOURCE);
const { address } = await startPlayground(scratchFile("Echo.java"));

// The frame of a tab, once its page is there.
async function shown(id, selector) {
    await tab.waitForFunction((id, selector) => !document.getElementById(id).hidden && document.getElementById(id).contentDocument.querySelector(selector), {}, id, selector);
    return (selector) => tab.$eval(`#${id}`, (frame, selector) => frame.contentDocument.querySelector(selector).textContent, selector);
}

pageTest("a program is given input, run, stepped through with the keys, saved, and seen as a class file", async () => {
    await tab.goto(address);
    await tab.type("#input", "21");
    await tab.click("#run");
    const trace = await shown("trace", "#frames-drawing g");
    await press("End");
    assert.equal(await trace("#output"), "42\n");
    const { name, contents } = await savedBy("#save");
    assert.equal(name, "Echo-trace.html");
    assert.match(contents, /default-src 'none'[^]*id="page-data"/);
    await tab.click("#show-classes");
    assert.equal(await (await shown("classes", "#tree .row"))("#title"), "Echo.class");
});

pageTest("compile errors stand at their lines; what is typed outlasts a reload, and never reaches the file", async () => {
    await tab.goto(address);
    await tab.click("#editor .cm-number");
    await tab.waitForSelector(".CodeMirror-focused");
    await press("End");
    await tab.keyboard.type(" missing++;");
    await tab.waitForFunction(() => document.querySelector(".CodeMirror-code").textContent.includes("missing++;"));
    await tab.keyboard.down("Control");
    await press("Enter");
    await tab.keyboard.up("Control");
    await tab.waitForSelector(".compile-error");
    assert.match(await tab.$eval(".compile-error", (error) => error.closest(".CodeMirror-linewidget").parentElement.textContent), /^3.*missing\+\+;cannot find symbol/);
    assert.deepEqual(await texts(".faulty"), ["missing"]);
    assert.equal(await text("#status"), "The program has 1 error.");
    await tab.reload();
    assert.match(await text("#editor"), /missing\+\+/);
    assert.equal(read(scratchFile("Echo.java")), SOURCE);
});

pageTest("on a phone, a lesson is chosen from the menu and run", async () => {
    await tab.goto(address);
    await tab.select("#programs", (await texts("#programs option")).find((title) => title.includes("Fact")));
    await tab.click("#show-trace");
    assert.equal(await (await shown("trace", "#frames-drawing g"))("#total"), "30");
    assert(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}, PHONE);
