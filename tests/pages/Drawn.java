// Programs whose pictures the tests of the pages look at.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

class Forest {
    int key;
    Forest left, right;

    Forest(int key) {
        this.key = key;
    }

    static Forest insert(Forest node, int key) {
        if (node == null)
            return new Forest(key);
        if (key < node.key)
            node.left = insert(node.left, key);
        else
            node.right = insert(node.right, key);
        return node;
    }

    static Forest rotateRight(Forest top) {
        Forest left = top.left;
        top.left = left.right;
        left.right = top;
        return left;
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[0]);
        Forest root = null;
        for (int i = 0; i < count; i++)
            root = insert(root, (100 + 77 * i) % 211);
        root = rotateRight(root);
        System.out.println(root.key);
    }
}

class Train {
    static class Car {
        int number;
        Car next;
    }

    Car head, tail;

    public static void main(String[] args) {
        Train train = new Train();
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Car car = new Car();
            car.number = i;
            if (train.tail == null)
                train.head = car;
            else
                train.tail.next = car;
            train.tail = car;
        }
        Car previous = null;
        for (Car car = train.head, next; car != null; car = next) {
            next = car.next;
            car.next = previous;
            previous = car;
        }
        train.tail = train.head;
        train.head = previous;
        System.out.println(previous.number);
    }
}

class Shelves {
    public static void main(String[] args) {
        int[] big = new int[1000];
        big[777] = 5;
        List<Integer> list = new ArrayList<>(List.of(4, 5, 6));
        Map<String, Integer> map = new HashMap<>();
        map.put("one", 1);
        list.remove(0);
        int read = big[3];
        System.out.println(read);
    }
}

class Fall {
    static int descend(int depth, int[] empty) {
        return depth == 0 ? empty[0] : descend(depth - 1, empty);
    }

    public static void main(String[] args) {
        char last = Character.MAX_VALUE;
        try {
            descend(6, new int[0]);
            System.out.println("never");
        } catch (IllegalStateException | IndexOutOfBoundsException e) {
            System.out.println(last == 0);
        }
    }
}
