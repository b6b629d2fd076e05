// Programs for the tests of watching, a class for each.
import java.util.*;
import java.util.concurrent.*;

class Busy {
    int total;

    int add(int n) {
        return total += n % 7;
    }

    public static void main(String[] args) {
        Busy busy = new Busy();
        int[] seen = new int[8];
        for (long i = Long.parseLong(args[0]); i > 0; i--)
            seen[busy.add((int) i) & 7]++;
        System.out.println(busy.total);
    }
}

class Litter {
    Litter next;

    public static void main(String[] args) {
        Litter kept = new Litter();
        for (int i = Integer.parseInt(args[0]); i > 0; i--)
            kept.next = new Litter();
        kept.next = null;
        System.gc();
        Litter same = kept;
    }
}

class Large {
    static int down(int n, int[] numbers, String text) {
        if (n == 0)
            return numbers[200] = numbers[99_999] = text.length();
        return down(n - 1, numbers, text);
    }

    public static void main(String[] args) {
        System.out.println(down(3000, new int[100_000], "long ".repeat(20_000)));
    }
}

class Kinds {
    static boolean flag;

    public static void main(String[] args) {
        char letter = 'a';
        flag = letter > 0;
        long most = Long.MAX_VALUE;
        float half = 0.5f;
        double nothing = Double.NaN;
        int[] numbers = {3, 1, 2};
        Arrays.sort(numbers);
        List<Integer> list = new ArrayList<>(List.of(4));
        list.set(0, new StringBuilder().append("four").length());
        list.forEach(n -> System.out.println(n + numbers[0]));
        System.exit(3);
    }
}

class Echo {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String first = in.nextLine();
        System.out.println("got " + first + " and " + in.nextLine());
    }
}

class Spinner {
    public static void main(String[] args) {
        System.out.println("spinning");
        for (int i = 0;; i++) {}
    }
}

class Sleeper {
    public static void main(String[] args) throws InterruptedException {
        System.out.println("asleep");
        Thread.sleep(600_000);
    }
}

// Its threads block in every way: on a lock, in wait, parked, asleep, and in a read that never ends.
class Blockers {
    static int count;

    static synchronized void increment() {
        count++;
    }

    static Thread start(Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        var pipe = java.nio.channels.Pipe.open();
        start(() -> pipe.source().read(java.nio.ByteBuffer.allocate(1)));
        start(() -> {
            Thread.sleep(600_000);
            return null;
        });
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        Callable<?> worker = () -> {
            for (int i = 0; i < 5; i++) {
                increment();
                queue.put(i);
            }
            return null;
        };
        Thread first = start(worker);
        Thread second = start(worker);
        int sum = 0;
        for (int i = 0; i < 10; i++)
            sum += queue.take();
        first.join();
        second.join();
        System.out.println(count + " " + sum);
    }
}

class Closer {
    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            System.out.println(in.nextLine());
        }
        System.err.close();
        System.out.println("closed");
    }
}

class Dribble {
    public static void main(String[] args) throws Exception {
        for (byte part : "\u00e9\u4e16\ud83d\ude00\n".getBytes("UTF-8")) {
            System.out.write(part);
            System.out.flush();
        }
    }
}

class Nested {
    enum Light {
        RED,
        GREEN;

        Light other(int a, int b) {
            return this == RED ? GREEN : RED;
        }
    }

    public static void main(String[] args) {
        switch (Light.RED.other(1, 2)) {
            case GREEN -> System.out.println("go");
            default -> System.out.println("stop");
        }
    }
}

class Crowd {
    public static void main(String[] args) {
        long a = 1, b = a + a, c = a + b, d = b + c, e = c + d, f = d + e;
        long g = e + f, h = f + g, i = g + h, j = h + i, k = i + j, l = j + k;
    }
}

// Prints one of each kind of collection.
class Gallery {
    enum Suit { CLUBS, HEARTS }

    static <T extends Collection<Integer>> T filled(T collection, int count) {
        for (int i = count; i > 0; i--)
            collection.add(i * 37 % 101);
        return collection;
    }

    static <T extends Map<Integer, Integer>> T filled(T map, int count) {
        for (int i = count; i > 0; i--)
            map.put(i * 1024, i);
        return map;
    }

    static void show(Object shown) {
        System.out.println(shown);
    }

    public static void main(String[] args) {
        ArrayDeque<Integer> wrapped = filled(new ArrayDeque<>(4), 3);
        wrapped.push(1);
        BlockingQueue<Integer> ring = filled(new ArrayBlockingQueue<>(3), 3);
        ring.add(ring.remove());
        Object[] all = {
            wrapped, ring, filled(new ArrayList<>(), 5).subList(1, 3), filled(new LinkedList<>(), 3), filled(new Stack<>(), 3),
            filled(new PriorityQueue<>(), 6), filled(new LinkedBlockingQueue<>(), 2), filled(new CopyOnWriteArrayList<>(), 2),
            filled(new HashSet<>(), 20), filled(new LinkedHashSet<>(), 5), filled(new TreeSet<>(), 20), new HashSet<>(),
            filled(new HashMap<>(), 40), filled(new LinkedHashMap<>(), 5), filled(new TreeMap<>(), 9), filled(new Hashtable<>(), 9),
            filled(new ConcurrentHashMap<>(), 40), filled(ConcurrentHashMap.<Integer>newKeySet(), 4), filled(new HashMap<>(), 4).keySet(),
            filled(new TreeMap<>(), 4).values(), List.of(), List.of(1), List.of(1, 2), List.of(1, 2, 3), Set.of(1), Map.of(1, 2), Map.of(),
            Arrays.asList(1, null), Collections.singletonList(1), Collections.unmodifiableSet(filled(new TreeSet<>(), 2)),
            Collections.synchronizedMap(filled(new HashMap<>(), 2)), List.of(List.of(1), Map.of(2, 3)), EnumSet.of(Suit.HEARTS),
            new EnumMap<>(Collections.singletonMap(Suit.CLUBS, null)),
        };
        for (Object each : all)
            show(each);
    }
}

// The library changes things that the call which does it was not given.
class Indirect {
    int field;

    public static void main(String[] args) throws Exception {
        List<String> list = new ArrayList<>(List.of("a", "b"));
        Iterator<String> iterator = list.iterator();
        Map<String, Integer> map = new HashMap<>(Map.of("k", 1));
        Map.Entry<String, Integer> entry = map.entrySet().iterator().next();
        String[] array = {"x"};
        List<String> view = Arrays.asList(array);
        StringBuilder text = new StringBuilder();
        Formatter formatter = new Formatter(text);
        Indirect object = new Indirect();
        int[] numbers = new int[1000];
        iterator.next();
        iterator.remove();
        entry.setValue(2);
        view.set(0, "y");
        formatter.format("%d", 7);
        Indirect.class.getDeclaredField("field").setInt(object, 5);
        Arrays.fill(numbers, 700, 702, 9);
        Set<Integer> set = new HashSet<>(Set.of(1));
        Thread other = new Thread(set::clear);
        other.start();
        other.join();
        Done.here();
    }
}

class Done {
    static void here() {}
}

// Random changes to collections that are larger than what is shown of them, which are printed after each.
class Churn {
    public static void main(String[] args) {
        Random random = new Random(1);
        List<Integer> list = new ArrayList<>(Collections.nCopies(250, 7));
        TreeMap<Integer, Integer> map = new TreeMap<>();
        while (map.size() < 250)
            map.put(random.nextInt(600), 0);
        for (int i = 0; i < 150; i++) {
            if (random.nextInt(5) < 3)
                list.add(random.nextInt(list.size()), random.nextInt(1000));
            else
                list.remove(random.nextInt(list.size()));
            if (random.nextInt(5) < 3)
                map.put(random.nextInt(600), i);
            else
                map.remove(random.nextInt(600));
            if (i % 25 == 0)
                System.gc();
            Gallery.show(list);
            Gallery.show(map);
        }
    }
}

class Crasher {
    static int pick(int[] numbers, int index) {
        try {
            return numbers[index];
        } finally {
            numbers[0]++;
        }
    }

    public static void main(String[] args) throws Exception {
        new FutureTask<>(() -> Integer.parseInt("no")).run();
        int[] numbers = new int[3];
        int sum = 0;
        for (int i = 0; i <= numbers.length; i++)
            sum += pick(numbers, i);
    }
}

// Three threads wait in a circle: for a monitor, for a lock, and in join.
class Stuck {
    public static void main(String[] args) throws Exception {
        Object monitor = new Object();
        var lock = new java.util.concurrent.locks.ReentrantLock();
        Thread first = new Thread(() -> {
            lock.lock();
            synchronized (monitor) {}
        }, "first");
        Thread second = new Thread(() -> lock.lock(), "second");
        synchronized (monitor) {
            first.start();
            while (!lock.isLocked())
                Thread.sleep(1);
            second.start();
            second.join();
        }
    }
}

class Failures {
    public static void main(String[] args) {
        int[] none = null, two = new int[2];
        Object[] strings = new String[1];
        int zero = 0;
        for (int i = 0; i < 7; i++) {
            try {
                switch (i) {
                    case 0 -> zero = 10 / zero;
                    case 1 -> zero = none.length;
                    case 2 -> zero = two[-1];
                    case 3 -> two = new int[-1];
                    case 4 -> strings[0] = two;
                    case 5 -> zero = (Integer) (Object) two;
                    default -> Integer.parseInt("no");
                }
            } catch (IllegalStateException e) {
                zero = 1;
            } catch (RuntimeException e) {
                zero = 0;
            }
        }
    }
}

class Minus {
    static int one() {
        return -1;
    }

    public static void main(String[] args) {
        one();
    }
}

// Prints the value of each expression in its main method, which the stepper is then asked for.
class Sums {
    public static void main(String[] args) {
        int i = 7, least = Integer.MIN_VALUE;
        long big = 5_000_000_000L;
        float third = 1f / 3;
        double half = 0.5;
        char letter = 'a';
        boolean yes = true;
        int[] a = {1, 2, 3}, none = null;
        String text = "tab\there", twin = new String(text);
        Integer boxed = 1000;
        List<Integer> list = List.of(4, 1000, 6);
        Done.here();
        Object[] values = {
            1 + 2 * 3 - -i / 2 % 3,
            least / -1 + least % -1 + (least - 1),
            big * big + i,
            i << 33 | i >>> 1 ^ -i >> 1 & ~i,
            -i >>> 28,
            big >>> 65,
            third * i + 0.1f,
            third + half / 0.3 + 1e-3,
            half / 0 - half / 0,
            0.0 / 0 != 0.0 / 0 && !(0.0 / 0 <= 1),
            (int) 1e20 + (int) -2.7 + (byte) 200,
            (long) -1e30,
            letter + 1,
            (char) (letter + 1),
            letter == 'a' && text.charAt(3) == '\t',
            0xff + 010 + 0b11 + 1_000 + 0xffffffff,
            none != null && none[0] > 0 || yes ^ false,
            i > 9 ? a[i] : a[a.length - 1] % 2,
            text == twin,
            text.equals(twin) & !text.isEmpty() & text.equals("tab\there"),
            boxed + 1 == 1001 && list.contains(boxed) && !list.contains(5),
            list.get(1) / list.size(),
            i % -4 + -i % 4 + 7.5 % 2,
        };
        for (Object value : values)
            System.out.println(value);
    }
}
