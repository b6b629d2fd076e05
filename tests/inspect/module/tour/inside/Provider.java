package tour.inside;

public class Provider implements tour.api.Service { }
