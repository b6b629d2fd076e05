// options: -Xmx4g
// Keeps collections alive while replacing their entries; each unit of scale holds about 25 MB, so 40 make 1 GB.
import java.util.*;

public class LargeLiveHeap {
    record Entry(long id, int[] payload) {}

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        int count = 130000 * scale;
        Map<Integer, Entry> byKey = new HashMap<>();
        List<Entry> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            all.add(new Entry(i, new int[24]));
            byKey.put(i, all.get(i));
        }
        long sum = 0;
        for (long i = 0; i < count; i++) {
            int key = (int) (i * 7919 % count);
            Entry fresh = new Entry(i, new int[24]);
            sum += byKey.put(key, fresh).id() + all.set(key, fresh).payload().length;
        }
        System.out.println(sum);
    }
}
