// Lets agents add to the places where the bootstrap loader and the system class loader look for classes.
#include "loader/loader.h"
#include "native/jvmti/env.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/lookup.h"
#include "util/c_string.h"

#define BOOT_PATH_PROPERTY "jdk.boot.class.path.append="

static Arena arena = {.scratch = true};
static StringList waiting_for_class_path;

// In a live VM only jars may be added.
static bool is_jar(const char *path)
{
    SCRATCH_ARENA(scratch);
    const char *error = NULL;
    Jar *jar = jar_open(&scratch, path, &error);
    if (jar != NULL)
        jar_close(jar);
    return jar != NULL;
}

// Other threads may still be searching the old path, so it is not freed. The JDK reads the property during
// the boot, to find resources.
static void extend_boot_path(const char *segment)
{
    const char *path = segment;
    for (size_t i = 0; i < native_options.properties.count; i++) {
        const char *before = text_after(native_options.properties.items[i], BOOT_PATH_PROPERTY);
        path = before != NULL ? arena_format(&arena, "%s:%s", before, segment) : path;
    }
    string_list_add(&native_options.properties, &arena, arena_format(&arena, BOOT_PATH_PROPERTY "%s", path));
    loader_options.boot_class_path = class_path_new(path, 0);
}

JVMTI_FUNCTION(AddToBootstrapClassLoaderSearch, const char *segment)
{
    NOT_NULL(segment);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        extend_boot_path(segment);
        return OK;
    }
    REQUIRE(is_jar(segment), ILLEGAL_ARGUMENT);
    JVMTI_ENTRY;
    STOP_WORLD;
    extend_boot_path(segment);
    return OK;
}

// A system class loader of the program's own may declare the same method as the JDK's does.
static jvmtiError extend_class_path(Thread *thread, const char *segment)
{
    HANDLE_SCOPE(thread);
    Handle path = handle_new(thread, string_from_text(thread, segment));
    Slot loader;
    REQUIRE(*path != 0 && call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader",
                                      "()Ljava/lang/ClassLoader;", &loader),
            INTERNAL);
    Method *append = lookup_method(object_class(loader.ref), symbol_of("appendToClassPathForInstrumentation"),
                                   symbol_of("(Ljava/lang/String;)V"));
    REQUIRE(append != NULL && !(append->flags & ACC_STATIC), CLASS_LOADER_UNSUPPORTED);
    REQUIRE(call_method(thread, append, (Slot[]){loader, {.ref = *path}}, NULL), INTERNAL);
    return OK;
}

JVMTI_FUNCTION(AddToSystemClassLoaderSearch, const char *segment)
{
    NOT_NULL(segment);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        string_list_add(&waiting_for_class_path, &arena, arena_copy_text(&arena, segment, strlen(segment)));
        return OK;
    }
    REQUIRE(is_jar(segment), ILLEGAL_ARGUMENT);
    JVMTI_ENTRY;
    return extend_class_path(thread, segment);
}

void jvmti_extend_class_path(Thread *thread)
{
    for (size_t i = 0; i < waiting_for_class_path.count; i++) {
        extend_class_path(thread, waiting_for_class_path.items[i]);
        thread->exception = 0;
    }
}
