interface Shape {
    int area();
}

class Square implements Shape {
    public int area() {
        return 4;
    }
}

class Cube extends Square {
    @Override
    public int area() {
        return 6 * super.area();
    }
}

public class Dispatch {
    static int twice(int n) {
        return 2 * n;
    }

    public static void main(String[] args) {
        Square square = new Cube();
        Shape shape = square;
        System.out.println(twice(square.area()) + shape.area());
    }
}
