// Gives a set of objects their places, so that a list looks like a list and a tree like a tree. The links are cut down
// to a forest. Each object is laid out with all that hangs from it, as a block, in one of three ways:
//   a chain  runs to the right and wraps like text;
//   a tree   has its children below it, as close together as they fit;
//   else     the children are stacked at the right, as are the rows of a matrix or the buckets of a table.
import { extentOf } from "./drawing.js";
import { formOf, LISTED_CELLS } from "./forms.js";

/**
 * @typedef {import("./objects.js").Heap} Heap
 * @typedef {import("./objects.js").HeapObject} HeapObject
 * @typedef {{slot: number, target: HeapObject}} Link
 * @typedef {import("./drawing.js").Area & {object: HeapObject, form: import("./forms.js").Form, isNode: boolean}} Spot
 * @typedef {Spot[]} Block  The first is its root.
 * @typedef {{own: Set<number>, foreign: Set<number>, isTree: boolean}} Kind  a class's slots that lead on to its own kind, and its other links
 */

export const GAP = { across: 36, down: 40, siblings: 10 };
const SHELF = { width: 420, columnHeight: 640 };
const BACK_LINK = /^(prev|previous|pred|back|parent|this\$\d+)$/i;
const SIDE_LINK = /^(left|right)/i;

/**
 * @param {Block} block
 * @param {number} x
 * @param {number} y
 */
function shifted(block, x, y) {
    for (const spot of block) {
        spot.x += x;
        spot.y += y;
    }
    return block;
}

/**
 * Cuts the links down to a forest. Roots are first sought among the objects that nothing links to, then in their order.
 * @param {HeapObject[]} objects
 * @param {(object: HeapObject) => Link[]} linksOf
 * @returns {{roots: HeapObject[], children: Map<HeapObject, Link[]>}}
 */
function forestOf(objects, linksOf) {
    const linked = new Set(objects.flatMap(linksOf).map(({ target }) => target));
    const children = new Map();
    const roots = [];
    for (const root of [...objects.filter((each) => !linked.has(each)), ...objects]) {
        if (children.has(root)) continue;
        roots.push(root);
        children.set(root, []);
        const queue = [root];
        for (const parent of queue) {
            for (const link of linksOf(parent)) {
                if (children.has(link.target)) continue;
                children.get(parent).push(link);
                children.set(link.target, []);
                queue.push(link.target);
            }
        }
    }
    return { roots, children };
}

class Layout {
    /** @type {Map<string, Kind>} by class */
    #kinds = new Map();

    /**
     * @param {Heap} heap
     * @param {Set<HeapObject>} members
     * @param {number} position whose links count
     */
    constructor(heap, members, position) {
        this.heap = heap;
        const objects = [...members].sort((a, b) => a.id - b.id);
        const links = new Map(objects.map((object) => [object, heap.linksAt(object, position).filter(({ target }) => members.has(target))]));
        const onward = (/** @type {HeapObject} */ object) => links.get(object)?.filter(({ slot }) => !BACK_LINK.test(object.names?.[slot] ?? "")) ?? [];
        // Links between the nodes of one class come first, so that a list's last node stays in it although `tail` names it too.
        const nodes = forestOf(objects, (object) => onward(object).filter(({ target }) => object.names && target.className === object.className));
        const heads = new Set(nodes.roots);
        const forest = forestOf([...new Set([...nodes.roots, ...objects])], (object) =>
            onward(object).filter((link) => heads.has(link.target) || nodes.children.get(object)?.includes(link)));
        this.roots = forest.roots;
        this.children = forest.children;
        for (const object of objects) {
            const kind = this.#kindOf(object);
            for (const link of links.get(object) ?? []) {
                if (nodes.children.get(object)?.includes(link)) kind.own.add(link.slot);
                else if (link.target.className !== object.className) kind.foreign.add(link.slot);
            }
            object.names?.forEach((name, slot) => SIDE_LINK.test(name) && object.cellAt(slot, position)[0] === "A" && kind.own.add(slot));
            kind.isTree ||= object.id > 0 && this.#childrenOf(object).filter(({ target }) => target.names).length > 1;
        }
    }

    /** @param {HeapObject} object */
    #kindOf(object) {
        const kind = this.#kinds.get(object.className) ?? { own: new Set(), foreign: new Set(), isTree: false };
        this.#kinds.set(object.className, kind);
        return kind;
    }

    /** @param {HeapObject} object */
    #childrenOf(object) {
        return this.children.get(object) ?? [];
    }

    /**
     * @param {HeapObject} object
     * @param {number[]} [ports] the slots to draw along its foot
     * @returns {Spot}
     */
    #spot(object, ports = []) {
        const form = formOf(this.heap, object, ports);
        return { object, form, isNode: this.#kindOf(object).own.size > 0, x: 0, y: 0, width: form.width, height: form.height };
    }

    /**
     * @param {HeapObject} object
     * @param {boolean} [inTree] whether it hangs in a tree, whose nodes may be of several classes
     * @returns {Block}
     */
    blockOf(object, inTree = false) {
        const { own, foreign, isTree } = this.#kindOf(object);
        const [next] = own;
        if (!object.names) return this.#stack(object);
        if (own.size === 1 && !foreign.has(next)) return this.#chain(object, next);
        return own.size > 0 || isTree || inTree ? this.#tree(object, [...new Set([...own, ...foreign])].sort((a, b) => a - b)) : this.#stack(object);
    }

    /** @param {HeapObject} object */
    #stack(object) {
        const block = [this.#spot(object)];
        let [x, y] = [0, 0];
        this.#childrenOf(object).forEach(({ target }, i) => {
            if (i % LISTED_CELLS === 0) [x, y] = [extentOf(block).width + GAP.across + 20, 0];
            const child = this.blockOf(target);
            block.push(...shifted(child, x, y));
            y = extentOf(child).height + GAP.down / 2;
        });
        return block;
    }

    /**
     * @param {HeapObject} object
     * @param {number[]} ports
     */
    #tree(object, ports) {
        const root = this.#spot(object, ports);
        const links = this.#childrenOf(object);
        /** @type {Block} */
        const below = [];
        const middles = links.map(({ target }) => {
            const child = this.blockOf(target, true);
            let x = below.length > 0 ? -Infinity : 0;
            for (const left of below)
                for (const right of child)
                    if (left.y < right.y + right.height + GAP.down && right.y < left.y + left.height + GAP.down) x = Math.max(x, left.x + left.width + GAP.siblings - right.x);
            below.push(...shifted(child, x, 0));
            return child[0].x + child[0].width / 2;
        });
        // An only child stays on its own side.
        const lean = links.length === 1 && ports.length > 1 ? ports.indexOf(links[0].slot) / (ports.length - 1) - 0.5 : 0;
        if (links.length > 0) root.x = (middles[0] + middles[middles.length - 1]) / 2 - root.width / 2 - lean * root.width;
        const block = [root, ...shifted(below, 0, root.height + GAP.down)];
        return shifted(block, -block.reduce((least, { x }) => Math.min(least, x), Infinity), 0);
    }

    /**
     * @param {HeapObject} first
     * @param {number} nextSlot
     */
    #chain(first, nextSlot) {
        /** @type {Block[]} each node, with what else it links to below it */
        const cars = [];
        for (let node = /** @type {HeapObject | undefined} */ (first); node; ) {
            const car = [this.#spot(node)];
            const links = this.#childrenOf(node);
            const next = links.find(({ slot, target }) => slot === nextSlot && target.className === first.className);
            for (const link of links) if (link !== next) car.push(...shifted(this.blockOf(link.target), 0, extentOf(car).height + GAP.down));
            cars.push(car);
            node = next?.target;
        }
        // A list that has been reversed keeps the order in which it was built: its arrows turn round, not its nodes.
        const isReversed = cars.length > 2 && cars[1][0].object.cells.get(nextSlot)?.values.find((value) => value !== "A:null") === first.value;
        const sizes = extentOf(cars.map(extentOf));
        const perRow = cars.length <= 8 ? 4 : cars.length <= 60 ? 5 : 12;
        return cars.flatMap((car, i) => {
            const place = isReversed ? cars.length - 1 - i : i;
            return shifted(car, (place % perRow) * (sizes.width + GAP.across), Math.floor(place / perRow) * (sizes.height + GAP.down));
        });
    }
}

/**
 * The blocks are set in lines, the oldest first, from `top` downwards.
 * @param {Heap} heap
 * @param {Set<HeapObject>} objects
 * @param {number} position whose links count
 * @param {number} top
 * @returns {Map<HeapObject, Spot>}
 */
export function layOut(heap, objects, position, top) {
    const layout = new Layout(heap, objects, position);
    const blocks = layout.roots.map((root) => layout.blockOf(root));
    const sizes = blocks.map(extentOf);
    const surface = sizes.reduce((sum, { width, height }) => sum + (width + GAP.across) * (height + GAP.down), 0);
    // In one column no arrow from a frame has to pass an object, so a small heap stays in one.
    const isSmall = sizes.reduce((sum, { height }) => sum + height + GAP.down / 3, 0) <= SHELF.columnHeight;
    const room = isSmall ? 0 : Math.max(SHELF.width, 1.2 * Math.sqrt(surface), extentOf(sizes).width);
    let [x, y, bottom] = [0, top, top];
    for (const block of blocks) {
        const { width, height } = extentOf(block);
        if (x > 0 && x + width > room) [x, y] = [0, bottom + (isSmall && !block[0].isNode ? GAP.down / 3 : GAP.down)];
        shifted(block, x, y);
        x += width + GAP.across;
        bottom = Math.max(bottom, y + height);
    }
    return new Map(blocks.flat().map((spot) => [spot.object, spot]));
}
