// Allocates and walks arrays of two and three dimensions.
public class NestedArrays {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        long sum = 0;
        for (int round = 0; round < 6 * scale; round++) {
            int[][][] cube = new int[40][40][40];
            for (int x = 1; x < 40; x++)
                for (int y = 1; y < 40; y++)
                    for (int z = 1; z < 40; z++) cube[x][y][z] = (cube[x - 1][y][z] + cube[x][y - 1][z] + cube[x][y][z - 1] + round) % 1009;
            double[][] a = new double[80][80], product = new double[80][80];
            for (int i = 0; i < 80; i++) for (int j = 0; j < 80; j++) a[i][j] = cube[39][i / 2][j / 2];
            for (int i = 0; i < 80; i++) for (int j = 0; j < 80; j++) for (int k = 0; k < 80; k++) product[i][j] += a[i][k] * a[k][j];
            sum += (long) product[79][79];
            for (int i = 0; i < 20000; i++) sum += new byte[3][i % 5][2].length;
        }
        System.out.println(sum);
    }
}
