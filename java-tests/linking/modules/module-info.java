module whole {
    exports library.open;
}
