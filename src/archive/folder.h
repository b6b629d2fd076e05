// Listing and making folders.
#pragma once

#include "util/string_list.h"

#include <sys/types.h>

// The names in a folder, in the file system's order, without "." and "..". On false, errno is set.
bool folder_list(Arena *arena, const char *path, StringList *names);
// Adds the paths, relative to `root` and sorted, of the files below it that end in `suffix`. Links to folders
// are not followed. Gives up after looking at `limit` names. Returns an error that names a folder which could
// not be read, or NULL.
const char *folder_find_files(Arena *arena, const char *root, const char *suffix, size_t limit,
                              StringList *paths);
// Makes the folder, and those above it that are missing. On false, errno is set.
bool folder_make(Arena *arena, const char *path, mode_t mode);
// Where the XDG specification keeps one kind of the user's files: in the folder that `variable` names, or
// else in `usual` under HOME. NULL if there is no such place that is this user's. It may not exist yet.
const char *user_folder(Arena *arena, const char *variable, const char *usual);
bool is_folder(const char *path);
// Puts one slash between the two, or none if `folder` is empty.
char *path_join(Arena *arena, const char *folder, const char *name);
