// Uses the library as small programs do. What it loads and runs is what a snapshot holds ready: see update.
import java.io.*;
import java.math.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

public class CommonUse {
    enum Suit { CLUBS, HEARTS, SPADES }

    sealed interface Shape permits Card {}

    record Card(Suit suit, int rank, double weight, String owner) implements Shape {}

    static final List<Card> CARDS = List.of(
            new Card(Suit.CLUBS, 2, 1.5, "ann"), new Card(Suit.HEARTS, 11, 0.25, "bob"), new Card(Suit.CLUBS, 7, 31.0, "cy"));

    static void show(Object... values) {
        for (Object value : values) System.out.println(value);
    }

    static void printing() {
        System.out.println(5);
        System.out.println(5L);
        System.out.println(2.5 / 3);
        System.out.println(1.5f);
        System.out.println(true);
        System.out.println('c');
        System.out.print("text");
        System.out.print(7);
        System.out.println();
        System.out.printf("%d %5d %-8s %.2f %8.3f %c %b %x %05d %,d%n", 1, 2L, "s", 1.25, 1e3 / 7, 'c', true, 255, 3, 1234567);
        show(String.format("%s %d", "a", 1), "%s".formatted("a"));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.println("line " + CARDS.size() + ' ' + 1.5 + 2L + true + CARDS.get(0));
        out.flush();
    }

    static void reading() throws IOException {
        Scanner scanner = new Scanner(System.in);
        show(scanner.hasNextInt(), scanner.nextInt(), scanner.nextDouble(), scanner.next(), scanner.nextLong());
        while (scanner.hasNextLine()) show(scanner.nextLine());
        for (Scanner words = new Scanner("one 2"); words.hasNext(); ) show(words.next());
        show(new BufferedReader(new InputStreamReader(System.in)).readLine(), new StringTokenizer("a b").nextToken());
        show(Integer.parseInt("12"), Long.parseLong("12"), Double.parseDouble("1.5"));
    }

    static void text() {
        String text = " The quick, brown fox ";
        show(text.trim(), text.strip().toUpperCase(), text.toLowerCase(), text.substring(1, 4), text.replace("o", "0"));
        show(text.contains("fox"), text.startsWith("T"), text.indexOf('q'), text.compareTo("a"), text.repeat(2));
        show(String.join("-", text.split(",")), text.split("\\s+").length, text.replaceAll("[^a-z]", ""), text.matches("\\w+"));
        show(new StringBuilder(text).append(1).append('c').insert(0, "x").reverse(), text.chars().filter(Character::isLetter).count());
        Matcher matcher = Pattern.compile("(\\d+)-(\\w*?)x|y$").matcher("12-abx");
        while (matcher.find()) show(matcher.group(1));
    }

    static void collections() {
        List<Integer> list = new ArrayList<>(Arrays.asList(3, 1, 2));
        Collections.sort(list);
        list.sort(Comparator.reverseOrder());
        list.removeIf(n -> n == 1);
        list.forEach(CommonUse::show);
        for (Map<String, Integer> map : List.<Map<String, Integer>>of(new HashMap<>(), new TreeMap<>(), new LinkedHashMap<>())) {
            for (String key : "a b c a d".split(" ")) map.merge(key, 1, Integer::sum);
            map.put("e", map.getOrDefault("a", 0) + map.computeIfAbsent("f", String::length));
            map.remove("b");
            for (var entry : map.entrySet()) show(entry.getKey(), entry.getValue());
            show(map, map.keySet(), map.values(), map.containsKey("a"));
        }
        for (Queue<Integer> queue : List.<Queue<Integer>>of(new LinkedList<>(), new ArrayDeque<>(), new PriorityQueue<>())) {
            queue.addAll(list);
            queue.offer(4);
            show(queue.poll(), queue.peek(), queue);
        }
        Stack<Integer> stack = new Stack<>();
        stack.push(1);
        show(stack.pop(), new HashSet<>(list), new TreeSet<>(list), new LinkedHashSet<>(list), Set.of(1, 2, 3), Map.of(1, 2));
        Map<Suit, Card> bySuit = new EnumMap<>(Suit.class);
        bySuit.put(Suit.valueOf("CLUBS"), CARDS.get(0));
        show(bySuit, EnumSet.allOf(Suit.class), Collections.max(list), Collections.unmodifiableList(list), new HashSet<>(CARDS));
        int[] numbers = {3, 1, 2};
        Arrays.sort(numbers);
        show(Arrays.toString(Arrays.copyOf(numbers, 4)), Arrays.deepToString(new int[2][2]), Arrays.stream(numbers).sum());
    }

    static void streams() {
        show(CARDS.stream().filter(card -> card.rank() > 2).map(Card::owner).collect(Collectors.joining(", ")));
        show(CARDS.stream().sorted(Comparator.comparing(Card::owner).thenComparingInt(Card::rank).reversed()).limit(2).toList());
        show(CARDS.stream().collect(Collectors.groupingBy(Card::suit, TreeMap::new, Collectors.counting())));
        show(CARDS.stream().collect(Collectors.groupingBy(Card::suit)), CARDS.stream().collect(Collectors.toMap(Card::owner, Function.identity())));
        show(CARDS.stream().max(Comparator.comparingDouble(Card::weight)).orElseThrow(), CARDS.stream().anyMatch(card -> card.rank() > 9));
        show(CARDS.stream().mapToDouble(Card::weight).average().orElse(0), CARDS.stream().mapToInt(Card::rank).summaryStatistics());
        show(IntStream.rangeClosed(1, 5).map(n -> n * n).filter(n -> n > 1).boxed().collect(Collectors.toList()));
        show(IntStream.range(0, 3).mapToObj(Integer::toString).distinct().collect(Collectors.toSet()), LongStream.range(0, 3).sum());
        show(Stream.of(CARDS).flatMap(List::stream).map(Card::rank).reduce(0, Integer::sum), CARDS.stream().findFirst().map(Card::suit));
        CARDS.stream().forEach(System.out::println);
    }

    static void numbers() {
        Random random = new Random();
        show(random.nextInt(6), random.nextDouble(), Math.random(), Math.pow(2, Math.sqrt(2)), Math.round(2.5), Integer.toBinaryString(5));
        show(BigInteger.valueOf(99).pow(20).multiply(new BigInteger("12")).add(BigInteger.ONE));
        show(new BigDecimal("1.25").multiply(BigDecimal.TEN).setScale(1, RoundingMode.HALF_UP));
    }

    static void failures() {
        for (Runnable slip : List.<Runnable>of(() -> Integer.parseInt("x"), () -> show(CARDS.get(3)), () -> {
            throw new IllegalStateException("state", new UnsupportedOperationException());
        })) {
            try {
                slip.run();
            } catch (RuntimeException e) {
                show(e.getMessage(), e.getClass().getSimpleName());
                e.printStackTrace(System.out);
            }
        }
    }

    static void threads() throws Exception {
        AtomicInteger count = new AtomicInteger();
        Thread thread = new Thread(count::incrementAndGet);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        printing();
        reading();
        text();
        collections();
        streams();
        numbers();
        failures();
        threads();
    }
}
