// Floating point in objects and in locals: orbits, fractals, norms, integrals, particles.
import java.util.*;

public class Physics {
    static final class Body { double x, y, z, vx, vy, vz, mass; }
    static double orbits(int steps) {
        Body[] bodies = new Body[5];
        for (int i = 0; i < bodies.length; i++) {
            Body b = bodies[i] = new Body();
            b.x = i * 3; b.z = i * 0.1; b.vy = i == 0 ? 0 : 3 / Math.sqrt(i); b.mass = i == 0 ? 30 : 0.01;
        }
        for (double dt = 0.01; steps > 0; steps--) {
            for (int i = 0; i < bodies.length; ++i) {
                Body a = bodies[i];
                for (int j = i + 1; j < bodies.length; ++j) {
                    Body b = bodies[j];
                    double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                    double squared = dx * dx + dy * dy + dz * dz, pull = dt / (squared * Math.sqrt(squared));
                    a.vx -= dx * b.mass * pull; a.vy -= dy * b.mass * pull; a.vz -= dz * b.mass * pull;
                    b.vx += dx * a.mass * pull; b.vy += dy * a.mass * pull; b.vz += dz * a.mass * pull;
                }
            }
            for (Body b : bodies) { b.x += dt * b.vx; b.y += dt * b.vy; b.z += dt * b.vz; }
        }
        return bodies[1].x;
    }

    static int mandelbrot(int size) {
        int total = 0;
        for (int row = 0; row < size; row++)
            for (int column = 0; column < size; column++) {
                double cr = 2.0 * column / size - 1.5, ci = 2.0 * row / size - 1.0, zr = 0, zi = 0;
                int n = 0;
                while (n < 100 && zr * zr + zi * zi <= 4.0) {
                    double next = zr * zr - zi * zi + cr;
                    zi = 2.0 * zr * zi + ci;
                    zr = next;
                    n++;
                }
                total += n;
            }
        return total;
    }

    static double entry(int i, int j) { return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1); }
    static double spectralNorm(int n) {
        double[] u = new double[n];
        Arrays.fill(u, 1);
        for (int pass = 0; pass < 40; pass++) {
            double[] v = new double[n];
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) v[i] += (pass % 2 == 0 ? entry(i, j) : entry(j, i)) * u[j];
            u = v;
        }
        return u[0];
    }

    static double curve(double x) { return ((0.5 * x - 1.25) * x + 2) * x + 4 / (1 + x * x); }
    static double integrate(int n) {
        double h = 1.0 / n, sum = 0;
        for (int i = 0; i < n; i++) sum += curve(i * h) + 4 * curve((i + 0.5) * h) + curve((i + 1) * h);
        return sum * h / 6;
    }

    static double monteCarlo(int n) {
        Random random = new Random(1);
        int inside = 0;
        for (int i = 0; i < n; i++) {
            double x = random.nextDouble(), y = random.nextDouble();
            if (x * x + y * y < 1) inside++;
        }
        return 4.0 * inside / n;
    }

    record Vector(double x, double y) {
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }
        Vector times(double factor) { return new Vector(x * factor, y * factor); }
        double length() { return Math.sqrt(x * x + y * y); }
    }

    static double particles(int count) {
        double travelled = 0;
        for (int p = 0; p < count; p++) {
            Vector place = new Vector(0, p), speed = new Vector(1, 0);
            for (int t = 0; t < 1000; t++) {
                speed = speed.plus(new Vector(0, -0.1)).times(0.999);
                place = place.plus(speed);
                if (place.y() < 0) speed = new Vector(speed.x(), Math.abs(speed.y()));
                travelled += speed.length();
            }
        }
        return travelled;
    }

    public static void main(String[] args) {
        System.out.println(orbits(40000));
        System.out.println(mandelbrot(220));
        System.out.println(spectralNorm(220));
        System.out.println(integrate(600000));
        System.out.println(monteCarlo(600000));
        System.out.println(particles(600));
    }
}
