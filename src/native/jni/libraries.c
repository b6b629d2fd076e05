// Opens native libraries, for the VM and for jdk.internal.loader.NativeLibraries.
#include "native/jni/libraries.h"

#include "loader/loader.h"
#include "native/jni/env.h"
#include "native/native.h"
#include "runtime/agent_hooks.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/mutex.h"
#include "runtime/threads/safepoint.h"
#include "util/utf8.h"

#include <ctype.h>
#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Java's `handle` for a library is the address of one of these.
typedef struct {
    Symbol path;  // NULL for one whose natives are all in the VM's tables
    void *handle; // dlopen's, in the process of that generation
    uint32_t generation;
} Library;

// A native that sets up a library's own globals, and that a later process must therefore run again.
typedef struct Initializer {
    Method *method;
    struct Initializer *next;
} Initializer;

static const char *const initializer_names[] = {"platformProperties", "initIDs", "initNative", "init",
                                                "registerNatives"};
static const char *const built_in_names[] = {"jimage", "management"};

uint32_t library_generation;
bool libraries_have_foreign_code;
static VM_STATE uint32_t last_generation;
static VM_STATE Initializer *initializers;
static VM_STATE Library libjava;

// A library's constructors may block, or attach threads. Those of one that was built with -ffast-math have
// the processor flush subnormal numbers to zero, which Java's arithmetic must not do.
static bool open_library(Thread *thread, Library *library)
{
    thread_enter_safe(thread);
    fenv_t arithmetic;
    fegetenv(&arithmetic);
    void *handle = dlopen(library->path->text, RTLD_LAZY);
    fesetenv(&arithmetic);
    thread_leave_safe(thread);
    if (handle == NULL)
        return false;
    library->handle = handle;
    __atomic_store_n(&library->generation, library_generation, __ATOMIC_RELEASE);
    return true;
}

// Runs JNI_OnLoad or JNI_OnUnload, and returns the JNI version that the first asks for.
static jint run_hook(Thread *thread, const Library *library, const char *name, ClassLoader *loader)
{
    jint (*hook)(JavaVM *, void *) = dlsym(library->handle, name);
    if (hook == NULL)
        return JNI_VERSION_1_1;
    JniFrame frame;
    jni_frame_open(thread, &frame, loader);
    thread_enter_safe(thread);
    jint version = hook(&jni_vm, NULL);
    jni_return_to_vm(thread);
    jni_frame_close(thread, &frame);
    return version;
}

static void *find_symbol(Thread *thread, Library *library, const char *name)
{
    if (library->path == NULL)
        return NULL;
    if (__atomic_load_n(&library->generation, __ATOMIC_ACQUIRE) != library_generation) {
        if (!open_library(thread, library))
            vm_give_up("cannot load the JDK's library: %s", dlerror());
        run_hook(thread, library, "JNI_OnLoad", &bootstrap_loader);
    }
    return dlsym(library->handle, name);
}

static bool replay(Thread *thread, const Initializer *newest)
{
    return newest == NULL ||
           (replay(thread, newest->next) && call_method(thread, newest->method, NULL, NULL));
}

bool libraries_wake(Thread *thread)
{
    static Mutex mutex = {.lock.rank = RANK_LIBRARIES};
    static bool awake;
    static _Thread_local bool waking;
    if (__atomic_load_n(&awake, __ATOMIC_ACQUIRE) || waking)
        return true;
    mutex_lock(thread, &mutex);
    if (!awake) {
        if (library_generation == 0) {
            library_generation = ++last_generation;
            SCRATCH_ARENA(scratch);
            libjava.path = symbol_of(arena_format(&scratch, "%s/lib/libjava.so", native_options.java_home));
        }
        waking = true;
        __atomic_store_n(&awake, replay(thread, initializers), __ATOMIC_RELEASE);
        waking = false;
    }
    mutex_unlock(&mutex);
    return thread->exception == 0;
}

#ifdef MINIJVM_ADDRESS_SANITIZER
// The sanitizer's own exit handler would report all that the running VM holds as leaked.
int __lsan_is_turned_off(void)
{
    return 1;
}
#endif

void libraries_exit(int status)
{
    if (!libraries_have_foreign_code) {
        (void)fflush(NULL);
        _exit(status);
    }
    // No Java code may call into a library that is tearing itself down. The handlers may still use JNI on
    // this thread, as within a critical region.
    world_stop_for_ever();
    jni_env.critical_depth++;
    exit(status);
}

static void note_initializer(Method *method)
{
    if (method->class->loader != &bootstrap_loader || method->argument_slots != 0 || last_generation > 1)
        return;
    for (size_t i = 0; i < COUNT_OF(initializer_names); i++) {
        if (strcmp(method->name->text, initializer_names[i]) != 0)
            continue;
        Initializer *initializer = ARENA_NEW(&permanent_arena, Initializer, 1);
        initializer->method = method;
        initializer->next = __atomic_exchange_n(&initializers, initializer, __ATOMIC_ACQ_REL);
    }
}

// JNI, "Resolving Native Method Names". Stops at a closing parenthesis.
static void append_mangled(Buffer *name, const char *text)
{
    SCRATCH_ARENA(scratch);
    size_t length = strcspn(text, ")");
    uint16_t *units = ARENA_NEW(&scratch, uint16_t, length + 1);
    size_t count = utf8_to_utf16(text, length, units);
    for (size_t i = 0; i < count; i++) {
        uint16_t unit = units[i];
        const char *escapes = "_;[";
        const char *escape = unit > 0 && unit < 128 ? strchr(escapes, unit) : NULL;
        if (unit == '/')
            buffer_append_byte(name, '_');
        else if (escape != NULL)
            buffer_format(name, "_%d", (int)(escape - escapes) + 1);
        else if (unit < 128 && isalnum(unit))
            buffer_append_byte(name, unit);
        else
            buffer_format(name, "_0%04x", unit);
    }
}

// Asks the class's loader, which knows the libraries that it has loaded.
static void *find_in_loader(Thread *thread, const Method *method, const char *symbol)
{
    HANDLE_SCOPE(thread);
    Handle text = handle_new(thread, string_from_text(thread, symbol));
    Ref method_name = *text == 0 ? 0 : string_intern_symbol(thread, method->name);
    if (method_name == 0)
        return NULL;
    Method *find = jdk_find_method(JDK_FIND_NATIVE);
    Slot args[] = {{.ref = method->class->loader->definer->object},
                   {.ref = method->class->mirror},
                   {.ref = *text},
                   {.ref = method_name}};
    if (find == NULL) {
        find = jdk_find_method(JDK_FIND_NATIVE_17);
        args[1].ref = *text;
    }
    Slot address;
    return call_method(thread, find, args, &address) ? (void *)address.j : NULL;
}

void *libraries_find_function(Thread *thread, Method *method)
{
    Buffer name = {0};
    buffer_append_text(&name, "Java_");
    append_mangled(&name, method->class->name->text);
    buffer_append_byte(&name, '_');
    append_mangled(&name, native_name_of(method)->text);
    SCRATCH_ARENA(scratch);
    const char *names[2] = {arena_copy(&scratch, name.bytes, name.length + 1)};
    buffer_append_text(&name, "__");
    append_mangled(&name, method->descriptor->text + 1);
    names[1] = name.bytes;

    void *function = NULL;
    for (int i = 0; i < 2 && function == NULL && method->class->loader == &bootstrap_loader; i++)
        function = find_symbol(thread, &libjava, names[i]);
    for (int i = 0; i < 2 && function == NULL && thread->exception == 0; i++)
        function = find_in_loader(thread, method, names[i]);
    buffer_free(&name);
    if (function != NULL)
        note_initializer(method);
    else if (thread->exception == 0)
        throw_new(thread, "java/lang/UnsatisfiedLinkError", "'%s'", describe_method(&scratch, method));
    return function;
}

static void close_library(Thread *thread, Library *library)
{
    thread_enter_safe(thread);
    if (library->path != NULL && library->generation == library_generation)
        dlclose(library->handle);
    thread_leave_safe(thread);
}

static bool start_library(Thread *thread, Library *library, Handle object)
{
    const Class *requester = class_of_mirror(object_get_ref(*object, jdk.library_requester));
    libraries_have_foreign_code |= requester->loader != &bootstrap_loader;
    jint version = run_hook(thread, library, "JNI_OnLoad", requester->loader->definer);
    if (thread->exception == 0 && !jni_version_is_supported(version))
        throw_new(thread, "java/lang/UnsatisfiedLinkError", "unsupported JNI version 0x%08X required by %s",
                  version, library->path->text);
    if (thread->exception != 0) {
        close_library(thread, library);
        return false;
    }
    OBJECT_FIELD(jint, *object, jdk.library_jni_version) = version;
    return true;
}

// The system takes a path in the locale's encoding. Returns NULL with an exception pending.
static Symbol system_path(Thread *thread, const Ref *path)
{
    Symbol text = string_to_symbol(&permanent_arena, *path);
    if (utf8_is_ascii(text->text, text->length))
        return text;
    Ref key = string_from_text(thread, "sun.jnu.encoding");
    Slot encoding, bytes;
    if (key == 0 ||
        !call_static(thread, "java/lang/System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;",
                     &encoding, key) ||
        !call_instance(thread, "java/lang/String", "getBytes", "(Ljava/lang/String;)[B", &bytes, *path,
                       encoding.ref))
        return NULL;
    return symbol_intern(ARRAY_ELEMENTS(char, bytes.ref), (size_t)array_length(bytes.ref));
}

typedef struct {
    bool built_in;
    bool uses_jni;
    bool must_exist;
} LoadOptions;

// `args` are the Java object that stands for the library, and its path.
static Slot load(Thread *thread, Slot *args, LoadOptions options)
{
    Library *library = ARENA_NEW(&permanent_arena, Library, 1);
    if (!options.built_in) {
        if (!libraries_wake(thread))
            return NO_RESULT;
        if ((library->path = system_path(thread, &args[1].ref)) == NULL)
            return NO_RESULT;
        libraries_have_foreign_code |= !options.uses_jni;
        if (!open_library(thread, library)) {
            if (options.must_exist)
                throw_new(thread, "java/lang/UnsatisfiedLinkError", "%s: %s", library->path->text, dlerror());
            return int_result(false);
        }
        if (options.uses_jni && !start_library(thread, library, &args[0].ref))
            return NO_RESULT;
    }
    bool is_raw = object_class(args[0].ref) == jdk.raw_library_class;
    OBJECT_FIELD(Library *, args[0].ref, is_raw ? jdk.raw_library_handle : jdk.library_handle) = library;
    return int_result(true);
}

static Slot load_any(Thread *thread, Slot *args)
{
    return load(thread, args, (LoadOptions){args[2].i, args[3].i, args[4].i});
}

static Slot load_jni(Thread *thread, Slot *args)
{
    return load(thread, args, (LoadOptions){args[2].i, true, args[3].i});
}

static Slot load_raw(Thread *thread, Slot *args)
{
    return load(thread, args, (LoadOptions){0});
}

static Slot unload(Thread *thread, Library *library, bool uses_jni)
{
    if (uses_jni && library->path != NULL)
        run_hook(thread, library, "JNI_OnUnload", &bootstrap_loader);
    close_library(thread, library);
    return NO_RESULT;
}

static Slot unload_any(Thread *thread, Slot *args)
{
    return unload(thread, (Library *)args[3].j, args[2].i);
}

static Slot unload_jni(Thread *thread, Slot *args)
{
    return unload(thread, (Library *)args[2].j, true);
}

static Slot unload_raw(Thread *thread, Slot *args)
{
    return unload(thread, (Library *)args[1].j, false);
}

static Slot find_entry(Thread *thread, Library *library, Ref name)
{
    Buffer text = {0};
    string_append_utf8(&text, name);
    void *address = libraries_wake(thread) ? find_symbol(thread, library, buffer_text(&text)) : NULL;
    buffer_free(&text);
    return long_result((int64_t)address);
}

static Slot find_entry_by_object(Thread *thread, Slot *args)
{
    return find_entry(thread, OBJECT_FIELD(Library *, args[0].ref, jdk.library_handle), args[1].ref);
}

static Slot find_entry_by_handle(Thread *thread, Slot *args)
{
    return find_entry(thread, (Library *)args[0].j, args[2].ref);
}

static Slot find_built_in(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    const char *file_name = describe_string(&scratch, args[0].ref);
    for (size_t i = 0; i < COUNT_OF(built_in_names); i++) {
        if (strcmp(file_name, arena_format(&scratch, "lib%s.so", built_in_names[i])) == 0)
            return ref_result(string_from_text(thread, built_in_names[i]));
    }
    return NO_RESULT;
}

#define LIBRARY_AND_PATH "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;"

NATIVES(libraries, "jdk/internal/loader/NativeLibraries",
        {"load", LIBRARY_AND_PATH "ZZZ)Z", .function = load_any},
        {"load", LIBRARY_AND_PATH "ZZ)Z", .function = load_jni},
        {"unload", "(Ljava/lang/String;ZZJ)V", .function = unload_any},
        {"unload", "(Ljava/lang/String;ZJ)V", .function = unload_jni},
        {"findEntry0", LIBRARY_AND_PATH ")J", .function = find_entry_by_object},
        {"findBuiltinLib", NULL, .function = find_built_in});

NATIVES(library, "jdk/internal/loader/NativeLibrary",
        {"findEntry0", "(JLjava/lang/String;)J", .function = find_entry_by_handle});

NATIVES(raw_libraries, "jdk/internal/loader/RawNativeLibraries", {"load0", NULL, .function = load_raw},
        {"unload0", NULL, .function = unload_raw});
