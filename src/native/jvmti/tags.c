// Keeps tags in a table by identity hash, which does not change when objects move, and reports those whose
// objects have died.
#include "native/jvmti/tags.h"

#include "heap/global_handle.h"
#include "heap/object_cells.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_list.h"

#include <pthread.h>

typedef struct Tag {
    struct Tag *next;
    GlobalHandle object; // weak
    uint32_t hash;
    jlong value;
} Tag;

typedef struct Tags {
    Tag **buckets;
    size_t bucket_count; // a power of two
    size_t count;
} Tags;

static Lock lock;                 // for all the tables
static Thread *service_thread;    // reports dead objects
static uint32_t collection_count; // what it sleeps on

static void grow(Tags *tags)
{
    enum { FIRST_BUCKET_COUNT = 256 };
    Tags old = *tags;
    tags->bucket_count = old.bucket_count > 0 ? 4 * old.bucket_count : FIRST_BUCKET_COUNT;
    tags->buckets = memset(NEW_RESULT(Tag *, tags->bucket_count), 0, tags->bucket_count * sizeof(Tag *));
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (Tag *tag = old.buckets[i], *next; tag != NULL; tag = next) {
            Tag **bucket = &tags->buckets[tag->hash & (tags->bucket_count - 1)];
            next = tag->next;
            tag->next = *bucket;
            *bucket = tag;
        }
    }
    free(old.buckets);
}

// Where the object's tag is, or would be added.
static Tag **find(const Tags *tags, Ref object, uint32_t hash)
{
    Tag **link = &tags->buckets[hash & (tags->bucket_count - 1)];
    while (*link != NULL && *(*link)->object != object)
        link = &(*link)->next;
    return link;
}

static void remove_tag(Tags *tags, Tag **link)
{
    Tag *tag = *link;
    *link = tag->next;
    tags->count--;
    global_handle_free(tag->object);
    free(tag);
}

jlong tag_get(const Environment *environment, Ref object)
{
    uint32_t hash = *monitor_word(object) >> MONITOR_HASH_SHIFT;
    if (hash == 0)
        return 0;
    lock_acquire(&lock);
    const Tag *tag = environment->tags != NULL ? *find(environment->tags, object, hash) : NULL;
    jlong value = tag != NULL ? tag->value : 0;
    lock_release(&lock);
    return value;
}

void tag_set(Environment *environment, Ref object, jlong value)
{
    uint32_t hash = (uint32_t)monitor_identity_hash(thread_current(), object);
    lock_acquire(&lock);
    if (environment->tags == NULL)
        environment->tags = memset(NEW_RESULT(Tags, 1), 0, sizeof(Tags));
    Tags *tags = environment->tags;
    if (tags->count == tags->bucket_count)
        grow(tags);
    Tag **link = find(tags, object, hash);
    if (*link == NULL) {
        *link = NEW_RESULT(Tag, 1);
        **link = (Tag){.object = global_handle_new_weak(object), .hash = hash};
        tags->count++;
    }
    (*link)->value = value;
    if (value == 0)
        remove_tag(tags, link);
    lock_release(&lock);
}

typedef LIST(jlong) TagValues;

static TagValues remove_tags(Environment *environment, bool only_dead)
{
    TagValues values = {0};
    lock_acquire(&lock);
    Tags *tags = environment->tags;
    for (size_t i = 0; tags != NULL && i < tags->bucket_count; i++) {
        for (Tag **link = &tags->buckets[i]; *link != NULL;) {
            if (only_dead && *(*link)->object != 0) {
                link = &(*link)->next;
            } else {
                LIST_ADD(values) = (*link)->value;
                remove_tag(tags, link);
            }
        }
    }
    lock_release(&lock);
    return values;
}

void jvmti_forget_tags(Environment *environment)
{
    free(remove_tags(environment, false).items);
    if (environment->tags != NULL)
        free(environment->tags->buckets);
    free(environment->tags);
}

// A debugger's callback for a dead object uses JNI and waits for other threads, so it cannot run within a
// collection.
static void *report_dead_objects(void *unused)
{
    Thread *thread = thread_attach_system("Agent Notifier");
    service_thread = thread;
    for (uint32_t seen = 0; thread != NULL;) {
        thread_enter_safe(thread);
        futex_wait(&collection_count, seen, NO_DEADLINE);
        thread_leave_safe(thread);
        seen = collection_count;
        FOR_EACH_ENVIRONMENT (each) {
            TagValues dead = remove_tags(each, true);
            jvmtiEventObjectFree function = each->callbacks.named.ObjectFree;
            for (size_t i = 0; i < dead.count; i++) {
                if (function == NULL || !jvmti_is_enabled(each, thread, JVMTI_EVENT_OBJECT_FREE))
                    break;
                Callback callback;
                jvmti_callback_begin(&callback, thread);
                function(&each->functions, dead.items[i]);
                jvmti_callback_end(&callback);
            }
            LIST_FREE(dead);
        }
    }
    return unused;
}

bool jvmti_is_service_thread(const Thread *thread)
{
    return thread == service_thread;
}

void jvmti_note_collection(void)
{
    static bool is_started;
    collection_count++;
    futex_wake(&collection_count, 1);
    FOR_EACH_ENVIRONMENT (each) {
        pthread_t id;
        if (!is_started && each->tags != NULL)
            is_started = pthread_create(&id, NULL, report_dead_objects, NULL) == 0;
    }
}

#define TAKE_OBJECT(object)                                                                                  \
    JVMTI_ENTRY;                                                                                             \
    REQUIRE(jni_ref(object) != 0, INVALID_OBJECT)

JVMTI_FUNCTION(GetTag, jobject object, jlong *result)
{
    NEEDS(can_tag_objects);
    NOT_NULL(result);
    TAKE_OBJECT(object);
    *result = tag_get(SELF, jni_ref(object));
    return OK;
}

JVMTI_FUNCTION(SetTag, jobject object, jlong value)
{
    NEEDS(can_tag_objects);
    TAKE_OBJECT(object);
    tag_set(SELF, jni_ref(object), value);
    return OK;
}

JVMTI_FUNCTION(GetObjectsWithTags, jint wanted_count, const jlong *wanted, jint *count,
               jobject **objects_result, jlong **values_result)
{
    NEEDS(can_tag_objects);
    NOT_NULL(wanted && count);
    REQUIRE(wanted_count >= 0, ILLEGAL_ARGUMENT);
    JVMTI_ENTRY;
    STOP_WORLD;
    ObjectList objects = {0};
    TagValues values = {0};
    for (size_t i = 0; SELF->tags != NULL && i < SELF->tags->bucket_count; i++) {
        for (const Tag *tag = SELF->tags->buckets[i]; tag != NULL; tag = tag->next) {
            jint position = 0;
            while (position < wanted_count && wanted[position] != tag->value)
                position++;
            if (position == wanted_count || *tag->object == 0)
                continue;
            LIST_ADD(values) = tag->value;
            if (objects_result != NULL)
                LIST_ADD(objects) = jni_local(thread, *tag->object);
        }
    }
    *count = (jint)values.count;
    if (values_result != NULL)
        *values_result = values.items;
    else
        LIST_FREE(values);
    return objects_result != NULL ? jvmti_give_objects(objects, count, objects_result) : OK;
}

JVMTI_FUNCTION(GetObjectHashCode, jobject object, jint *result)
{
    NOT_NULL(result);
    TAKE_OBJECT(object);
    *result = monitor_identity_hash(thread, jni_ref(object));
    return OK;
}

JVMTI_FUNCTION(GetObjectSize, jobject object, jlong *result)
{
    NOT_NULL(result);
    TAKE_OBJECT(object);
    const Object *header = ref_address(jni_ref(object));
    *result = (jlong)size_of(header, shape_of(header));
    return OK;
}
