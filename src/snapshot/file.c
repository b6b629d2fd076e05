// A snapshot's file: a header, the globals that are VM_STATE, and then the arenas and the heap, page for
// page.
#include "snapshot/cache.h"
#include "snapshot/common_code.h"
#include "snapshot/key.h"
#include "snapshot/snapshot.h"

#include "archive/contents.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/thread_list.h"
#include "util/hash.h"
#include "util/memory/arena_space.h"

#include <errno.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

extern char state_start[] __asm__("__start_vm_state");
extern char state_end[] __asm__("__stop_vm_state");

enum { REGION_COUNT = 1 + HEAP_REGION_COUNT };

typedef struct {
    // The file's time of modification, which is set to a whole second in the past. Any later write changes
    // that, so damage is noticed without reading every page.
    int64_t sealed_at;
    HeapRegion regions[REGION_COUNT];
    SnapshotKey key;
} Header;

// Between snapshot_open and snapshot_save.
static CacheEntry entry;
static Header *draft_header;

static size_t state_size(void)
{
    return (size_t)(state_end - state_start);
}

// With REGION_COUNT, the size of the file.
static size_t region_offset(const Header *header, int region)
{
    size_t offset = align_up(sizeof *header + state_size(), (size_t)getpagesize());
    for (int i = 0; i < region; i++)
        offset += header->regions[i].size;
    return offset;
}

// Over a network, another machine may remove the file and so take the pages from under a mapping of it. Only
// file systems that are known to be local keep them.
static bool can_be_mapped(int file)
{
    enum { ZFS_MAGIC = 0x2fc12fc1 };
    static const uint32_t local[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC,
                                     ZFS_MAGIC};
    struct statfs system = {0};
    (void)fstatfs(file, &system);
    for (size_t i = 0; i < COUNT_OF(local); i++) {
        if ((uint32_t)system.f_type == local[i])
            return true;
    }
    return false;
}

static bool is_sound(int file, const struct stat *status, const SnapshotKey *key, Header *header)
{
    return contents_read_at(file, header, sizeof *header, 0) && key_equals(key, &header->key) &&
           status->st_mtim.tv_sec == header->sealed_at && status->st_mtim.tv_nsec == 0 &&
           (size_t)status->st_size == region_offset(header, REGION_COUNT);
}

// Half a snapshot cannot be undone.
static void restore(int file, const Header *header, bool copies)
{
    bool restored = contents_read_at(file, state_start, state_size(), sizeof *header);
    if (copies) {
        arena_space_map_for_snapshot();
        heap_map_for_snapshot();
    } else {
        arena_space_adopt_snapshot();
    }
    for (int i = 0; restored && i < REGION_COUNT; i++) {
        HeapRegion region = header->regions[i];
        restored = copies ? contents_read_at(file, region.start, region.size, region_offset(header, i))
                          : mmap(region.start, region.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
                                 file, (off_t)region_offset(header, i)) != MAP_FAILED;
    }
    if (!restored)
        vm_give_up("cannot map the start-up snapshot (%s); -Xshare:off does without", strerror(errno));
}

static bool restore_from_cache(const SnapshotKey *key, bool is_large)
{
    struct stat status;
    int file = cache_read(&entry, &status);
    if (file < 0)
        return false;
    Header header;
    bool is_usable = is_sound(file, &status, key, &header);
    if (is_usable)
        restore(file, &header, is_large || !can_be_mapped(file));
    close(file);
    return is_usable;
}

SnapshotStatus snapshot_open(const char *java_home, const char *variant, const StringList *properties,
                             bool is_large)
{
    SnapshotKey key;
    if (arena_space_used() != 0 || !key_make(&key, java_home, variant, properties) ||
        !cache_open(&entry, CACHE_SNAPSHOT, hash_bytes(key.bytes, key.name_length)))
        return SNAPSHOT_UNAVAILABLE;
    bool restored = restore_from_cache(&key, is_large);
    if (restored || !cache_begin_draft(&entry)) {
        cache_close(&entry);
        return restored ? SNAPSHOT_RESTORED : SNAPSHOT_UNAVAILABLE;
    }
    draft_header = memset(checked_realloc(NULL, sizeof(Header)), 0, sizeof(Header));
    memcpy(&draft_header->key, &key, offsetof(SnapshotKey, bytes) + key.length); // the rest is old stack
    return SNAPSHOT_WANTED;
}

static bool write_draft(Header *header)
{
    header->sealed_at = (time(NULL) - 2) & ~1; // some file systems count only even seconds
    header->regions[0] = (HeapRegion){(void *)ARENA_SPACE_START, arena_space_used()};
    heap_regions(header->regions + 1);
    bool written = cache_write_draft(&entry, header, sizeof *header, 0) &&
                   cache_write_draft(&entry, state_start, state_size(), sizeof *header);
    for (int i = 0; written && i < REGION_COUNT; i++)
        written = cache_write_draft(&entry, header->regions[i].start, header->regions[i].size,
                                    region_offset(header, i));
    struct timespec times[] = {{.tv_sec = header->sealed_at}, {.tv_sec = header->sealed_at}};
    return written && futimens(entry.draft, times) == 0;
}

// A wrong module option earns a warning, which later runs must print too. A method has a body once it has
// run.
static bool boot_was_silent(void)
{
    const Method *warn = jdk_find_method(JDK_MODULE_WARNING);
    return warn != NULL && warn->body == NULL;
}

void snapshot_save(Thread *thread, bool with_common_code)
{
    bool is_wanted = boot_was_silent();
    if (is_wanted && with_common_code)
        common_code_prepare(thread);
    if (is_wanted && threads_prepare_snapshot(thread) && write_draft(draft_header))
        cache_publish_draft(&entry);
    cache_close(&entry);
}
