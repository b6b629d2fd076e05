module demo {
    requires words;
}
