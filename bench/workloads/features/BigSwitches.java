// Dense, sparse and string switches with many cases.
public class BigSwitches {
    static int dense(int key, int value) {
        switch (key) {
            case 0: return value + 3; case 1: return value ^ 5;
            case 2: return value * 7; case 3: return value - 9;
            case 4: return value + 11; case 5: return value ^ 13;
            case 6: return value * 15; case 7: return value - 17;
            case 8: return value + 19; case 9: return value ^ 21;
            case 10: return value * 23; case 11: return value - 25;
            case 12: return value + 27; case 13: return value ^ 29;
            case 14: return value * 31; case 15: return value - 33;
            case 16: return value + 35; case 17: return value ^ 37;
            case 18: return value * 39; case 19: return value - 41;
            case 20: return value + 43; case 21: return value ^ 45;
            case 22: return value * 47; case 23: return value - 49;
            case 24: return value + 51; case 25: return value ^ 53;
            case 26: return value * 55; case 27: return value - 57;
            case 28: return value + 59; case 29: return value ^ 61;
            case 30: return value * 63; case 31: return value - 65;
            case 32: return value + 67; case 33: return value ^ 69;
            case 34: return value * 71; case 35: return value - 73;
            case 36: return value + 75; case 37: return value ^ 77;
            case 38: return value * 79; case 39: return value - 81;
            case 40: return value + 83; case 41: return value ^ 85;
            case 42: return value * 87; case 43: return value - 89;
            case 44: return value + 91; case 45: return value ^ 93;
            case 46: return value * 95; case 47: return value - 97;
            default: return value >>> 1;
        }
    }

    static int sparse(int key, int value) {
        switch (key) {
            case 0: return value + 3; case 1: return value ^ 5;
            case 8: return value * 7; case 27: return value - 9;
            case 64: return value + 11; case 125: return value ^ 13;
            case 216: return value * 15; case 343: return value - 17;
            case 512: return value + 19; case 729: return value ^ 21;
            case 1000: return value * 23; case 1331: return value - 25;
            case 1728: return value + 27; case 2197: return value ^ 29;
            case 2744: return value * 31; case 3375: return value - 33;
            case 4096: return value + 35; case 4913: return value ^ 37;
            case 5832: return value * 39; case 6859: return value - 41;
            case 8000: return value + 43; case 9261: return value ^ 45;
            case 10648: return value * 47; case 12167: return value - 49;
            case 13824: return value + 51; case 15625: return value ^ 53;
            case 17576: return value * 55; case 19683: return value - 57;
            case 21952: return value + 59; case 24389: return value ^ 61;
            case 27000: return value * 63; case 29791: return value - 65;
            case 32768: return value + 67; case 35937: return value ^ 69;
            case 39304: return value * 71; case 42875: return value - 73;
            case 46656: return value + 75; case 50653: return value ^ 77;
            case 54872: return value * 79; case 59319: return value - 81;
            case 64000: return value + 83; case 68921: return value ^ 85;
            case 74088: return value * 87; case 79507: return value - 89;
            case 85184: return value + 91; case 91125: return value ^ 93;
            case 97336: return value * 95; case 103823: return value - 97;
            default: return value >>> 1;
        }
    }

    static int named(String key, int value) {
        switch (key) {
            case "if": return value + 3; case "else": return value ^ 5;
            case "while": return value * 7; case "for": return value - 9;
            case "do": return value + 11; case "break": return value ^ 13;
            case "case": return value * 15; case "class": return value - 17;
            case "new": return value + 19; case "null": return value ^ 21;
            case "try": return value * 23; case "catch": return value - 25;
            case "int": return value + 27; case "long": return value ^ 29;
            case "char": return value * 31; case "void": return value - 33;
            default: return value >>> 1;
        }
    }

    static final String[] WORDS = "if else while for do break case class new null try catch int long char void name".split(" ");

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        int value = 1, state = 1;
        for (int i = 0; i < 900000 * scale; i++) {
            state = state * 1103515245 + 12345;
            int key = (state >>> 16) % 50;
            value = named(WORDS[key % WORDS.length], sparse(key * key * key, dense(key, value)));
        }
        System.out.println(value);
    }
}
