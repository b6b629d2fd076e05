// The cache: a folder for each result, named by a digest of all that the result depends on. Entries appear
// whole or not at all, so any number of runners may share it.
#pragma once

#include "tools/conform/lasting_strings.h"

// A zeroed Key is the digest of nothing.
typedef struct __attribute__((packed, aligned(8))) { // an arena aligns no further
    unsigned __int128 digest;
} Key;

void key_add_bytes(Key *key, const char *bytes, size_t length);
void key_add_text(Key *key, const char *text);
void key_add_words(Key *key, Words words);
// The contents of a file.
void key_add_file(Key *key, const char *path);
// The real name, size and age of a file: enough to notice that a tool was replaced.
void key_add_tool(Key *key, const char *path);

// Makes the folder, and drops what has been unused for a month.
void cache_open(void);
// Sets `entry` to the place for this key, and tells whether it is filled.
bool cache_find(Key key, const char **entry);
// A new folder to fill, then to commit or to remove.
const char *cache_draft(void);
void cache_commit(const char *draft, const char *entry);
// The path of a file with this name and these contents, alone in its folder.
const char *cache_file(const char *name, const char *bytes, size_t length);
// Makes this thread keep its entries in `folder`, until it passes NULL: for results that will not be wanted
// again.
void cache_set_aside(const char *folder);
