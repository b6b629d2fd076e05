// The folder of snapshots, verdicts and reading lists: finding it, trusting its files, and replacing them
// atomically.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

typedef enum { CACHE_SNAPSHOT, CACHE_VERDICTS, CACHE_READING_LIST } CacheKind;

// One file's place, whether or not the file exists.
typedef struct {
    CacheKind kind;
    int folder;
    int draft; // -1 until cache_begin_draft
    char name[32];
} CacheEntry;

// Makes the folder if need be. False if there is none that only this user can write. Else call cache_close.
bool cache_open(CacheEntry *entry, CacheKind kind, uint32_t id);
void cache_close(CacheEntry *entry);

// The file, open for reading; or -1, also if someone else could have written it.
int cache_read(const CacheEntry *entry, struct stat *status);

// Opens an empty `draft`. False if another process is writing one, or there may be no room for it.
bool cache_begin_draft(CacheEntry *entry);
bool cache_write_draft(const CacheEntry *entry, const void *bytes, size_t size, size_t offset);
// Puts the draft in the file's place, and removes the oldest files of its kind.
void cache_publish_draft(CacheEntry *entry);
