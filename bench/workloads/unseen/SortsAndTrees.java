// A first course in algorithms: generic merge sort, quicksort, an AVL tree with an iterator, and an LRU cache.
import java.util.*;

public class SortsAndTrees {
    static class AvlTree<T extends Comparable<T>> implements Iterable<T> {
        private class Node {
            final T value;
            Node left, right;
            int height = 1;

            Node(T value) { this.value = value; }
        }

        private Node root;

        private int height(Node node) { return node == null ? 0 : node.height; }

        private Node measure(Node node) {
            node.height = 1 + Math.max(height(node.left), height(node.right));
            return node;
        }

        private Node rotateRight(Node node) {
            Node top = node.left;
            node.left = top.right;
            top.right = measure(node);
            return measure(top);
        }

        private Node rotateLeft(Node node) {
            Node top = node.right;
            node.right = top.left;
            top.left = measure(node);
            return measure(top);
        }

        private Node insert(Node node, T value) {
            if (node == null) return new Node(value);
            int order = value.compareTo(node.value);
            if (order < 0) node.left = insert(node.left, value);
            if (order > 0) node.right = insert(node.right, value);
            int lean = height(node.left) - height(node.right);
            if (lean > 1 && value.compareTo(node.left.value) > 0) node.left = rotateLeft(node.left);
            if (lean < -1 && value.compareTo(node.right.value) < 0) node.right = rotateRight(node.right);
            return lean > 1 ? rotateRight(node) : lean < -1 ? rotateLeft(node) : measure(node);
        }

        void add(T value) { root = insert(root, value); }

        public Iterator<T> iterator() {
            return new Iterator<>() {
                final Deque<Node> path = new LinkedList<>();
                Node next = root;

                public boolean hasNext() { return next != null || !path.isEmpty(); }

                public T next() {
                    for (; next != null; next = next.left) path.push(next);
                    Node node = path.pop();
                    next = node.right;
                    return node.value;
                }
            };
        }
    }

    static <T> List<T> mergeSort(List<T> items, Comparator<? super T> order) {
        if (items.size() < 2) return new ArrayList<>(items);
        List<T> left = mergeSort(items.subList(0, items.size() / 2), order);
        List<T> right = mergeSort(items.subList(items.size() / 2, items.size()), order);
        List<T> merged = new ArrayList<>(items.size());
        for (int i = 0, j = 0; i < left.size() || j < right.size(); ) {
            boolean fromLeft = j == right.size() || i < left.size() && order.compare(left.get(i), right.get(j)) <= 0;
            merged.add(fromLeft ? left.get(i++) : right.get(j++));
        }
        return merged;
    }

    static void swap(int[] values, int i, int j) {
        int kept = values[i];
        values[i] = values[j];
        values[j] = kept;
    }

    static void quicksort(int[] values, int low, int high) {
        if (low >= high) return;
        int boundary = low;
        for (int i = low; i < high; i++) if (values[i] < values[high]) swap(values, i, boundary++);
        swap(values, boundary, high);
        quicksort(values, low, boundary - 1);
        quicksort(values, boundary + 1, high);
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Random random = new Random(23);
        long checksum = 0, hits = 0;
        for (int round = 0; round < 2 * scale; round++) {
            int[] values = random.ints(100000, 0, 1000000).toArray();
            AvlTree<Integer> tree = new AvlTree<>();
            List<String> labels = new ArrayList<>();
            Map<Integer, String> cache = new LinkedHashMap<>(16, 0.75f, true) {
                protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) { return size() > 300; }
            };
            for (int i = 0; i < 20000; i++) {
                tree.add(values[i]);
                if (i % 2 == 0) labels.add(Integer.toString(values[i], 36));
                if (cache.put(values[i] % 1000, "seen") != null) hits++;
            }
            quicksort(values, 0, values.length - 1);
            for (int value : tree) checksum = checksum * 31 + value;
            checksum += Arrays.hashCode(values) + mergeSort(labels, Comparator.reverseOrder()).hashCode();
        }
        System.out.println("checksum " + checksum + ", " + hits + " cache hits");
    }
}
