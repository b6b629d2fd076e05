// Matrices as nested and as flat arrays: products, elimination, relaxation, transforms, sparse rows.
public class LinearAlgebra {
    static double[][] matrix(int n) {
        double[][] m = new double[n][n];
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) m[i][j] = (i * 7 + j * 13) % 19 - 9 + (i == j ? 10 * n : 0);
        return m;
    }

    static double product(int n) {
        double[][] a = matrix(n), b = matrix(n), c = new double[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) sum += a[i][k] * b[k][j];
                c[i][j] = sum;
            }
        return c[n / 2][n / 3];
    }

    static int integerPower(int n) {
        int[] a = new int[n * n];
        for (int i = 0; i < a.length; i++) a[i] = i % 7;
        for (int round = 0; round < 20; round++) {
            int[] c = new int[n * n];
            for (int i = 0; i < n; i++) for (int k = 0; k < n; k++) for (int j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * a[k * n + j];
            c[round]++;
            a = c;
        }
        return a[5];
    }

    static double eliminate(int n) {
        double[][] m = matrix(n);
        for (int column = 0; column < n; column++) {
            double[] pivot = m[column];
            for (int r = column + 1; r < n; r++) {
                double[] row = m[r];
                double factor = row[column] / pivot[column];
                for (int c = column; c < row.length; c++) row[c] -= factor * pivot[c];
            }
        }
        return m[n - 1][n - 1];
    }

    static double relax(int n) {
        double[][] g = matrix(n);
        for (int pass = 0; pass < 150; pass++)
            for (int i = 1; i < n - 1; i++) {
                double[] above = g[i - 1], here = g[i], below = g[i + 1];
                for (int j = 1; j < n - 1; j++) here[j] = 0.3 * (above[j] + below[j] + here[j - 1] + here[j + 1]) - 0.2 * here[j];
            }
        return g[n / 2][n / 2];
    }

    static double fourier(int n) {
        double[] re = new double[n], im = new double[n];
        for (int i = 0; i < n; i++) re[Integer.reverse(i) >>> Integer.numberOfLeadingZeros(n) + 1] = i % 17;
        for (int pass = 0; pass < 3; pass++)
            for (int half = 1; half < n; half <<= 1)
                for (int k = 0; k < half; k++) {
                    double wr = StrictMath.cos(Math.PI * k / half), wi = -Math.sqrt(1 - wr * wr);
                    for (int a = k; a < n; a += 2 * half) {
                        int b = a + half;
                        double tr = wr * re[b] - wi * im[b], ti = wr * im[b] + wi * re[b];
                        re[b] = re[a] - tr; im[b] = im[a] - ti;
                        re[a] += tr; im[a] += ti;
                    }
                }
        return re[3];
    }

    static double sparse(int n) {
        int[] starts = new int[n + 1], columns = new int[n * 8];
        double[] values = new double[n * 8], x = new double[n], y = new double[n];
        for (int i = 0; i < columns.length; i++) { columns[i] = i * 37 % n; values[i] = i % 5; starts[i / 8 + 1] = i + 1; x[i / 8] = i; }
        for (int pass = 0; pass < 150; pass++)
            for (int r = 0; r < n; r++) for (int i = starts[r]; i < starts[r + 1]; i++) y[r] += x[columns[i]] * values[i];
        return y[7];
    }

    public static void main(String[] args) {
        System.out.println(product(140));
        System.out.println(integerPower(50));
        System.out.println(eliminate(220));
        System.out.println(relax(100));
        System.out.println(fourier(1 << 15));
        System.out.println(sparse(2000));
    }
}
