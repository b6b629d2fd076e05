package lib;

public class First {}
