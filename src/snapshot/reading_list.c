// The file has the size of the notes, the notes, and then texts that each end with a zero byte: an origin, a
// name, an origin, and so on. An empty origin is the one before it.
#include "snapshot/reading_list.h"

#include "archive/contents.h"
#include "heap/lock.h"
#include "snapshot/cache.h"
#include "util/buffer.h"
#include "util/c_string.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 4 << 20,
    // With fewer bytes of classes than the first, a second thread and huge pages cost more than they save.
    // The second bounds the memory that reading ahead takes, which is never given back.
    FEWEST_CLASS_BYTES = 1 << 20,
    MOST_CLASS_BYTES = 64 << 20,
    // A class just after the one that the run is loading would be ready too late. A run that goes another way
    // than the last wastes no more than the longest lead.
    SHORTEST_LEAD = 2,
    LONGEST_LEAD = 1500,
};

static struct {
    const char *notes, *next, *end, *origin;
    size_t notes_size, position;
} last;

static Lock lock; // guards the rest
static Buffer texts;
static size_t origin_offset, count, ready_count, class_bytes;

bool reading_list_open(uint32_t program)
{
    CacheEntry entry;
    struct stat status;
    if (!cache_open(&entry, CACHE_READING_LIST, program))
        return false;
    int file = cache_read(&entry, &status);
    cache_close(&entry);
    if (file < 0)
        return false;
    size_t size = status.st_size <= LARGEST_FILE ? (size_t)status.st_size : 0;
    char *bytes = checked_realloc(NULL, size + 2);
    size = contents_read_at(file, bytes, size, 0) ? size : 0;
    close(file);
    bytes[size] = bytes[size + 1] = '\0'; // so a pair that is cut short still ends
    size_t notes_size = size >= sizeof(size_t) ? *(size_t *)bytes : SIZE_MAX;
    if (notes_size >= size || sizeof(size_t) + notes_size >= size) {
        free(bytes);
        return false;
    }
    last.notes = bytes + sizeof(size_t);
    last.notes_size = notes_size;
    last.next = last.notes + notes_size;
    last.end = bytes + size;
    last.origin = "";
    return true;
}

const void *reading_list_notes(size_t *size)
{
    *size = last.notes_size;
    return last.notes;
}

bool reading_list_next(Reading *reading)
{
    size_t loaded = __atomic_load_n(&count, __ATOMIC_RELAXED);
    while (last.next < last.end && last.position < loaded + LONGEST_LEAD) {
        last.origin = *last.next != '\0' ? last.next : last.origin;
        *reading = (Reading){last.origin, strchr(last.next, '\0') + 1};
        last.next = strchr(reading->name, '\0') + 1;
        if (last.position++ >= loaded + SHORTEST_LEAD)
            return true;
    }
    return false;
}

void reading_list_add(Reading reading, size_t length, bool was_ready)
{
    lock_acquire(&lock);
    if (class_bytes < MOST_CLASS_BYTES && texts.length < LARGEST_FILE / 2) {
        if (count == 0 || !text_equals(texts.bytes + origin_offset, reading.origin)) {
            origin_offset = texts.length;
            buffer_append_text(&texts, reading.origin);
        }
        buffer_append_byte(&texts, '\0');
        buffer_append(&texts, reading.name, strlen(reading.name) + 1);
        __atomic_store_n(&count, count + 1, __ATOMIC_RELAXED);
        ready_count += was_ready;
        class_bytes += length;
    }
    lock_release(&lock);
}

void reading_list_save(uint32_t program, const void *notes, size_t notes_size)
{
    CacheEntry entry;
    lock_acquire(&lock);
    bool is_better = class_bytes >= FEWEST_CLASS_BYTES && ready_count < count - count / 8;
    if (is_better && cache_open(&entry, CACHE_READING_LIST, program)) {
        if (cache_begin_draft(&entry) && cache_write_draft(&entry, &notes_size, sizeof notes_size, 0) &&
            cache_write_draft(&entry, notes, notes_size, sizeof notes_size) &&
            cache_write_draft(&entry, texts.bytes, texts.length, sizeof notes_size + notes_size))
            cache_publish_draft(&entry);
        cache_close(&entry);
    }
    lock_release(&lock);
}
