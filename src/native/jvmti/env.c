// Environments and their capabilities, memory for results, and the functions that concern the VM as a whole.
#include "native/jvmti/env.h"

#include "heap/heap.h"
#include "loader/loader.h"
#include "native/jvmti/agents.h"
#include "native/jvmti/debug.h"
#include "native/jvmti/transform.h"
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/virtual_thread.h"
#include "util/c_string.h"

#include <pthread.h>

Environment jvmti_environments[MOST_ENVIRONMENTS];
size_t jvmti_environment_count;
jvmtiPhase jvmti_phase = JVMTI_PHASE_LIVE; // unless an agent is loaded before the boot
int jvmti_release;

extern const JvmtiFunction functions_start[] __asm__("__start_jvmti_functions");
extern const JvmtiFunction functions_end[] __asm__("__stop_jvmti_functions");

static jvmtiInterface_1 table;
static bool may_debug;

static jvmtiError not_available(void)
{
    return JVMTI_ERROR_NOT_AVAILABLE;
}

static void start(void)
{
    for (size_t i = 0; i < sizeof table / sizeof(void *); i++)
        ((void **)&table)[i] = not_available;
    for (const JvmtiFunction *entry = functions_start; entry < functions_end; entry++)
        *(void **)((char *)&table + entry->offset) = entry->function;
    jvmti_install_event_hooks();
    transform_install_hooks();
}

static int32_t new_environment(void **result, int32_t version)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    int major = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    if (major < 1 || major > jvmti_release)
        return JNI_EVERSION;
    if (jvmti_phase == JVMTI_PHASE_LIVE && jni_env.frame == NULL)
        return JNI_EDETACHED;
    pthread_once(&once, start);
    pthread_mutex_lock(&mutex);
    size_t index = 0;
    while (index < jvmti_environment_count && jvmti_environments[index].functions != NULL)
        index++;
    if (index < MOST_ENVIRONMENTS) {
        jvmti_environments[index].functions = &table;
        jvmti_environment_count += index == jvmti_environment_count;
        *result = &jvmti_environments[index];
    }
    pthread_mutex_unlock(&mutex);
    return index < MOST_ENVIRONMENTS ? JNI_OK : JNI_ENOMEM;
}

void agents_allow(int release, bool allows_debugging)
{
    may_debug = allows_debugging;
    jvmti_release = release;
    agent_hooks.new_environment = new_environment;
}

JVMTI_FUNCTION(DisposeEnvironment)
{
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        *SELF = (Environment){0};
        return OK;
    }
    JVMTI_ENTRY;
    STOP_WORLD;
    for (Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each->agents != NULL)
            memset(&each->agents->settings[SELF - jvmti_environments], 0, sizeof each->agents->settings[0]);
    }
    SELF->enabled = 0;
    jvmti_forget_tags(SELF);
    debug_forget_environment(thread, SELF);
    *SELF = (Environment){0};
    return OK;
}

static const Capabilities always_offered = {{
    .can_tag_objects = 1,
    .can_get_bytecodes = 1,
    .can_get_synthetic_attribute = 1,
    .can_get_owned_monitor_info = 1,
    .can_get_owned_monitor_stack_depth_info = 1,
    .can_get_current_contended_monitor = 1,
    .can_get_monitor_info = 1,
    .can_redefine_classes = 1,
    .can_redefine_any_class = 1,
    .can_retransform_classes = 1,
    .can_retransform_any_class = 1,
    .can_signal_thread = 1,
    .can_get_source_file_name = 1,
    .can_get_line_numbers = 1,
    .can_get_source_debug_extension = 1,
    .can_maintain_original_method_order = 1,
    .can_get_constant_pool = 1,
    .can_set_native_method_prefix = 1,
    .can_get_current_thread_cpu_time = 1,
    .can_get_thread_cpu_time = 1,
    .can_generate_all_class_hook_events = 1,
    .can_generate_monitor_events = 1,
    .can_generate_garbage_collection_events = 1,
    .can_generate_object_free_events = 1,
}};

// These need optimised code to keep all that a debugger may ask for, so the first agent must ask at its load.
static const Capabilities for_debuggers = {{
    .can_suspend = 1,
    .can_access_local_variables = 1,
    .can_pop_frame = 1,
    .can_force_early_return = 1,
    .can_generate_breakpoint_events = 1,
    .can_generate_single_step_events = 1,
    .can_generate_exception_events = 1,
    .can_generate_frame_pop_events = 1,
    .can_generate_method_entry_events = 1,
    .can_generate_method_exit_events = 1,
    .can_generate_field_access_events = 1,
    .can_generate_field_modification_events = 1,
}};

static uint64_t potential_capabilities(void)
{
    bool can_follow_virtual_threads = virtual_threads_are_bound || jvmti_phase == JVMTI_PHASE_ONLOAD;
    bool can_debug = debug_is_on() || (may_debug && jvmti_phase == JVMTI_PHASE_ONLOAD);
    return always_offered.bits | (can_debug ? for_debuggers.bits : 0) |
           (uint64_t)(jvmti_release >= 21 && can_follow_virtual_threads) << CAN_SUPPORT_VIRTUAL_THREADS;
}

JVMTI_FUNCTION(GetPotentialCapabilities, jvmtiCapabilities *result)
{
    NOT_NULL(result);
    Capabilities potential = {0};
    potential.bits = potential_capabilities();
    *result = potential.named;
    return OK;
}

JVMTI_FUNCTION(GetCapabilities, jvmtiCapabilities *result)
{
    NOT_NULL(result);
    *result = SELF->capabilities.named;
    return OK;
}

JVMTI_FUNCTION(AddCapabilities, const jvmtiCapabilities *capabilities)
{
    NOT_NULL(capabilities);
    Capabilities wanted = {*capabilities};
    REQUIRE((wanted.bits & ~potential_capabilities()) == 0, NOT_AVAILABLE);
    SELF->capabilities.bits |= wanted.bits;
    virtual_threads_are_bound |= wanted.bits >> CAN_SUPPORT_VIRTUAL_THREADS & 1;
    if (wanted.bits & for_debuggers.bits)
        debug_install_hooks();
    return wanted.named.can_redefine_classes || wanted.named.can_retransform_classes ? redefine_expect() : OK;
}

JVMTI_FUNCTION(RelinquishCapabilities, const jvmtiCapabilities *capabilities)
{
    NOT_NULL(capabilities);
    SELF->capabilities.bits &= ~(Capabilities){*capabilities}.bits;
    return OK;
}

JVMTI_FUNCTION(GetEnvironmentLocalStorage, void **result)
{
    NOT_NULL(result);
    *result = (void *)SELF->storage;
    return OK;
}

JVMTI_FUNCTION(SetEnvironmentLocalStorage, const void *storage)
{
    SELF->storage = storage;
    return OK;
}

JVMTI_FUNCTION(Allocate, jlong size, unsigned char **result)
{
    NOT_NULL(result);
    REQUIRE(size >= 0, ILLEGAL_ARGUMENT);
    *result = size > 0 ? malloc((size_t)size) : NULL;
    return *result != NULL || size == 0 ? OK : JVMTI_ERROR_OUT_OF_MEMORY;
}

JVMTI_FUNCTION(Deallocate, unsigned char *memory)
{
    free(memory);
    return OK;
}

char *jvmti_copy_utf8(Utf8 text)
{
    if (text.bytes == NULL)
        return NULL;
    char *copy = memcpy(NEW_RESULT(char, text.length + 1), text.bytes, text.length);
    copy[text.length] = '\0';
    return copy;
}

char *jvmti_copy_text(const char *text)
{
    return jvmti_copy_utf8((Utf8){text, strlen(text)});
}

char *jvmti_copy_string(Ref string)
{
    SCRATCH_ARENA(scratch);
    return jvmti_copy_text(string != 0 ? describe_string(&scratch, string) : "");
}

jvmtiError jvmti_give_objects(ObjectList objects, jint *count, jobject **result)
{
    *count = (jint)objects.count;
    *result = objects.items != NULL ? objects.items : NEW_RESULT(jobject, 0);
    return OK;
}

JVMTI_FUNCTION(GetPhase, jvmtiPhase *result)
{
    NOT_NULL(result);
    *result = jvmti_phase;
    return OK;
}

JVMTI_FUNCTION(GetVersionNumber, jint *result)
{
    NOT_NULL(result);
    *result = JVMTI_VERSION_INTERFACE_JVMTI | jvmti_release << JVMTI_VERSION_SHIFT_MAJOR;
    return OK;
}

JVMTI_FUNCTION(GetJLocationFormat, jvmtiJlocationFormat *result)
{
    NOT_NULL(result);
    *result = JVMTI_JLOCATION_JVMBCI;
    return OK;
}

JVMTI_FUNCTION(GetAvailableProcessors, jint *result)
{
    NOT_NULL(result);
    *result = native_available_processors(NULL, NULL).i;
    return OK;
}

JVMTI_FUNCTION(GetTime, jlong *result)
{
    NOT_NULL(result);
    *result = monotonic_nanoseconds();
    return OK;
}

JVMTI_FUNCTION(GetExtensionFunctions, jint *count, jvmtiExtensionFunctionInfo **result)
{
    NOT_NULL(count && result);
    *count = 0;
    *result = NULL;
    return OK;
}

JVMTI_FUNCTION(GetExtensionEvents, jint *count, jvmtiExtensionEventInfo **result)
{
    NOT_NULL(count && result);
    *count = 0;
    *result = NULL;
    return OK;
}

JVMTI_FUNCTION(SetVerboseFlag, jvmtiVerboseFlag flag, jboolean is_on)
{
    if (flag == JVMTI_VERBOSE_GC)
        heap_set_verbose(is_on);
    else if (flag == JVMTI_VERBOSE_CLASS)
        loader_options.report_class = is_on ? native_options.report_class : NULL;
    return OK;
}

JVMTI_FUNCTION(GetSystemProperties, jint *count, char ***result)
{
    NOT_NULL(count && result);
    SCRATCH_ARENA(scratch);
    StringList texts = native_properties(&scratch, jvmti_release);
    *count = (jint)texts.count / 2;
    *result = NEW_RESULT(char *, *count);
    for (jint i = 0; i < *count; i++)
        (*result)[i] = jvmti_copy_text(texts.items[2 * i]);
    return OK;
}

JVMTI_FUNCTION(GetSystemProperty, const char *key, char **result)
{
    NOT_NULL(key && result);
    SCRATCH_ARENA(scratch);
    StringList texts = native_properties(&scratch, jvmti_release);
    size_t end = texts.count;
    while (end > 0 && !text_equals(texts.items[end - 2], key))
        end -= 2;
    REQUIRE(end > 0, NOT_AVAILABLE);
    *result = jvmti_copy_text(texts.items[end - 1]);
    return OK;
}

JVMTI_FUNCTION(SetSystemProperty, const char *key, const char *value)
{
    static Arena arena = {.scratch = true};
    NOT_NULL(key);
    REQUIRE(jvmti_phase == JVMTI_PHASE_ONLOAD, WRONG_PHASE);
    if (value != NULL) // without one, the agent only asks whether it could
        string_list_add(&native_options.properties, &arena, arena_format(&arena, "%s=%s", key, value));
    return OK;
}

// clang-format off
#define ERRORS(X) \
    X(NONE) X(INVALID_THREAD) X(INVALID_THREAD_GROUP) X(INVALID_PRIORITY) X(THREAD_NOT_SUSPENDED) \
    X(THREAD_SUSPENDED) X(THREAD_NOT_ALIVE) X(INVALID_OBJECT) X(INVALID_CLASS) X(CLASS_NOT_PREPARED) \
    X(INVALID_METHODID) X(INVALID_LOCATION) X(INVALID_FIELDID) X(INVALID_MODULE) X(NO_MORE_FRAMES) \
    X(OPAQUE_FRAME) X(TYPE_MISMATCH) X(INVALID_SLOT) X(DUPLICATE) X(NOT_FOUND) X(INVALID_MONITOR) \
    X(NOT_MONITOR_OWNER) X(INTERRUPT) X(INVALID_CLASS_FORMAT) X(CIRCULAR_CLASS_DEFINITION) \
    X(FAILS_VERIFICATION) X(INVALID_TYPESTATE) X(UNSUPPORTED_VERSION) X(NAMES_DONT_MATCH) \
    X(UNSUPPORTED_REDEFINITION_METHOD_ADDED) X(UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED) \
    X(UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED) X(UNSUPPORTED_REDEFINITION_METHOD_DELETED) \
    X(UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED) X(UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED) \
    X(UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED) X(UNMODIFIABLE_CLASS) X(UNMODIFIABLE_MODULE) \
    X(NOT_AVAILABLE) X(MUST_POSSESS_CAPABILITY) X(NULL_POINTER) X(ABSENT_INFORMATION) X(INVALID_EVENT_TYPE) \
    X(ILLEGAL_ARGUMENT) X(NATIVE_METHOD) X(CLASS_LOADER_UNSUPPORTED) X(OUT_OF_MEMORY) X(ACCESS_DENIED) \
    X(WRONG_PHASE) X(INTERNAL) X(UNATTACHED_THREAD) X(INVALID_ENVIRONMENT)
// clang-format on

JVMTI_FUNCTION(GetErrorName, jvmtiError error, char **result)
{
#define NAME_OF(name) [JVMTI_ERROR_##name] = "JVMTI_ERROR_" #name,
    static const char *const names[] = {ERRORS(NAME_OF)};
    NOT_NULL(result);
    REQUIRE((size_t)error < COUNT_OF(names) && names[error] != NULL, ILLEGAL_ARGUMENT);
    *result = jvmti_copy_text(names[error]);
    return OK;
}
