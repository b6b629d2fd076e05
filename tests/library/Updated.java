import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Shows the private behaviour that PatchClass changes. */
public class Updated {
    record Point(int x) {}

    public static void main(String[] args) {
        Map<Integer, Integer> map = new HashMap<>();
        for (int i = 0; i < 40; i++) map.put(i * 7919, i);
        System.out.println(map + " " + map.get(7919 * 30));
        System.out.println(new StringBuilder("abc").capacity());
        System.out.println(new Random(1).nextInt(1000000));
        System.out.println(Point.class.getRecordComponents()[0]);
    }
}
