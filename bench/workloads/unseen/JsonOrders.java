// A hand-written JSON writer and recursive-descent parser over maps and lists, then queries on the tree.
import java.util.*;

public class JsonOrders {
    static class Parser {
        private final String text;
        private int position;

        Parser(String text) { this.text = text; }

        private char peek() {
            while (Character.isWhitespace(text.charAt(position))) position++;
            return text.charAt(position);
        }

        private boolean accept(char expected) {
            if (peek() != expected) return false;
            position++;
            return true;
        }

        private String string() {
            accept('"');
            StringBuilder out = new StringBuilder();
            for (char c; (c = text.charAt(position++)) != '"'; ) out.append(c == '\\' ? text.charAt(position++) : c);
            return out.toString();
        }

        Object value() {
            if (accept('{')) {
                Map<String, Object> object = new LinkedHashMap<>();
                while (!accept('}')) {
                    String key = string();
                    accept(':');
                    object.put(key, value());
                    accept(',');
                }
                return object;
            }
            if (accept('[')) {
                List<Object> array = new ArrayList<>();
                for (; !accept(']'); accept(',')) array.add(value());
                return array;
            }
            if (peek() == '"') return string();
            int start = position;
            while (",]} \n".indexOf(text.charAt(position)) < 0) position++;
            String word = text.substring(start, position);
            if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
            return word.contains(".") ? (Object) Double.valueOf(word) : (Object) Long.valueOf(word);
        }
    }

    static void write(StringBuilder out, Object value, int depth) {
        if (value instanceof Map<?, ?> object) {
            String separator = "{\n";
            for (Map.Entry<?, ?> entry : new TreeMap<>(object).entrySet()) {
                out.append(separator).append("  ".repeat(depth)).append('"').append(entry.getKey()).append("\": ");
                write(out, entry.getValue(), depth + 1);
                separator = ",\n";
            }
            out.append('}');
        } else if (value instanceof List<?> array) {
            out.append('[');
            for (int i = 0; i < array.size(); i++) write(out.append(i > 0 ? ", " : ""), array.get(i), depth + 1);
            out.append(']');
        } else if (value instanceof String text) {
            out.append('"').append(text.replace("\"", "\\\"")).append('"');
        } else {
            out.append(value);
        }
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        String[] goods = {"lamp", "27\" screen", "cable", "desk", "notebook", "chair"};
        Random random = new Random(3);
        Map<String, Double> revenue = new TreeMap<>();
        long characters = 0;
        for (int batch = 0; batch < 30 * scale; batch++) {
            List<Object> orders = new ArrayList<>();
            for (int id = 0; id < 100; id++) {
                List<Object> lines = new ArrayList<>();
                for (int n = random.nextInt(4); n >= 0; n--)
                    lines.add(Map.of("item", goods[random.nextInt(6)], "count", 1 + random.nextInt(9), "price", random.nextInt(4000) / 4.0));
                orders.add(Map.of("id", id, "customer", "customer-" + random.nextInt(500), "paid", random.nextBoolean(), "lines", lines));
            }
            StringBuilder json = new StringBuilder();
            write(json, orders, 0);
            characters += json.length();
            for (Object order : (List<?>) new Parser(json.toString()).value()) {
                Map<?, ?> fields = (Map<?, ?>) order;
                if (!(Boolean) fields.get("paid")) continue;
                for (Object item : (List<?>) fields.get("lines")) {
                    Map<?, ?> line = (Map<?, ?>) item;
                    revenue.merge((String) line.get("item"), (Long) line.get("count") * (Double) line.get("price"), Double::sum);
                }
            }
        }
        System.out.println(characters + " characters, revenue " + revenue);
    }
}
