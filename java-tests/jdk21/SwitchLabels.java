// Checks pattern switches with constant labels, guards that restart the search, and enum constants.
import java.util.*;
public class SwitchLabels {
    sealed interface Token permits Sign, Word { }
    enum Sign implements Token { PLUS, MINUS { }, STAR }
    record Word(String text) implements Token { }
    static String ofText(String text) {
        return switch (text) {
            case null -> "null";
            case "a", "\u4e2d" -> "constant";
            case String s when s.isEmpty() -> "empty";
            case String s -> "other";
        };
    }
    static String ofInteger(Integer number) {
        return switch (number) {
            case -1, 100000 -> "constant";
            case Integer n when n > 5 -> "large";
            default -> "other";
        };
    }
    static String ofCharacter(Character character) {
        return switch (character) {
            case 'a', '\uffff' -> "constant";
            case Character c -> "other";
        };
    }
    static String ofSign(Sign sign, boolean early) {
        return switch (sign) {
            case PLUS -> "plus";
            case Sign s when early -> "early";
            case MINUS -> "minus";
            case Sign s -> "other";
        };
    }
    static String ofToken(Token token) {
        return switch (token) {
            case Sign.PLUS -> "plus";
            case Sign.MINUS -> "minus";
            case Sign s -> "sign";
            case Word(String text) when text.isEmpty() -> "empty";
            case Word w -> "word";
        };
    }
    static String ofObject(Object object) {
        return switch (object) {
            case int[] a when a.length > 0 -> "ints";
            case Object[] a -> "objects";
            case Comparable<?> c when c instanceof Long -> "long";
            case Number n when n.intValue() > 0 -> "positive";
            default -> "other";
        };
    }
    public static void main(String[] args) {
        for (String text : Arrays.asList(null, "a", "\u4e2d", "", "b")) System.out.println(ofText(text));
        for (int number : new int[] {-1, 100000, 6, 5}) System.out.println(ofInteger(number));
        for (char character : "a\uffffb".toCharArray()) System.out.println(ofCharacter(character));
        for (Sign sign : Sign.values()) System.out.println(ofSign(sign, true) + " " + ofSign(sign, false) + " " + ofToken(sign));
        System.out.println(ofToken(new Word("")) + " " + ofToken(new Word("w")));
        for (Object object : List.of(new int[1], new int[0], args, 1L, 1, -1, "text")) System.out.println(ofObject(object));
        try {
            ofObject(null);
        } catch (NullPointerException e) { System.out.println("null"); }
    }
}
