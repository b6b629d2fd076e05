// Files and folders. A failure to write or to list ends the run, with the cause.
#pragma once

#include "classfile/class_file.h"
#include "tools/conform/lasting_strings.h"

const char *path_join(const char *folder, const char *name);
const char *path_parent(const char *path);
// Links stay as they are.
const char *path_absolute(const char *path);
// With no link, "." or ".." in it, as far as it exists.
const char *path_real(const char *path);
bool path_exists(const char *path);
// Whether the path is the folder, or below it. Both are spelled in the same way.
bool path_lies_within(const char *path, const char *folder);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
// The program that a shell would run for this word, or NULL.
const char *path_find_program(const char *name);

// Appends the file to `contents`; false if there is no such file.
bool file_append_to(Buffer *contents, const char *path);
// Appends text, which a zero follows, without its byte order mark and with LF for CRLF.
void text_append_plain(Buffer *out, const char *text, size_t length);
// Without a byte order mark; NULL if there is no such file.
const char *file_text(const char *path);
void file_store(const char *path, const char *bytes, size_t length);
// These two make the folders on the way, and the file executable, since an archive may not say which are.
// They are for names that others chose, so only a full disk ends the run: other failures give false, with
// errno set.
bool file_place(const char *path, const void *bytes, size_t length);
bool file_copy(const char *from, const char *to);
// As much of it as can be parsed.
const ClassFile *class_file_read(Arena *arena, const char *path);

// With its parents.
void folder_create(const char *path);
// A new folder inside this one.
const char *folder_create_unique(const char *parent);
// The names in it, sorted, apart from hidden ones and links back to a folder on the way to it.
Words folder_list(const char *folder);
// All files at any depth, relative to the folder.
Words folder_files(const char *folder);
// The same for a folder that is not trusted: it follows no link, and passes over what cannot be read.
Words folder_plain_files(const char *folder);
void folder_remove(const char *path);
