public class Race extends Thread {
    static int count;

    @Override
    public void run() {
        for (int i = 0; i < 3; i++)
            count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Race first = new Race();
        Race second = new Race();
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(count);
    }
}
