package tour.api;

public interface Service { }
