// The folder of snapshots: finding it, trusting its files, and replacing them atomically.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

// One snapshot's place, whether or not the file exists.
typedef struct {
    int folder;
    int draft; // -1 until cache_begin_draft
    char name[32];
} CacheEntry;

// Makes the folder if need be. False if there is none that only this user can write. Else call cache_close.
bool cache_open(CacheEntry *entry, uint32_t id);
void cache_close(CacheEntry *entry);

// The file, open for reading; or -1, also if someone else could have written it.
int cache_read(const CacheEntry *entry, struct stat *status);

// Opens an empty `draft`. False if another process is writing one, or the disk is nearly full.
bool cache_begin_draft(CacheEntry *entry);
// Puts the draft in the file's place, and removes the oldest files.
void cache_publish_draft(CacheEntry *entry);
