// The format checks depend on a file's bytes alone. The verifier also reads the class's superclasses, and
// asks for other classes, of which it heeds only the names, flags and loaders of them and their superclasses.
// A proof lists those questions, with a hash of all that the verifier had been told after each. A later run
// asks the same questions, since a program can see its classes being loaded. If every hash is the same, so is
// the verdict. At the first that differs the verifier runs after all, and up to there it would have asked
// just the same.
#include "snapshot/verdicts.h"

#include "runtime/describe.h"
#include "util/list.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// A small program is checked sooner than its verdicts are read, so the first bytes of each run go without.
enum { BYTES_ALWAYS_CHECKED = 64 << 10 };

static size_t bytes_loaded;

Digest digest_of(const void *bytes, size_t length)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(bytes, length, verdict_file_seed());
    return (Digest){hash.low64, hash.high64};
}

// Threads that race here store the same values. A half that is still 0 makes a reader work it out too.
Digest digest_of_file(const ClassFile *file)
{
    uint64_t *memo = (uint64_t *)file->digest_memo;
    Digest digest = {__atomic_load_n(memo, __ATOMIC_RELAXED), __atomic_load_n(memo + 1, __ATOMIC_RELAXED)};
    if (digest.low == 0 || digest.high == 0) {
        digest = digest_of(file->bytes, file->length);
        __atomic_store_n(memo, digest.low, __ATOMIC_RELAXED);
        __atomic_store_n(memo + 1, digest.high, __ATOMIC_RELAXED);
    }
    return digest;
}

ClassFile *verdicts_parse(Arena *arena, const ClassDefinition *definition, const ClassFileOptions *options,
                          ClassFileError *error)
{
    if (options->trusted ||
        __atomic_add_fetch(&bytes_loaded, definition->length, __ATOMIC_RELAXED) < BYTES_ALWAYS_CHECKED)
        return loader_parse(arena, definition, options, error);
    Digest digest = digest_of(definition->bytes, definition->length);
    ClassFileOptions informed = *options;
    informed.well_formed = verdict_find(digest) != NULL;
    ClassFile *file = loader_parse(arena, definition, &informed, error);
    if (file == NULL)
        return NULL;
    memcpy(file->digest_memo, &digest, sizeof digest);
    if (!informed.well_formed)
        verdict_add(digest, &(Buffer){0});
    return file;
}

// What the verifier of one class has been told so far.
typedef struct {
    const VerifyClient *client;
    uint64_t hash;
    LIST(const void *) loaders; // they count by their place here, since their addresses differ between runs
    Buffer proof;               // the first hash; then for each question a name, a zero byte and a hash
} Inquiry;

static size_t loader_number(Inquiry *inquiry, const void *loader)
{
    for (size_t i = 0; i < inquiry->loaders.count; i++) {
        if (inquiry->loaders.items[i] == loader)
            return i;
    }
    LIST_ADD(inquiry->loaders) = loader;
    return inquiry->loaders.count - 1;
}

static void note_class(Inquiry *inquiry, const KnownClass *class)
{
    for (; class != NULL; class = class->super) {
        uint64_t facts[] = {inquiry->hash, class->file->flags, loader_number(inquiry, class->loader),
                            class->super == NULL};
        inquiry->hash = XXH3_64bits_withSeed(class->name->text, class->name->length,
                                             XXH3_64bits_withSeed(facts, sizeof facts, verdict_file_seed()));
    }
}

// The verifier looks for protected members in the superclasses, so all their bytes count.
static Inquiry begin_inquiry(const KnownClass *class, const VerifyClient *client)
{
    Inquiry inquiry = {.client = client};
    for (const KnownClass *super = class->super; super != NULL; super = super->super) {
        Digest digest = digest_of_file(super->file);
        inquiry.hash = XXH3_64bits_withSeed(&digest, sizeof digest, inquiry.hash);
    }
    note_class(&inquiry, class);
    return inquiry;
}

typedef enum { PROOF_HOLDS, PROOF_IS_STALE, LOAD_FAILED } Replay;

static Replay replay(Inquiry *inquiry, const Verdict *verdict)
{
    SCRATCH_ARENA(scratch);
    const char *next = verdict->proof, *end = next + verdict->proof_length;
    while (memcmp(next, &inquiry->hash, sizeof inquiry->hash) == 0) {
        next += sizeof inquiry->hash;
        if (next == end)
            return PROOF_HOLDS;
        Symbol name = symbol_of_in(&scratch, next);
        next += name->length + 1;
        const KnownClass *answer = inquiry->client->load(inquiry->client->context, name);
        if (answer == NULL)
            return LOAD_FAILED;
        note_class(inquiry, answer);
    }
    return PROOF_IS_STALE;
}

static const KnownClass *load_and_note(void *context, Symbol name)
{
    Inquiry *inquiry = context;
    const KnownClass *answer = inquiry->client->load(inquiry->client->context, name);
    note_class(inquiry, answer);
    buffer_append(&inquiry->proof, name->text, name->length + 1);
    buffer_append(&inquiry->proof, &inquiry->hash, sizeof inquiry->hash);
    return answer;
}

static bool pass_on_fault(void *context, const VerifyFault *fault)
{
    const Inquiry *inquiry = context;
    return inquiry->client->report(inquiry->client->context, fault);
}

static bool verify_and_record(const KnownClass *class, const VerifyClient *client)
{
    Inquiry inquiry = begin_inquiry(class, client);
    buffer_append(&inquiry.proof, &inquiry.hash, sizeof inquiry.hash);
    bool sound = verify_methods(
        class, &(VerifyClient){.load = load_and_note, .report = pass_on_fault, .context = &inquiry});
    if (sound)
        verdict_add(digest_of_file(class->file), &inquiry.proof);
    LIST_FREE(inquiry.loaders);
    buffer_free(&inquiry.proof);
    return sound;
}

bool verdicts_verify(const KnownClass *class, const VerifyClient *client)
{
    // A hidden class has another name in each run.
    if (class->name != class->file->name ||
        __atomic_load_n(&bytes_loaded, __ATOMIC_RELAXED) < BYTES_ALWAYS_CHECKED)
        return verify_methods(class, client);
    const Verdict *verdict = verdict_find(digest_of_file(class->file));
    Replay outcome = PROOF_IS_STALE;
    if (verdict != NULL && verdict->proof_length != 0) {
        Inquiry inquiry = begin_inquiry(class, client);
        outcome = replay(&inquiry, verdict);
        LIST_FREE(inquiry.loaders);
    }
    return outcome == PROOF_IS_STALE ? verify_and_record(class, client) : outcome == PROOF_HOLDS;
}
