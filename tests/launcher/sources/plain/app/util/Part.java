package app.util;

public class Part { }
