// Decompositions of matrices by JAMA.
// jars: jama.jar
import Jama.Matrix;
import java.util.Random;

public class LibraryMatrices {
    public static void main(String[] args) {
        Matrix matrix = new Matrix(new Random(1).doubles(80 * 80).toArray(), 80);
        Matrix symmetric = matrix.times(matrix.transpose());
        System.out.printf("%.3f %.3f %.3f %.3f %.3f %.3f%n", matrix.svd().norm2(), matrix.eig().getD().trace(), symmetric.eig().getD().trace(),
                matrix.inverse().normF(), matrix.qr().getQ().norm1(), symmetric.chol().getL().normInf());
    }
}
