package lib;

public class Third {}
