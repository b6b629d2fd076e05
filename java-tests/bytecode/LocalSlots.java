// Checks that every form of load and store keeps a whole value in its own slot, with indexes past a signed byte too.
public class LocalSlots {
    static final long L = 0x123456789abcdef1L;
    static final double D = 0.1;
    static void p(long a, long b) { System.out.println(a + " " + b); }
    static void p(double a, double b) { System.out.println(a + " " + b); }
    static void longAt0(long a, long b) { p(a, b); a = L; p(a, b); }
    static void longAt1(int p0, long a, long b) { p(a, b); a = L; p(a, b); }
    static void longAt2(int p0, int p1, long a, long b) { p(a, b); a = L; p(a, b); }
    static void longAt3(int p0, int p1, int p2, long a, long b) { p(a, b); a = L; p(a, b); }
    static void longAt4(int p0, int p1, int p2, int p3, long a, long b) { p(a, b); a = L; p(a, b); }
    static void doubleAt0(double a, double b) { p(a, b); a = D; p(a, b); }
    static void doubleAt1(int p0, double a, double b) { p(a, b); a = D; p(a, b); }
    static void doubleAt2(int p0, int p1, double a, double b) { p(a, b); a = D; p(a, b); }
    static void doubleAt3(int p0, int p1, int p2, double a, double b) { p(a, b); a = D; p(a, b); }
    static void doubleAt4(int p0, int p1, int p2, int p3, double a, double b) { p(a, b); a = D; p(a, b); }
    static void high(int seed) {
        long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21,
            p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32, p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43,
            p44, p45, p46, p47, p48, p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63;
        int i = seed;
        long l = L + seed;
        float f = 0.1f * seed;
        double d = D * seed;
        String s = "s" + seed;
        long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15, q16, q17, q18, q19,
            q20, q21, q22, q23, q24, q25, q26, q27, q28, q29, q30, q31, q32, q33, q34, q35, q36, q37, q38, q39,
            q40, q41, q42, q43, q44, q45, q46, q47, q48, q49, q50, q51, q52, q53, q54, q55, q56, q57, q58, q59;
        int far = 1; // in slot 256, which one byte would take for that of seed
        System.out.println(seed + " " + far);
        i += 100;
        System.out.println(i + " " + l + " " + f + " " + d + " " + s);
    }
    public static void main(String[] args) {
        longAt0(-L, 5); longAt1(1, -L, 5); longAt2(1, 1, -L, 5); longAt3(1, 1, 1, -L, 5); longAt4(1, 1, 1, 1, -L, 5);
        doubleAt0(-D, 5); doubleAt1(1, -D, 5); doubleAt2(1, 1, -D, 5);
        doubleAt3(1, 1, 1, -D, 5); doubleAt4(1, 1, 1, 1, -D, 5);
        high(3);
    }
}
