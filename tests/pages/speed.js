// Measures the figures of docs/trace-page.md and docs/playground.md. It is no test: it only prints them.
// Usage, after the tests have run once: BROWSER=/usr/bin/chromium node tests/pages/speed.js
import { record } from "../watch/support.js";
import { openFile, pageTest, tab } from "./browser.js";
import { startPlayground } from "./served.js";

function report(what, times) {
    const sorted = times.map(Math.round).sort((a, b) => a - b);
    console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`);
}

// Until the frame after it has been painted. The jumps are all in the run's last quarter, where the heap is full.
function timeJumps() {
    return tab.evaluate(async () => {
        const box = document.getElementById("number");
        const total = Number(document.getElementById("total").textContent.replaceAll(",", ""));
        const times = [];
        for (let i = 0; i < 30; i++) {
            const start = performance.now();
            box.value = Math.floor(total * (0.75 + ((i * 0.618) % 1) / 4));
            box.dispatchEvent(new Event("change"));
            await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
            times.push(performance.now() - start);
        }
        return times;
    });
}

pageTest("jumps", async () => {
    for (const program of [["Forest", "200"], ["Train", "200"], ["Busy", "10000"]]) {
        await openFile(record("timed.html", ...program), "", "#frames-drawing g");
        report(`Opening ${program.join(" ")}`, [await tab.evaluate(() => performance.now())]);
        report("A jump", await timeJumps());
    }
});

const { address } = await startPlayground();
pageTest("runs", async () => {
    await tab.goto(address);
    const times = await tab.evaluate(async () => {
        const frame = document.getElementById("trace");
        const times = [];
        for (let i = 0; i < 11; i++) {
            const [start, old] = [performance.now(), frame.contentDocument];
            document.getElementById("run").click();
            while (frame.contentDocument === old || !frame.contentDocument.querySelector("#frames-drawing g")) await new Promise(requestAnimationFrame);
            times.push(performance.now() - start);
        }
        return times;
    });
    report("From Run to the first picture, the first time", times.slice(0, 1));
    report("Later", times.slice(1));
});
