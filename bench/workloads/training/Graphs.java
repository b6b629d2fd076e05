// Searches, shortest paths, union-find and ranks, on lists, arrays and static fields.
import java.util.*;

public class Graphs {
    static final int N = 20000;
    record Edge(int to, int cost) {}
    static List<List<Edge>> edges = new ArrayList<>();
    static int[] head = new int[N], next = new int[N * 5 + 1], target = new int[N * 5 + 1], parent;
    static boolean[] seen;
    static int count;
    static {
        for (int v = 0; v < N; v++) {
            edges.add(new ArrayList<>());
            for (int k = 1; k <= 5; k++) {
                target[++count] = (v * k * 13 + k * k) % N; next[count] = head[v]; head[v] = count;
                edges.get(v).add(new Edge(target[count], (v + k) % 9 + 1));
            }
        }
    }

    static int breadthFirst() {
        int total = 0;
        for (int start = 0; start < 5; start++) {
            int[] distance = new int[N];
            Arrays.fill(distance, -1);
            Queue<Integer> queue = start % 2 == 0 ? new ArrayDeque<>() : new LinkedList<>();
            queue.add(start);
            while (!queue.isEmpty()) {
                int v = queue.poll();
                for (Edge e : edges.get(v)) if (distance[e.to()] == -1) { distance[e.to()] = distance[v] + 1; queue.add(e.to()); total++; }
            }
        }
        return total;
    }

    static void visit(int v, int depth) {
        seen[v] = true;
        count++;
        for (int e = head[v]; e != 0; e = next[e]) if (!seen[target[e]] && depth < 500) visit(target[e], depth + 1);
    }

    static int depthFirst() {
        for (int start = 0; start < 15; start++) { seen = new boolean[N]; visit(start, 0); }
        return count;
    }

    static long cheapestPaths() {
        long[] cost = new long[N];
        Arrays.fill(cost, Long.MAX_VALUE);
        PriorityQueue<long[]> open = new PriorityQueue<>((a, b) -> Long.compare(a[1], b[1]));
        for (open.add(new long[] {1, cost[1] = 0}); !open.isEmpty(); ) {
            long[] top = open.poll();
            if (top[1] > cost[(int) top[0]]) continue;
            for (Edge e : edges.get((int) top[0])) if (top[1] + e.cost < cost[e.to]) open.add(new long[] {e.to, cost[e.to] = top[1] + e.cost});
        }
        return cost[777];
    }

    static int find(int x) {
        while (parent[x] != x) { parent[x] = parent[parent[x]]; x = parent[x]; }
        return x;
    }

    static int unionFind(int n) {
        parent = new int[n];
        for (int i = 0; i < n; i++) parent[i] = i;
        int groups = n;
        for (int i = 0; i < n; i++) {
            int a = find((int) (i * 7919L % n)), b = find(i * 3 % (n - 7));
            if (a != b) { parent[a] = b; groups--; }
        }
        return groups;
    }

    static double pageRank() {
        double[] rank = new double[N];
        for (int pass = 0; pass < 15; pass++) {
            double[] fresh = new double[N];
            for (int v = 0; v < N; v++) for (int e = head[v]; e > 0; e = next[e]) fresh[target[e]] += (0.15 + 0.85 * rank[v]) / 5;
            rank = fresh;
        }
        return rank[1];
    }

    static long rangeSums(int n) {
        long[] tree = new long[n + 1];
        long total = 0;
        for (int q = 1; q <= n; q++) {
            for (int i = q * 31 % n + 1; i <= n; i += i & -i) tree[i] += q;
            for (int i = q; i > 0; i -= i & -i) total += tree[i];
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(breadthFirst());
        System.out.println(depthFirst());
        System.out.println(cheapestPaths());
        System.out.println(unionFind(400000));
        System.out.println(pageRank());
        System.out.println(rangeSums(100000));
    }
}
