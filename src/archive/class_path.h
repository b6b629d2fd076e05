// A class path: folders and jars, opened as the search reaches them, with the jars that their manifests name
// in Class-Path. It is malloc memory. Any thread may use it.
#pragma once

#include "archive/jar.h"

typedef struct ClassPath ClassPath;

typedef struct ClassPathEntry {
    struct ClassPathEntry *next;
    const char *path;  // as java makes its URL: canonical, unless a manifest named it. No slash at the end.
    const char *given; // as the user wrote it
    Jar *jar;          // NULL for a folder, and for what could not be opened
    const char *error; // why a file that exists could not be opened. Like java, the search passes it over.
    bool is_folder;    // false for one that has come before
    bool from_manifest;
    bool is_unusual; // only the JDK's own code can tell what java makes of it
    bool opened;
} ClassPathEntry;

// `text` has colons between its elements, and an empty element is the current folder. `release` is the JDK's,
// such as 17, for multi-release jars. Makes no system call.
ClassPath *class_path_new(const char *text, int release);
// The same, for a search that stands in for the JDK's. It ends with an error at the first entry that is
// unusual, and the JDK must then decide.
ClassPath *class_path_new_exact(const char *text, int release);
void class_path_free(ClassPath *class_path);
// How many elements its text had.
int class_path_given_count(const ClassPath *class_path);

// Reads the first file of this name, which the caller trusts. `found_in` may be NULL.
Contents class_path_read(ClassPath *class_path, Arena *arena, const char *file_name,
                         const ClassPathEntry **found_in);
// The same for a class ("p/Main", in modified UTF-8).
Contents class_path_read_class(ClassPath *class_path, Arena *arena, const char *name,
                               const ClassPathEntry **found_in);
// Iterates, opening each entry in turn: start with NULL.
const ClassPathEntry *class_path_next(ClassPath *class_path, const ClassPathEntry *entry);

// Replaces each element `folder/*` with the jars in that folder.
const char *class_path_expand_wildcards(Arena *arena, const char *text);

// Replaces each %XX with its byte, in place.
void url_decode(char *url);
