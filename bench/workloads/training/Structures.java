// Linked structures written by hand: trees, lists, a hash table and a trie.
import java.util.*;

public class Structures {
    static class Node {
        Node left, right;
        int key, height = 1;
        Node(int key) { this.key = key; }
        Node(Node left, Node right) { this.left = left; this.right = right; }
        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    static Node full(int depth) { return depth == 0 ? new Node(null, null) : new Node(full(depth - 1), full(depth - 1)); }
    static int binaryTrees(int depth) {
        int total = 0;
        for (int i = 0; i < 35; i++) total += full(depth).size();
        return total;
    }

    static int height(Node n) { return n == null ? 0 : n.height; }
    static Node measured(Node n) { n.height = 1 + Math.max(height(n.left), height(n.right)); return n; }
    static Node insert(Node n, int key) {
        if (n == null) return new Node(key);
        if (key < n.key) n.left = insert(n.left, key); else if (key > n.key) n.right = insert(n.right, key);
        int lean = height(n.left) - height(n.right);
        Node top = lean > 1 ? n.left : lean < -1 ? n.right : n;
        if (lean > 1) { n.left = top.right; top.right = measured(n); }
        if (lean < -1) { n.right = top.left; top.left = measured(n); }
        return measured(top);
    }

    static int balancedTree(int count) {
        Node root = null;
        int found = 0;
        for (int i = 0; i < count; i++) {
            root = insert(root, i * 7919 % 100003);
            Node n = root;
            while (n != null && n.key != i) n = i < n.key ? n.left : n.right;
            if (n != null) found++;
        }
        return found;
    }

    static class Chain<T> implements Iterable<T> {
        private static class Link<T> { T item; Link<T> next; }
        private Link<T> first;
        void push(T item) { Link<T> link = new Link<>(); link.item = item; link.next = first; first = link; }
        void reverse() {
            Link<T> before = null;
            for (Link<T> at = first, after; at != null; at = after) { after = at.next; at.next = before; before = at; }
            first = before;
        }
        public Iterator<T> iterator() {
            return new Iterator<T>() {
                Link<T> at = first;
                public boolean hasNext() { return at != null; }
                public T next() { T item = at.item; at = at.next; return item; }
            };
        }
    }

    static long linkedList(int count) {
        Chain<Integer> chain = new Chain<>();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            chain.push(i);
            if (i % 3 == 0) chain.reverse();
            if (i % 3 == 1) for (int item : chain) sum += item;
        }
        return sum;
    }

    static class Table {
        private final long[] keys = new long[1 << 16];
        private final int[] values = new int[1 << 16];
        private int size;
        int add(long key) {
            int slot = (int) (key ^ key >>> 32) * 0x9e3779b9 >>> 16;
            while (keys[slot] != 0 && keys[slot] != key) slot = (slot + 1) & (keys.length - 1);
            if (keys[slot] == 0) { keys[slot] = key; size++; }
            return ++values[slot];
        }
    }

    static int hashTable(int count) {
        Table table = new Table();
        int sum = 0;
        for (long i = 0; i < count * 4L; i++) sum += table.add(i * i % 90001 + 1);
        return sum + table.size;
    }

    static class Trie { Trie[] children = new Trie[10]; boolean ends; }
    static int trie(int count) {
        Trie root = new Trie();
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            Trie at = root;
            for (char c : Integer.toString(i * 31 % 70001).toCharArray()) {
                if (at.children[c - '0'] == null) at.children[c - '0'] = new Trie();
                at = at.children[c - '0'];
            }
            if (!at.ends) distinct++;
            at.ends = true;
        }
        return distinct;
    }

    public static void main(String[] args) {
        System.out.println(binaryTrees(14));
        System.out.println(balancedTree(60000));
        System.out.println(linkedList(3000));
        System.out.println(hashTable(250000));
        System.out.println(trie(100000));
    }
}
