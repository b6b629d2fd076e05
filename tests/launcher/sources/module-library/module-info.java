module words {
    exports words;
}
