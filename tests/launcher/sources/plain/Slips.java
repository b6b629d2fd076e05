class NoMain { }

class NotStatic {
    public void main(String[] args) { System.out.println("instance"); }
}

class NoParameters {
    public static void main() { System.out.println("no parameters"); }
}

class WrongResult {
    public static int main(String[] args) { return 0; }
}

class WrongCase {
    public static void Main(String[] args) { }
}

class Heir extends Show { }

class BadStart {
    static int number = Integer.parseInt("x");

    public static void main(String[] args) { }
}

interface InInterface {
    static void main(String[] args) { System.out.println("interface"); }
}
