// Exits. As a service, it says when a logger is asked for.
package app;

public class Exit extends System.LoggerFinder {
    @Override
    public System.Logger getLogger(String name, Module module) {
        throw new IllegalStateException("asked for " + name);
    }

    public static void main(String[] args) {
        System.exit(3);
    }
}
