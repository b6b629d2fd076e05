// Its main method names a type that the test leaves out.
package app;

public class Incomplete {
    static class Missing extends Exception {}

    public static void main(String[] args) throws Missing {
        System.out.println("ran");
    }
}
