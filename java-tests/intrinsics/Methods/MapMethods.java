// Checks the intrinsics of HashMap, and the maps that share or lack them, on seeded inputs, bad ones included.
import java.util.*;
import java.util.concurrent.*;
class MapMethods extends Seeded {
    enum Colour { RED, GREEN { }, BLUE }
    record Point(int x) { }
    static final Object[] PLAIN = {new Object(), new Object(), new int[0], String.class};
    // Multiples of 2^16 + 1 all fall into one bin, and "Aa" and "BB" have one hash.
    static Object key(int kind) {
        int n = below(60) - 20;
        return switch (kind) {
            case 0 -> n * 7;
            case 1 -> n * 65537 << 8;
            case 2 -> (long) n << below(3) * 20;
            case 3 -> (char) (n * 999);
            case 4 -> "k" + n + (n > 30 ? "\u4e2d" : "");
            case 5 -> Integer.toBinaryString(16 + below(16)).replace("0", "Aa").replace("1", "BB");
            case 6 -> new Point(n);
            case 7 -> below(9) == 0 ? null : key(below(6));
            default -> below(2) == 0 ? Colour.values()[below(3)] : PLAIN[below(PLAIN.length)];
        };
    }
    static Object exercise(Map<Object, Integer> map, int kind) {
        List<Object> log = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            Object key = key(kind);
            log.add(switch (below(8)) {
                case 0, 1, 2 -> map.put(key, below(40) == 0 && map instanceof HashMap ? null : i);
                case 3 -> map.putIfAbsent(key, i);
                case 4 -> map.get(key);
                case 5 -> map.containsKey(key);
                case 6 -> map.merge(key, 1, Integer::sum);
                default -> map.remove(key);
            });
        }
        // The order of identity hashes differs between runs, and so does that within a tree of mixed keys.
        log.add(kind < 7 ? map.toString() : map.size());
        return log;
    }
    static void run() throws Exception {
        begin("MapMethods", 25);
        check("HashMap", () -> exercise(new HashMap<>(), below(9)));
        check("HashMap, sized", () -> exercise(new HashMap<>(below(40), 0.01f + below(9)), below(7)));
        check("LinkedHashMap", () -> exercise(new LinkedHashMap<>(16, 0.75f, below(2) == 0), below(9)));
        check("ConcurrentHashMap", () -> exercise(new ConcurrentHashMap<>(), below(9)));
        check("TreeMap", () -> exercise(new TreeMap<>(), below(9)));
        check("TreeMap, reversed", () -> exercise(new TreeMap<>(Collections.reverseOrder()), below(6)));
        check("subclass", () -> exercise(new HashMap<>() {
            @Override public Integer put(Object key, Integer value) { return super.put(key, value == null ? null : -value); }
        }, below(9)));
        check("evicting", () -> exercise(new LinkedHashMap<>() {
            @Override protected boolean removeEldestEntry(Map.Entry<Object, Integer> eldest) { return size() > 9; }
        }, below(7)));
        check("keys with code of their own", () -> {
            List<String> calls = new ArrayList<>();
            class Loud {
                final int hash = below(4), id = below(3);
                @Override public int hashCode() { calls.add("hash"); return 6 / hash; }
                @Override public boolean equals(Object other) { calls.add("equals"); return other instanceof Integer || other instanceof Loud loud && loud.id == id; }
            }
            Map<Object, Integer> map = below(2) == 0 ? new HashMap<>() : new ConcurrentHashMap<>();
            for (int i = 0; i < 30; i++) {
                try {
                    calls.add(map.put(below(3) == 0 ? new Loud() : (Object) below(7), i) + " " + map.get(below(3) == 0 ? new Loud() : (Object) below(7)));
                } catch (ArithmeticException e) { calls.add("thrown"); }
            }
            return calls;
        });
        check("iterator", () -> { Set<Integer> set = new HashSet<>(List.of(1, 2, 17, 40)); Iterator<Integer> i = set.iterator(); set.add(below(3)); for (int n = below(5); n > 0; n--) i.next(); return i.next(); });
    }
}
