import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public class Basket {
    public static void main(String[] args) {
        List<String> fruit = new ArrayList<>(List.of("fig", "plum"));
        List<String> alias = fruit;
        List<String> copy = new ArrayList<>(fruit);
        alias.add("fig");
        Map<String, Integer> counts = new TreeMap<>();
        for (String name : fruit)
            counts.put(name, counts.getOrDefault(name, 0) + 1);
        System.out.println(copy + " " + counts);
    }
}
