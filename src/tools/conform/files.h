// Files and folders. A failure to write or to list ends the run, with the cause.
#pragma once

#include "tools/conform/lasting_strings.h"

const char *path_join(const char *folder, const char *name);
const char *path_parent(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
// The program that a shell would run for this word, or NULL.
const char *path_find_program(const char *name);

// Appends the file to `contents`; false if there is no such file.
bool file_append_to(Buffer *contents, const char *path);
// 0 if the text does not start with one.
size_t byte_order_mark_length(const char *text);
// Without a byte order mark; NULL if there is no such file.
const char *file_text(const char *path);
void file_store(const char *path, const char *bytes, size_t length);

// With its parents.
void folder_create(const char *path);
// The names in it, sorted, apart from hidden ones and links back to a folder on the way to it.
Words folder_list(const char *folder);
// All files at any depth, relative to the folder.
Words folder_files(const char *folder);
// Copies one of those files to the same place under another folder.
void folder_copy_file(const char *from, const char *name, const char *to);
void folder_remove(const char *path);
