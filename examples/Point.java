public class Point {
    int x;
    int y;

    Point(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public static void main(String[] args) {
        Point p = new Point(3, 4);
        Point q = p;
        q.x = 5;
        System.out.println(p.x);
    }
}
