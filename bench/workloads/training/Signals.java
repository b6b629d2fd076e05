// Floats, shorts and packed pixels: filters, histograms, statistics, clusters and long numbers.
public class Signals {
    static float blur(int size) {
        float[] image = new float[size * size], out = new float[size * size], kernel = {1, 2, 1, 2, 4, 2, 1, 2, 1};
        for (int i = 0; i < image.length; i++) image[i] = i * i % 255 / 255f;
        for (int pass = 0; pass < 3; pass++)
            for (int y = 1; y < size - 1; y++)
                for (int x = 1; x < size - 1; x++) {
                    float sum = 0;
                    for (int ky = 0; ky < 3; ky++) for (int kx = 0; kx < 3; kx++) sum += image[(y + ky - 1) * size + x + kx - 1] * kernel[ky * 3 + kx];
                    out[y * size + x] += sum / 16f;
                }
        return out[size * 9 + 9];
    }

    static int clamp(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }
    static int greyscale(int count) {
        int[] pixels = new int[count], histogram = new int[256];
        for (int i = 0; i < count; i++) pixels[i] = i * 0x10dcd;
        for (int i = 0; i < pixels.length; i++) {
            int r = pixels[i] >> 16 & 0xff, g = pixels[i] >> 8 & 0xff, b = pixels[i] & 0xff;
            int grey = clamp((int) (0.299 * r + 0.587 * g + 0.114 * b) + 10);
            histogram[grey]++;
            pixels[i] = 0xff000000 | grey << 16 | grey << 8 | grey;
        }
        return histogram[100];
    }

    static int audio(int count) {
        short[] samples = new short[count], taps = new short[32];
        for (int i = 0; i < count; i++) samples[i] = taps[i & 31] = (short) (i * 977 % 4001 - 2000);
        int peak = 0;
        for (int i = taps.length; i < count; i++) {
            long sum = 0;
            for (int t = 0; t < taps.length; t++) sum += samples[i - t] * taps[t];
            peak = Math.max(peak, Math.abs((int) (sum >> 15)));
        }
        return peak;
    }

    static double statistics(int count) {
        double[] values = new double[count];
        double sum = 0, low = Double.MAX_VALUE, high = 0, spread = 0;
        for (int i = 0; i < count; i++) values[i] = (double) (i * 31 % 1009) / 7;
        for (double value : values) { sum += value; if (value < low) low = value; high = Math.max(high, value); }
        double mean = sum / values.length;
        for (int i = 0; i < count; i++) spread += (values[i] - mean) * (values[i] - mean);
        return Math.sqrt(spread / count) + high - low;
    }

    static float clusters(int count) {
        float[][] points = new float[count][4], centres = new float[8][];
        for (int i = 0; i < count * 4; i++) points[i / 4][i % 4] = i * i % 103;
        for (int c = 0; c < 8; c++) centres[c] = points[c].clone();
        for (int pass = 0; pass < 12; pass++)
            for (float[] point : points) {
                float[] nearest = null;
                float least = Float.MAX_VALUE;
                for (float[] centre : centres) {
                    float distance = 0;
                    for (int d = 0; d < point.length; d++) { float gap = point[d] - centre[d]; distance += gap * gap; }
                    if (distance < least) { least = distance; nearest = centre; }
                }
                for (int d = 0; d < 4; d++) nearest[d] += 0.01f * (point[d] - nearest[d]);
            }
        return centres[2][1];
    }

    static int factorial(int n) {
        int[] limbs = new int[n];
        int length = limbs[0] = 1;
        for (int factor = 2; factor <= n; factor++) {
            long carry = 0;
            for (int i = 0; i < length || carry > 0; i++) {
                carry += (long) limbs[i] * factor;
                limbs[i] = (int) (carry % 10000);
                carry /= 10000;
                if (i == length) length++;
            }
        }
        return length;
    }

    public static void main(String[] args) {
        System.out.println(blur(256));
        System.out.println(greyscale(500000));
        System.out.println(audio(60000));
        System.out.println(statistics(400000));
        System.out.println(clusters(4000));
        System.out.println(factorial(2200));
    }
}
