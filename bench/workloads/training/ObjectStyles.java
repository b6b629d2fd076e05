// Interfaces, inheritance, accessors, enums, exceptions, lambdas and streams.
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class ObjectStyles {
    interface Shape { double area(); default boolean isLarge() { return area() > 50; } }
    record Circle(double radius) implements Shape { public double area() { return Math.PI * radius * radius; } }
    static class Rectangle implements Shape {
        protected int width, height;
        Rectangle(int width, int height) { this.width = width; this.height = height; }
        public double area() { return width * height; }
    }

    static class Frame extends Rectangle {
        Frame(int side) { super(side, side); }
        public double area() { return super.area() - (width - 2) * (height - 2); }
    }

    static double shapes(int count) {
        Shape[] shapes = new Shape[count];
        for (int i = 0; i < count; i++) shapes[i] = i % 3 == 0 ? new Circle(i % 9) : i % 3 == 1 ? new Rectangle(i % 11, 7) : new Frame(i % 20);
        double total = 0;
        for (int pass = 0; pass < 700; pass++)
            for (Shape shape : shapes) if (shape.isLarge()) total += shape.area(); else if (shape instanceof Rectangle r) total += r.width;
        return total;
    }

    static class Account {
        private long balance = 500;
        private int uses;
        long getBalance() { return balance; }
        void setBalance(long balance) { this.balance = balance; this.uses++; }
        synchronized void deposit(long amount) { setBalance(getBalance() + amount); }
        void withdraw(long amount) {
            if (amount > getBalance()) throw new IllegalStateException("overdrawn");
            setBalance(getBalance() - amount);
        }
    }

    static long accounts(int count) {
        Account[] accounts = new Account[64];
        Arrays.setAll(accounts, i -> new Account());
        for (int i = 0; i < count; i++) {
            try {
                accounts[i % accounts.length].withdraw(i % 101);
                accounts[i * 7 & 63].deposit(i % 101);
            } catch (IllegalStateException e) { accounts[i & 63].deposit(1000); }
        }
        return accounts[3].getBalance() + accounts[3].uses;
    }

    enum Light {
        RED(3), GREEN(4), AMBER(1);
        final int ticks;
        Light(int ticks) { this.ticks = ticks; }
        Light following() { return switch (this) { case RED -> GREEN; case GREEN -> AMBER; case AMBER -> RED; }; }
    }

    static int lights(int count) {
        int[] spent = new int[Light.values().length];
        Light light = Light.RED;
        for (int tick = 0, waited = 0; tick < count; tick++) {
            spent[light.ordinal()]++;
            if (++waited >= light.ticks) { light = light.following(); waited = 0; }
        }
        return spent[1];
    }

    static long functions(int count) {
        Function<Integer, Integer> twice = x -> x * 2, both = twice.andThen(x -> x + count);
        IntBinaryOperator mix = (a, b) -> a * 31 ^ b;
        Predicate<Integer> even = x -> x % 4 == 0;
        int sum = 0;
        for (int i = 0; i < count; i++) sum = mix.applyAsInt(sum, Optional.of(i).map(both).filter(even).orElse(1));
        return sum;
    }

    static double pipelines(int count) {
        return IntStream.range(0, count * 4).filter(i -> i % 3 != 0).mapToLong(i -> (long) i * i).sum()
            + IntStream.rangeClosed(1, count).boxed().map(i -> i * 2).filter(i -> i % 5 > 0).collect(Collectors.toList()).size()
            + Stream.iterate(1, i -> i + 2).limit(count).mapToDouble(i -> 1.0 / i).max().getAsDouble();
    }

    static Object grouping(int count) {
        return IntStream.range(0, count).mapToObj(i -> List.of(i, i + 1)).flatMap(List::stream)
            .collect(Collectors.groupingBy(i -> i % 4, TreeMap::new, Collectors.counting()));
    }

    public static void main(String[] args) {
        System.out.println(shapes(1000));
        System.out.println(accounts(600000));
        System.out.println(lights(1000000));
        System.out.println(functions(300000));
        System.out.println(pipelines(100000));
        System.out.println(grouping(50000));
    }
}
