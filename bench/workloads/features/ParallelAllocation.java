// Two independent jobs that allocate, each on its own thread; with a second argument, both on one thread.
import java.util.*;

public class ParallelAllocation {
    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1)); }
        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    static long job(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Map<String, List<Integer>> groups = new HashMap<>();
            for (int i = 0; i < 200; i++) groups.computeIfAbsent("k" + (i * round) % 37, k -> new ArrayList<>()).add(i);
            sum += groups.size() + Tree.of(9).size();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        int rounds = 4000 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        long[] sums = new long[2];
        Thread other = new Thread(() -> sums[1] = job(rounds));
        other.start();
        if (args.length > 1) other.join();
        sums[0] = job(rounds);
        other.join();
        System.out.println(sums[0] + " " + sums[1]);
    }
}
