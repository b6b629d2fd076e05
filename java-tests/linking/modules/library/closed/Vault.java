package library.closed;

public class Vault {
    public static Object knock() { return "opened"; }
}
