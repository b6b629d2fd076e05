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
