package library.open;

public class Door {
    public static Object knock() { return "answered"; }
}
