module tour {
    requires transitive java.logging;
    requires static java.sql;
    exports tour.api;
    opens tour.inside to java.logging, java.sql;
    uses tour.api.Service;
    provides tour.api.Service with tour.inside.Provider;
}
