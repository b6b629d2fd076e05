// Listing folders.
#pragma once

#include "util/string_list.h"

// The names in a folder, in the file system's order, without "." and "..". On false, errno is set.
bool folder_list(Arena *arena, const char *path, StringList *names);
// Adds the paths, relative to `root` and sorted, of the files below it that end in `suffix`. Links to folders
// are not followed. Gives up after looking at `limit` names. Returns an error that names a folder which could
// not be read, or NULL.
const char *folder_find_files(Arena *arena, const char *root, const char *suffix, size_t limit,
                              StringList *paths);
bool is_folder(const char *path);
// Puts one slash between the two, or none if `folder` is empty.
char *path_join(Arena *arena, const char *folder, const char *name);
