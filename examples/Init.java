class Base {
    static int created = 1;
}

class Config extends Base {
    static final int VERSION = 3;
    static int limit = created * 100;
}

public class Init {
    public static void main(String[] args) {
        int version = Config.VERSION;
        int first = Config.limit;
        int second = Config.limit;
        System.out.println(version + first + second);
    }
}
