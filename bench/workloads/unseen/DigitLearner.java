// Matrices of doubles: trains a small neural network by gradient descent, then clusters the same points.
import java.util.*;

public class DigitLearner {
    static class Layer {
        final double[][] weights;
        double[] input, output;

        Layer(int inputs, int outputs, Random random) {
            weights = new double[outputs][inputs];
            for (double[] row : weights) Arrays.setAll(row, i -> (random.nextDouble() - 0.5) * 0.4);
        }

        double[] forward(double[] values) {
            input = values;
            output = new double[weights.length];
            for (int i = 0; i < output.length; i++) {
                double sum = 0;
                for (int j = 0; j < input.length; j++) sum += weights[i][j] * input[j];
                output[i] = sum / (1 + Math.abs(sum));
            }
            return output;
        }

        double[] backward(double[] error, double rate) {
            double[] inputError = new double[input.length];
            for (int i = 0; i < output.length; i++) {
                double slope = 1 - Math.abs(output[i]), delta = error[i] * slope * slope;
                for (int j = 0; j < input.length; j++) {
                    inputError[j] += delta * weights[i][j];
                    weights[i][j] -= rate * delta * input[j];
                }
            }
            return inputError;
        }
    }

    record Sample(double[] pixels, int digit) {}

    static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
        return Math.sqrt(sum);
    }

    static int[] cluster(List<Sample> samples, int rounds) {
        double[][] centres = new double[10][];
        for (int i = 0; i < 10; i++) centres[i] = samples.get(i).pixels();
        int[] sizes = new int[10];
        while (rounds-- > 0) {
            double[][] sums = new double[10][35];
            Arrays.fill(sizes, 0);
            for (Sample sample : samples) {
                int nearest = 0;
                for (int i = 1; i < 10; i++)
                    if (distance(sample.pixels(), centres[i]) < distance(sample.pixels(), centres[nearest])) nearest = i;
                sizes[nearest]++;
                for (int j = 0; j < 35; j++) sums[nearest][j] += sample.pixels()[j];
            }
            for (int i = 0; i < 10; i++) for (int j = 0; j < 35; j++) sums[i][j] /= Math.max(1, sizes[i]);
            centres = sums;
        }
        return sizes;
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Random random = new Random(11);
        long[] shapes = random.longs(10).toArray();
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            double[] pixels = new double[35];
            for (int j = 0; j < 35; j++) pixels[j] = (shapes[i % 10] >> j & 1) + (random.nextDouble() - 0.5) * 2;
            samples.add(new Sample(pixels, i % 10));
        }
        Layer hidden = new Layer(35, 24, random), last = new Layer(24, 10, random);
        int right = 0;
        for (int epoch = 0; epoch < 12 * scale; epoch++) {
            Collections.shuffle(samples, random);
            right = 0;
            for (Sample sample : samples) {
                double[] error = last.forward(hidden.forward(sample.pixels())).clone();
                int guess = 0;
                for (int i = 1; i < 10; i++) if (error[i] > error[guess]) guess = i;
                if (guess == sample.digit()) right++;
                error[sample.digit()] -= 0.8;
                hidden.backward(last.backward(error, 0.03), 0.03);
            }
        }
        System.out.println(right + " of 600 right; clusters " + Arrays.toString(cluster(samples, 10 * scale)));
    }
}
