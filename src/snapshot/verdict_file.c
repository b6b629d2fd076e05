// Reads a file of verdicts whole, indexes it in memory, and replaces it whole at the end of a run.
#include "snapshot/verdict_file.h"

#include "archive/contents.h"
#include "heap/lock.h"
#include "snapshot/cache.h"
#include "snapshot/key.h"
#include "util/arena.h"
#include "util/table.h"

#include <pthread.h>
#include <sys/random.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LARGEST_FILE = 4 << 20,
    // Some programs make a few new classes in every run, and should not write the file each time.
    FEWEST_ADDITIONS_SAVED = 16,
};

// The records follow, each at a multiple of 8.
typedef struct {
    uint64_t checksum; // of all that follows. Its seed stands for this build of minijvm, whose rules applied.
    uint64_t seed;
} Header;

static uint32_t chosen_program;
static pthread_once_t reading = PTHREAD_ONCE_INIT;
static uint64_t build, seed;

static Lock lock; // guards the rest
static Arena arena = {.scratch = true};
static Table records; // by a part of the digest
static size_t total_size, additions;

static size_t size_of(size_t proof_length)
{
    return align_up(sizeof(Verdict) + proof_length, 8);
}

static uint64_t checksum_of(const char *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes + offsetof(Header, seed), size - offsetof(Header, seed), build);
}

static void adopt(int file, size_t size)
{
    if (size < sizeof(Header) || size > sizeof(Header) + LARGEST_FILE)
        return;
    char *bytes = arena_allocate(&arena, size);
    const Header *header = (const Header *)bytes;
    if (!contents_read_at(file, bytes, size, 0) || header->checksum != checksum_of(bytes, size))
        return;
    seed = header->seed;
    total_size = size - sizeof *header;
    for (size_t at = sizeof *header; at < size;) {
        Verdict *verdict = (Verdict *)(bytes + at);
        verdict->is_used = false;
        table_put(&records, &arena, digest_key(verdict->digest), verdict);
        at += size_of(verdict->proof_length);
    }
}

static void read_file(void)
{
    CacheEntry entry;
    struct stat status;
    build = key_of_build();
    if (build == 0 || getrandom(&seed, sizeof seed, GRND_NONBLOCK) != sizeof seed ||
        !cache_open(&entry, CACHE_VERDICTS, chosen_program)) {
        total_size = SIZE_MAX; // so nothing is added
        return;
    }
    int file = cache_read(&entry, &status);
    if (file >= 0) {
        adopt(file, (size_t)status.st_size);
        close(file);
    }
    cache_close(&entry);
}

void verdict_file_choose(uint32_t program)
{
    chosen_program = program;
}

uint64_t verdict_file_seed(void)
{
    pthread_once(&reading, read_file);
    return seed;
}

const Verdict *verdict_find(Digest digest)
{
    Verdict *verdict = table_get(&records, digest_key(digest));
    if (verdict == NULL || !digest_equals(verdict->digest, digest))
        return NULL;
    __atomic_store_n(&verdict->is_used, true, __ATOMIC_RELAXED);
    return verdict;
}

// A run that makes classes without end stops adding, at twice what a file holds.
void verdict_add(Digest digest, const Buffer *proof)
{
    lock_acquire(&lock);
    if (total_size < (size_t)2 * LARGEST_FILE) {
        Verdict *verdict = arena_allocate(&arena, size_of(proof->length));
        *verdict = (Verdict){digest, (uint32_t)proof->length, true};
        memcpy(verdict->proof, buffer_text(proof), proof->length);
        table_put(&records, &arena, digest_key(digest), verdict);
        total_size += size_of(proof->length);
        additions++;
    }
    lock_release(&lock);
}

// Where not all fit, those that this run did not use are left out.
static void append_records(Buffer *out)
{
    const void *key;
    void *value;
    for (size_t position = 0; table_next(&records, &position, &key, &value);) {
        const Verdict *verdict = value;
        size_t size = size_of(verdict->proof_length);
        if ((verdict->is_used || total_size <= LARGEST_FILE) && out->length + size <= LARGEST_FILE)
            buffer_append(out, verdict, size);
    }
}

void verdict_file_save(void)
{
    CacheEntry entry;
    if (__atomic_load_n(&additions, __ATOMIC_RELAXED) < FEWEST_ADDITIONS_SAVED ||
        !cache_open(&entry, CACHE_VERDICTS, chosen_program))
        return;
    if (cache_begin_draft(&entry)) {
        Buffer out = {0};
        buffer_append(&out, &(Header){.seed = seed}, sizeof(Header));
        lock_acquire(&lock);
        append_records(&out);
        lock_release(&lock);
        ((Header *)out.bytes)->checksum = checksum_of(out.bytes, out.length);
        if (cache_write_draft(&entry, out.bytes, out.length, 0))
            cache_publish_draft(&entry);
        buffer_free(&out);
    }
    cache_close(&entry);
}
