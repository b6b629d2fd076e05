// To look for a resource, or for a class that is missing, the JDK opens every jar of the class path in turn,
// though the VM has them open already. Here the JDK searches only those entries that may hold the name.
#include "heap/global_handle.h"
#include "heap/lock.h"
#include "intrinsics/intrinsic.h"
#include "loader/access.h"
#include "loader/direct.h"
#include "loader/loader.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "util/utf8.h"

#define SEARCH_PATH "jdk/internal/loader/URLClassPath"
#define URL "Ljava/net/URL;"
#define ENUMERATION "Ljava/util/Enumeration;"
#define RESOURCE "Ljdk/internal/loader/Resource;"

LAYOUT(list, "java/util/ArrayList", "I", size);

static Table search_paths; // by ClassPathEntry: a GlobalHandle to a URLClassPath of that entry alone
static Lock lock;

static Ref search_path_of(Thread *thread, const ClassPathEntry *entry)
{
    GlobalHandle known = table_get(&search_paths, entry);
    if (known != NULL)
        return *known;
    Handle url = handle_new(thread, direct_file_url(thread, entry->path, entry->is_folder));
    Handle made =
        handle_new(thread, *url != 0 ? call_new(thread, SEARCH_PATH, "(" STRING "Z)V", 0, true) : 0);
    // Opening a jar queues those that its manifest names, but they are entries of their own.
    if (*made == 0 || !call_instance(thread, SEARCH_PATH, "addURL", "(" URL ")V", NULL, *made, *url) ||
        !call_instance(thread, SEARCH_PATH, "getLoader", "(I)L" SEARCH_PATH "$Loader;", NULL, *made, 0) ||
        !call_instance(thread, "java/util/Collection", "clear", "()V", NULL,
                       object_get_ref(*made, jdk.class_path_unopened_urls)))
        return 0;
    known = global_handle_new(*made);
    lock_acquire(&lock);
    table_put(&search_paths, &permanent_arena, entry, known);
    lock_release(&lock);
    return *made;
}

// Whether it is the application loader's, and no agent has added to it.
static bool is_the_class_path(Ref search_path)
{
    return loader_options.class_path != NULL && application_loader != NULL && list_known() &&
           search_path == object_get_ref(application_loader->object, jdk.built_in_loader_class_path) &&
           OBJECT_FIELD(int32_t, object_get_ref(search_path, jdk.class_path_urls), list.size) ==
               class_path_given_count(loader_options.class_path) &&
           !access_is_managed();
}

// Calls the running method on one entry after another, until `is_enough` says so of a result that is not
// null. Returns false if the JDK must search by itself after all.
static bool search(Thread *thread, Slot *args, bool (*is_enough)(Thread *, Ref, Handle), Handle found)
{
    if (args[1].ref == 0 || !is_the_class_path(args[0].ref))
        return false;
    SCRATCH_ARENA(scratch);
    const char *name = describe_string(&scratch, args[1].ref);
    const char *as_folder = arena_format(&scratch, "%s/", name);
    if (!utf8_is_ascii(name, strlen(name)))
        return false;
    Method *method = native_running(thread);
    int release = jdk.class_version - JAVA_VERSION(0);
    for (const ClassPathEntry *entry = NULL; (entry = class_path_next(loader_options.class_path, entry));) {
        if (entry->is_unusual)
            return false;
        if (!entry->is_folder && (entry->jar == NULL || !(jar_has(entry->jar, name, release) ||
                                                          jar_has(entry->jar, as_folder, release))))
            continue;
        HANDLE_SCOPE(thread);
        Slot result = {.ref = search_path_of(thread, entry)};
        if (result.ref == 0 || !call_method(thread, method, (Slot[]){result, args[1], args[2]}, &result) ||
            (result.ref != 0 && is_enough(thread, result.ref, found)))
            break;
    }
    return true;
}

static bool keep(UNUSED Thread *thread, Ref result, Handle found)
{
    *found = result;
    return true;
}

static Slot find_first(Thread *thread, Slot *args)
{
    Handle found = handle_new(thread, 0);
    return search(thread, args, keep, found) ? ref_result(*found) : native_decline(thread);
}

// An entry has at most one.
static bool add_to_list(Thread *thread, Ref results, Handle found)
{
    Handle urls = handle_new(thread, results);
    Slot has_one, url;
    if (call_instance(thread, "java/util/Enumeration", "hasMoreElements", "()Z", &has_one, *urls) &&
        has_one.i && call_instance(thread, "java/util/Enumeration", "nextElement", "()" OBJECT, &url, *urls))
        call_instance(thread, "java/util/ArrayList", "add", "(" OBJECT ")Z", NULL, *found, url.ref);
    return thread->exception != 0;
}

static Slot find_all(Thread *thread, Slot *args)
{
    Handle found = handle_new(thread, call_new(thread, "java/util/ArrayList", "()V"));
    if (*found != 0 && !search(thread, args, add_to_list, found))
        return native_decline(thread);
    Slot all = NO_RESULT;
    if (thread->exception == 0)
        call_static(thread, "java/util/Collections", "enumeration", "(Ljava/util/Collection;)" ENUMERATION,
                    &all, *found);
    return all;
}

// Up to JDK 23 each has a second parameter, for the security manager.
NATIVES(class_path_search, SEARCH_PATH, {"findResource", "(" STRING ")" URL, .override = find_first},
        {"findResource", "(" STRING "Z)" URL, .override = find_first},
        {"getResource", "(" STRING ")" RESOURCE, .override = find_first},
        {"getResource", "(" STRING "Z)" RESOURCE, .override = find_first},
        {"findResources", "(" STRING ")" ENUMERATION, .override = find_all},
        {"findResources", "(" STRING "Z)" ENUMERATION, .override = find_all});
