package lib;

public class Second {}
