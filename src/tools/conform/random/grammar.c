// The grammar of the random programs. It leans toward what an optimiser can get wrong: loads after stores
// that may alias, objects that seldom escape, side effects amid operands, rare branches, and exception edges.
#include "tools/conform/random/grammar.h"

#define ANY PRIMITIVE_TYPES "NP"
#define ARRAYS "zbcsijfd"
#define NUMBERS "BCSIJFD"

// Every expression is in brackets or binds as tightly as one that is.
const Production grammar_expressions[] = {
    {ANY ARRAYS, 90, SAFE, "%v"},
    {PRIMITIVE_TYPES, 24, SAFE, "%l"},
    {ANY ARRAYS, 10, SAFE, "%s"},
    {"I", 10, SAFE, "next()"},
    {"Z", 3, SAFE, "late"},
    {ANY ARRAYS, 8, SAFE, "($Z ? $T : $T)"},
    {ANY, 40, SAFE, "%c"},
    {ANY, 7, SAFE, "(@T = $T)"},

    {"IJFD", 60, SAFE, "($T %(+ + - *) $T)"},
    {"IJFD", 25, SAFE, "($T %(+ - *) %l)"},
    {"IJFD", 5, SAFE, "(%l %(+ - *) $T)"},
    {"IJFD", 5, SAFE, "(- $T)"},
    {"FD", 14, SAFE, "($T %(/ / %) $T)"},
    {"IJ", 25, SAFE, "($T %(& | ^ ^) $T)"},
    {"IJ", 12, SAFE, "($T %(<< >> >>>) $I)"},
    {"IJ", 14, SAFE, "($T %(<< >> >>>) %(0 1 2 3 8 16 24 31 32 33 63 64 -1))"},
    {"IJ", 2, SAFE, "($T %(<< >> >>>) $J)"},
    {"IJ", 3, SAFE, "(~$T)"},
    {"IJ", 6, SAFE, "($T %(/ %) ($T | 1))"},
    {"IJ", 10, SAFE, "($T %(/ %) %(1 -1 2 -2 3 4 7 -7 8 10 16 1000 65536 1000000007 0x80000000 0x7fffffff))"},
    {"IJ", 10, THROWS, "($T %(/ %) ($I & 7))"},
    {"IJ", 2, THROWS, "($T %(/ %) $T)"},
    {NUMBERS, 30, SAFE, "((#T) $U)"},
    {"BCS", 30, SAFE, "((#T) ($T %(+ - * ^ >> >>>) $I))"},
    {NUMBERS, 5, SAFE, "(@T%(++ --))"},
    {NUMBERS, 3, SAFE, "(%(++ --)@T)"},
    {NUMBERS, 6, SAFE, "(@T %(+= -= *=) $U)"},
    {"IJFD", 6, SAFE, "Math.%(min max)($T, $T)"},
    {"IJFD", 3, SAFE, "Math.abs($T)"},
    {"D", 5, SAFE, "Math.%(sqrt floor ceil rint signum)($D)"},
    {"I", 3, SAFE, "Integer.%(bitCount numberOfLeadingZeros numberOfTrailingZeros reverseBytes signum)($I)"},
    {"I", 3, SAFE, "Integer.%(rotateLeft rotateRight compare compareUnsigned)($I, $I)"},
    {"I", 2, SAFE, "Long.%(bitCount numberOfLeadingZeros numberOfTrailingZeros hashCode)($J)"},
    {"I", 1, SAFE, "Long.compare($J, $J)"},
    {"I", 1, SAFE, "Double.compare($D, $D)"},
    {"I", 1, SAFE, "Float.floatToIntBits($F)"},
    {"J", 2, SAFE, "Double.doubleToLongBits($D)"},
    {"J", 1, SAFE, "Math.round($D)"},
    {"IJ", 2, THROWS, "Math.%(addExact multiplyExact floorMod floorDiv)($T, $T)"},
    {"I", 2, SAFE, "Integer.valueOf($I).intValue()"},
    {"J", 1, SAFE, "Long.valueOf($J).longValue()"},

    {"Z", 120, SAFE, "($U %(< <= > >= == !=) $U)"},
    {"Z", 40, SAFE, "($I %(< <= > >= == !=) %(0 0 1 -1 5))"},
    {"Z", 40, SAFE, "(($I & %(1 1 3 6)) %(== !=) 0)"},
    {"Z", 15, SAFE, "((next() & %(15 63 255)) %(== == !=) 7)"},
    {"Z", 35, SAFE, "($Z %(&& && || || & | ^ == !=) $Z)"},
    {"Z", 10, SAFE, "(!$Z)"},
    {"Z", 10, SAFE, "((Object) $N instanceof %(Left Right Leaf Late Face))"},
    {"Z", 6, SAFE, "((Object) $N %(== !=) $N)"},
    {"Z", 6, SAFE, "($P %(== !=) $P)"},
    {"Z", 6, SAFE, "($N.next %(== !=) null)"},

    {PRIMITIVE_TYPES, 25, SAFE, "$N.%f"},
    {PRIMITIVE_TYPES, 22, SAFE, "$A[%x]"},
    {"IJD", 25, SAFE, "$P.%f"},
    {"I", 1, SAFE, "$A.length"},
    {PRIMITIVE_TYPES, 6, THROWS, "$N.next.%f"},
    {PRIMITIVE_TYPES, 4, THROWS, "((%(Left Right Leaf)) (Base) $N).%f"},
    {PRIMITIVE_TYPES, 6, THROWS, "$A[($I & 31) % 9]"},
    {PRIMITIVE_TYPES, 1, THROWS, "$A[$I]"},
    {"IJD", 4, THROWS, "($Z ? (Pair) null : $P).%f"},
    {"I", 6, THROWS, "refuse($I)"},
    {"I", 8, THROWS, "screen($I)"},
    {"I", 1, THROWS, "(new int[($I & 7) - 1]).length"},
    {"I", 2, SAFE, "theGrid[%x][%x]"},

    {"N", 14, SAFE, "new %(Base Left Right Leaf)()"},
    {"N", 5, SAFE, "(late ? new Late() : $N)"},
    {"N", 12, SAFE, "theBases[%x]"},
    {"N", 6, SAFE, "$N.nextOrSelf()"},
    {"P", 8, SAFE, "new Pair(%(0 1 -7), 2, 0.5)"},
    {"P", 70, SAFE, "new Pair($I, $J, $D)"},
    {"P", 25, SAFE, "$P.plus($P)"},
    {"P", 12, SAFE, "$P.bump($I)"},
    {"P", 4, SAFE, "$N.pair"},
    {"P", 6, SAFE, "new Box($P).content"},
    {ARRAYS, 10, SAFE, "(new #E[8])"},
    {ARRAYS, 5, SAFE, "$T.clone()"},
    {ARRAYS, 4, SAFE, "(new #E[] {$E, $E, %l, %l, %l, %l, %l, %l})"},
    {"i", 6, SAFE, "theGrid[%x]"},

    {"I", 2, SAFE, "((java.util.function.IntBinaryOperator) (p, q) -> p %(* - ^) q + 3).applyAsInt($I, $I)"},
    {"C", 5, SAFE, "\"%(abcdefgh a\\u00e9\\u20acdefgh)\".charAt(%x)"},
    {"I", 2, COSTLY, "(\"\" + $J + $C + $Z).hashCode()"},
    {"I", 2, COSTLY, "new StringBuilder().append($I).append($C).length()"},
    {"I", 2, COSTLY, "callers()"},
    {0},
};

const Production grammar_pure_expressions[] = {
    {"IJDP", 60, SAFE, "%v"},
    {"IJDZ", 10, SAFE, "%l"},
    {"IJDP", 6, SAFE, "($Z ? $T : $T)"},
    {"IJD", 40, SAFE, "($T %(+ - *) $T)"},
    {"IJ", 15, SAFE, "($T %(^ | << >>>) $I)"},
    {"IJD", 10, SAFE, "((#T) $J)"},
    {"IJD", 25, SAFE, "$P.%f"},
    {"Z", 30, SAFE, "($I %(< > == !=) $I)"},
    {"P", 2, SAFE, "new Pair(1, 2, 0.5)"},
    {"P", 30, SAFE, "new Pair($I, $J, $D)"},
    {"P", 10, SAFE, "$P.plus($P)"},
    {0},
};

const Production grammar_places[] = {
    {ANY ARRAYS, 60, SAFE, "%a"},
    {ANY ARRAYS, 10, SAFE, "%s"},
    {PRIMITIVE_TYPES, 20, SAFE, "$N.%f"},
    {PRIMITIVE_TYPES, 20, SAFE, "$A[%x]"},
    {"IJD", 20, SAFE, "$P.%f"},
    {"I", 2, SAFE, "theGrid[%x][%x]"},
    {"N", 6, SAFE, "theBases[%x]"},
    {"P", 6, SAFE, "$N.pair"},
    {PRIMITIVE_TYPES, 4, THROWS, "$N.next.%f"},
    {PRIMITIVE_TYPES, 4, THROWS, "$A[($I & 31) % 9]"},
    {0},
};

#define CATCH                                                                                                \
    "catch (%(RuntimeException RuntimeException ArithmeticException NullPointerException Refusal "           \
    "IndexOutOfBoundsException ArrayIndexOutOfBoundsException ClassCastException) %ie)"

const Production grammar_statements[] = {
    {VALUE_TYPES ARRAY_TYPES, 60, SAFE, "#T %n = $T;\n"},
    {VALUE_TYPES "iid", 50, SAFE, "@T = $T;\n"},
    {NUMERIC_TYPES, 25, SAFE, "@T %(+= += -= *=) $T;\n"},
    {NUMERIC_TYPES, 8, SAFE, "@T %(+= -= *=) $U;\n"},
    {"BCSIIJJ", 14, SAFE, "@T %(^= ^= |= &= <<= >>= >>>=) $I;\n"},
    {"BCSIJ", 4, THROWS, "@T %(/= %=) $I & 7;\n"},
    {NUMERIC_TYPES, 10, SAFE, "@T%(++ --);\n"},
    {"I", 5, SAFE, "%a += %(1 -1 127 128 -129 32767 -32768);\n"},
    {VALUE_TYPES, 30, SAFE, "note($T);\n"},
    {VALUE_TYPES, 10, SAFE, "%c;\n"},
    {VALUE_TYPES, 6, SAFE, "{\n#T %it = @T;\n@T = $T;\n@T = %it;\n}\n"},
    {"N", 6, SAFE, "$N.next = $N;\n"},
    {"N", 2, SAFE, "$N.next = null;\n"},
    {"P", 5, SAFE, "if ((next() & 31) == 0) thePair = $P;\n"},
    {"N", 2, THROWS, "((Base[]) ($Z ? new Left[1] : new Base[1]))[0] = $N;\n"},
    {ARRAY_TYPES, 2, SAFE, "System.arraycopy($T, %(0 1 4), $T, %(0 2 3), $I & 3);\n"},
    {ARRAY_TYPES, 1, COSTLY, "java.util.Arrays.fill($T, $E);\n"},

    {"I", 24, SAFE, "if ($Z) %b\n"},
    {"I", 20, SAFE, "if ($Z) %b else %b\n"},
    {"I", 6, SAFE, "switch ($I & 3) {\ncase 0: %b\nbreak;\ncase 1: %b\ncase 2: %b\nbreak;\ndefault: %b\n}\n"},
    {"I", 3, SAFE,
     "switch ($I % 4 * 1000) {\ncase -2000: %b\ndefault: %b\nbreak;\ncase 1000:\ncase 3000: %b\n}\n"},
    {"IIIJ", 28, SAFE, "%i: for (#T %i = 0; %i < %k; %i++) %L\n"},
    {"I", 6, SAFE, "%i: for (int %i = %k - 1; %i >= 0; %i -= %(1 1 2 3)) %L\n"},
    {"I", 5, SAFE, "{\nint %i = 0;\n%i: while (%i++ < %k && $Z) %L\n}\n"},
    {"I", 5, SAFE, "{\nint %i = 0;\n%i: do %L while (++%i < %k);\n}\n"},
    {"I", 6, SAFE, "%i: for (int %i = 0; %i < $A.length; %i++) %L\n"},
    {"BCJD", 4, SAFE, "%i: for (#T %i : $A) %L\n"},
    {"I", 6, SAFE, "%i: for (int %i : theList) %L\n"},
    {"I", 14, SAFE, "if ($Z) %(break continue) %j;\n"},
    {"I", 7, SAFE, "if ($Z) return %r;\n"},

    {"I", 20, SAFE, "try %t " CATCH " %b\n"},
    {"I", 10, SAFE, "try %t catch (ArithmeticException | Refusal %ie) %b catch (RuntimeException %ie) %b\n"},
    {"I", 8, SAFE, "try %b finally %b\n"},
    {"I", 10, SAFE, "try %t " CATCH " %b finally %b\n"},
    {"I", 4, SAFE, "try %t catch (Refusal %ie) {\nnote(%ie.code);\n}\n"},
    {"I", 10, THROWS, "if ($Z) throw new Refusal($I);\n"},
    {"I", 5, THROWS, "if ($Z) throw theRefusal;\n"},
    {"P", 8, SAFE,
     "{\nPair %ip = $P;\ntry {\n%ip.i += screen($I);\n} catch (Refusal %ie) %b\nnote(%ip);\n}\n"},
    {"NP", 4, SAFE, "synchronized ($T) %b\n"},
    {0},
};

const char grammar_common_members[] =
    "static long checksum;\n"
    "static int state = 1;\n"
    "static boolean late;\n"
    "static int next() { return (state = state * 1103515245 + 12345) >> (state >>> 27); }\n"
    "static void note(long value) { checksum = (checksum ^ checksum >>> 29) * 31 + value; }\n"
    "static void note(double value) { note(Double.doubleToLongBits(value)); }\n"
    "static void note(boolean value) { note(value ? 1 : 0); }\n"
    "static void note(Base value) { note(value.i + value.j + value.kind()); }\n"
    "static void note(Pair value) { note(value.i + value.j); note(value.d); }\n"
    "static int refuse(int value) { if ((value & 7) == 3) throw new Refusal(value); return value; }\n"
    "static final Refusal theRefusal = new Refusal(9);\n"
    "static int screen(int value) { if ((value & 3) == 1) throw theRefusal; return value; }\n"
    "static java.util.List<Integer> theList = "
    "new java.util.ArrayList<>(java.util.Arrays.asList(4, 1, 7, 0, 5, 2, 6, 3));\n"
    "static int callers() { StackTraceElement[] trace = new Throwable().getStackTrace(); "
    "return trace[1].getLineNumber() * 1000 + trace[2].getLineNumber() + trace.length; }\n"
    "static class Refusal extends RuntimeException { final int code; "
    "Refusal(int code) { super(null, null, false, false); this.code = code; } }\n"
    "static final class Box { final Pair content; Box(Pair content) { this.content = content; } }\n"
    "static int[][] theGrid = new int[8][8];\n"
    "static Base[] theBases = {new Base(), new Left(), new Left(), new Right(), new Leaf(), new Left(), "
    "new Base(), new Left()};\n";

static const struct {
    char letter;
    const char *name;
    const char *simplest;
    const char *literals;
} types[] = {
    {'Z', "boolean", "true", "true false"},
    {'B', "byte", "((byte) 1)", "0 1 -1 2 7 100 127 -128"},
    {'C', "char", "'a'", "0 1 48 97 127 128 255 256 32767 32768 65535"},
    {'S', "short", "((short) 1)", "0 1 -1 3 255 256 -129 32767 -32768"},
    {'I', "int", "1",
     "0 0 1 1 -1 2 3 4 5 7 8 10 31 32 100 127 128 -128 255 256 1000 32767 32768 -32769 65535 1234567 "
     "0x40000000 0x7fffffff 0x80000000 0x9e3779b9"},
    {'J', "long", "1L",
     "0L 1L -1L 2L 3L 10L 63L 255L 0x7fffffffL 0x80000000L 0xffffffffL -0x80000000L -0x80000001L "
     "0x100000000L 1234567890123L 0x20000000000001L 0x7fffffffffffffffL 0x8000000000000000L"},
    {'F', "float", "1f",
     "0f -0f 1f -1f 2f 0.5f 0.1f -2.5f 3f 7.25f 100f 16777217f 2.147483648e9f 1e-40f 3e38f Float.NaN "
     "Float.NEGATIVE_INFINITY"},
    {'D', "double", "1d",
     "0d -0d 1d -1d 2d 0.5 0.1 -2.5 3d 7.25 1000d 2147483647.5 9.3e18 4.9e-324 1.7e308 Double.NaN "
     "Double.POSITIVE_INFINITY"},
    {'N', "Base", "new Base()", NULL},
    {'P', "Pair", "new Pair(1, 1, 1)", NULL},
    {'z', "boolean[]", "(new boolean[8])", NULL},
    {'b', "byte[]", "(new byte[8])", NULL},
    {'c', "char[]", "(new char[8])", NULL},
    {'s', "short[]", "(new short[8])", NULL},
    {'i', "int[]", "(new int[8])", NULL},
    {'j', "long[]", "(new long[8])", NULL},
    {'f', "float[]", "(new float[8])", NULL},
    {'d', "double[]", "(new double[8])", NULL},
};

static size_t type_index(char type)
{
    size_t index = 0;
    while (types[index].letter != type)
        index++;
    return index;
}

const char *grammar_type_name(char type)
{
    return types[type_index(type)].name;
}

const char *grammar_literals(char type)
{
    return types[type_index(type)].literals;
}

const char *grammar_simplest(char type)
{
    return types[type_index(type)].simplest;
}
