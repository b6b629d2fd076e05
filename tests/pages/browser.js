// What the browser tests share. BROWSER is the path of Chromium or Firefox; one tab serves them all.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 780 };

const executablePath = process.env.BROWSER;
const isFirefox = /firefox/.test(executablePath);
// Puppeteer itself turns off both browsers' updates and other background traffic. Chromium refuses root its sandbox.
const chromiumFlags = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
const browser = await puppeteer.launch({
    executablePath,
    browser: isFirefox ? "firefox" : "chrome",
    args: isFirefox ? [] : chromiumFlags,
    extraPrefsFirefox: { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false },
    timeout: 120_000,
});
after(() => browser.close());

export const tab = await browser.newPage();
tab.setDefaultTimeout(60_000);
const faults = [];
tab.on("pageerror", (error) => faults.push(error.message));
tab.on("console", (message) => faults.push(message.text()));

// No test may cause an error or a message on the console, where a request that the page's policy forbids would show.
export function pageTest(name, body, viewport = PROJECTOR) {
    test(name, async () => {
        await tab.setViewport(viewport);
        await body();
        assert.deepEqual(faults.splice(0), []);
    });
}

export async function openFile(path, fragment, readySelector) {
    await tab.goto("about:blank");
    await tab.goto(pathToFileURL(path) + fragment);
    await tab.waitForSelector(readySelector);
}

export const texts = (selector, frame = tab) => frame.$$eval(selector, (all) => all.map((each) => each.textContent));
export const text = async (selector, frame = tab) => (await texts(selector, frame))[0];
export const areaOf = (selector) => tab.$eval(selector, (found) => found.getBoundingClientRect().toJSON());

export async function press(...keys) {
    for (const key of keys) await tab.keyboard.press(key);
}

export async function drag(from, to) {
    await tab.mouse.move(Math.round(from.x), Math.round(from.y));
    await tab.mouse.down();
    await tab.mouse.move(Math.round(to.x), Math.round(to.y), { steps: 3 });
    await tab.mouse.up();
}

export function middleOf({ x, y, width, height }) {
    return { x: x + width / 2, y: y + height / 2 };
}

export function isInside(inner, outer) {
    return inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
}

// The name and the contents of the file that a click on this element would save.
export function savedBy(selector) {
    return tab.evaluate((selector) => new Promise((resolve) => {
        let blob;
        const { createObjectURL } = URL;
        URL.createObjectURL = (contents) => createObjectURL((blob = contents));
        HTMLAnchorElement.prototype.click = async function () { resolve({ name: this.download, contents: await blob.text() }); };
        document.querySelector(selector).click();
    }), selector);
}
