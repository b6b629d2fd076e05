// The file in which one program's verdicts last from run to run: a set of records, each found by the digest
// of a class file. Any thread may call these. Whatever goes wrong with the file, it just has no records.
#pragma once

#include "util/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} Digest;

static inline bool digest_equals(Digest first, Digest second)
{
    return first.low == second.low && first.high == second.high;
}

// For a Table. Two digests may share a key.
static inline const void *digest_key(Digest digest)
{
    return (const void *)(uintptr_t)(digest.low | 1);
}

// That a record exists says that the class file is well formed.
typedef struct {
    Digest digest;
    uint32_t proof_length; // 0 unless the class has passed the verifier too
    bool is_used;          // by this run
    char proof[];
} Verdict;

// Takes a key_of_program, and reads nothing yet.
void verdict_file_choose(uint32_t program);
// The file's own random seed for hashes, so that nobody can prepare two classes with one digest.
// The first call reads the file.
uint64_t verdict_file_seed(void);
// NULL if there is none. A record lasts until the process ends.
const Verdict *verdict_find(Digest digest);
// Takes the place of an earlier record with that digest.
void verdict_add(Digest digest, const Buffer *proof);
// Writes the file, if this run has added enough to make that worth while.
void verdict_file_save(void);
