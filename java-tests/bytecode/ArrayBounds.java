// Checks that the load and the store of each type of array refuse the index before the first, and that after the last.
public class ArrayBounds {
    static final Object[] ARRAYS = {new int[3], new long[3], new float[3], new double[3], new Object[3], new byte[3], new char[3], new short[3]};
    static Object load(int type, int i) {
        Object a = ARRAYS[type];
        switch (type) {
            case 0: return ((int[]) a)[i];
            case 1: return ((long[]) a)[i];
            case 2: return ((float[]) a)[i];
            case 3: return ((double[]) a)[i];
            case 4: return ((Object[]) a)[i];
            case 5: return (int) ((byte[]) a)[i];
            case 6: return (int) ((char[]) a)[i];
            default: return (int) ((short[]) a)[i];
        }
    }
    static void store(int type, int i, long value) {
        Object a = ARRAYS[type];
        switch (type) {
            case 0: ((int[]) a)[i] = (int) value; break;
            case 1: ((long[]) a)[i] = value; break;
            case 2: ((float[]) a)[i] = value; break;
            case 3: ((double[]) a)[i] = value; break;
            case 4: ((Object[]) a)[i] = value; break;
            case 5: ((byte[]) a)[i] = (byte) value; break;
            case 6: ((char[]) a)[i] = (char) value; break;
            default: ((short[]) a)[i] = (short) value;
        }
    }
    public static void main(String[] args) {
        for (int type = 0; type < ARRAYS.length; type++) {
            for (int i = -1; i <= 3; i++) {
                try { store(type, i, 0x123456789abcdef1L + i); } catch (ArrayIndexOutOfBoundsException e) { System.out.print("no store, "); }
                try { System.out.println(load(type, i)); } catch (ArrayIndexOutOfBoundsException e) { System.out.println("no load"); }
            }
        }
        int negative = -ARRAYS.length;
        try { System.out.println(new Object[negative].length); } catch (NegativeArraySizeException e) { System.out.println("no array"); }
        System.out.println(new byte[70000].length);
    }
}
