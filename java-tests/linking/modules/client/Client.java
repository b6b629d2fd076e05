package client;

public class Client {
    public static Object exported() { return library.open.Door.knock(); }
    public static Object concealed() { return library.closed.Vault.knock(); }
    public static Object concealedArray() { return new library.closed.Vault[2].length; }
}
