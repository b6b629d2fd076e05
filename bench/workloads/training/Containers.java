// The library's lists, maps, sets and queues, with boxing, iterators and comparators.
import java.util.*;

public class Containers {
    static long lists(int count) {
        List<Integer> list = new ArrayList<>();
        long sum = 0;
        for (int i = 0; i < count; i++) list.add(i * 3 % 1000);
        for (int pass = 0; pass < 4; pass++) {
            for (int i = 1; i < list.size(); i++) if (list.get(i) < list.get(i - 1)) list.set(i, list.get(i) + 1);
            for (Integer item : list) sum += item;
        }
        List<Integer> linked = new LinkedList<>(list);
        for (Iterator<Integer> each = linked.iterator(); each.hasNext(); ) if (each.next() % 2 == 0) each.remove();
        Stack<Integer> stack = new Stack<>();
        for (int item : linked) if (!stack.isEmpty() && stack.peek() < item) sum += stack.pop(); else stack.push(item);
        return sum;
    }

    static long maps(int count) {
        Map<Long, Long> totals = new HashMap<>();
        Map<Integer, List<Integer>> groups = new HashMap<>();
        for (int i = 0; i < count; i++) {
            totals.merge(i * 7L % 5003, (long) i, Long::sum);
            if (!totals.containsKey((long) i)) groups.computeIfAbsent(i % 97, key -> new ArrayList<>()).add(i);
        }
        long sum = 0;
        for (Map.Entry<Long, Long> entry : totals.entrySet()) sum += entry.getKey() ^ entry.getValue();
        return sum + groups.get(5).size();
    }

    static int ordered(int count) {
        TreeMap<Integer, String> map = new TreeMap<>();
        PriorityQueue<Integer> smallest = new PriorityQueue<>();
        for (int i = 0; i < count; i++) {
            map.put(i * 7919 % 10007, "value");
            Integer floor = map.floorKey(i % 10007);
            if (floor != null) smallest.offer(floor);
            if (i % 3 == 2) { map.remove(i % 10007); smallest.poll(); }
        }
        return map.size() + smallest.size();
    }

    record Point(int x, int y) {}
    static int sets(int size) {
        Set<Point> visited = new HashSet<>();
        BitSet marks = new BitSet();
        for (int x = 0; x < size; x++)
            for (int y = 0; y < size * 2; y++) if (visited.add(new Point(x * y % 151, y % 149)) && !marks.get(x ^ y)) marks.set(x ^ y);
        return visited.size() + marks.cardinality();
    }

    static int recent(int count) {
        Map<Integer, Double> cache = new LinkedHashMap<>(16, 0.75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Double> eldest) { return size() > 500; }
        };
        int misses = 0;
        for (int i = 0; i < count; i++) if (cache.get(i * i % 1201) == null) { cache.put(i * i % 1201, i / 2.0); misses++; }
        return misses;
    }

    record Person(String name, int age, double score) {}
    static String sortRecords(int count) {
        List<Person> people = new ArrayList<>();
        for (int i = 0; i < count; i++) people.add(new Person("p" + i * 31 % 977, i * 17 % 80, i * 13 % 101));
        people.sort(Comparator.comparingInt(Person::age).thenComparing(Person::name));
        Collections.sort(people, (a, b) -> Double.compare(b.score(), a.score()));
        return people.get(count / 2).name();
    }

    public static void main(String[] args) {
        System.out.println(lists(100000));
        System.out.println(maps(150000));
        System.out.println(ordered(30000));
        System.out.println(sets(200));
        System.out.println(recent(100000));
        System.out.println(sortRecords(20000));
    }
}
