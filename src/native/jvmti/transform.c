// Shows agents each class file before it becomes a class, and finds the native methods that they rename.
#include "native/jvmti/transform.h"

#include "loader/direct.h"
#include "loader/loader.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/lookup.h"
#include "util/c_string.h"

static void show_class_file(Thread *thread, Environment *environment, Transformation *work)
{
    jvmtiEventClassFileLoadHook function = environment->callbacks.named.ClassFileLoadHook;
    if (function == NULL || !jvmti_is_enabled(environment, thread, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK))
        return;
    jint length = 0;
    unsigned char *bytes = NULL;
    Callback callback;
    function(&environment->functions, jvmti_callback_begin(&callback, thread),
             work->redefined != NULL ? (jclass)&work->redefined->mirror : NULL,
             jvmti_argument(&work->loader->object), work->name != NULL ? work->name->text : NULL,
             jvmti_argument(work->protection_domain), (jint)work->current.length, work->current.bytes,
             &length, &bytes);
    jvmti_callback_end(&callback);
    if (bytes != NULL && length >= 0)
        work->current = (ClassBytes){arena_copy(work->arena, bytes, (size_t)length), (size_t)length};
    free(bytes);
}

// The agents that cannot retransform come first, so that their changes can be kept for later.
void transform(Thread *thread, Transformation *work, bool is_retransformation)
{
    FOR_EACH_ENVIRONMENT (each) {
        if (!is_retransformation && !each->capabilities.named.can_retransform_classes)
            show_class_file(thread, each, work);
    }
    work->base = work->current;
    FOR_EACH_ENVIRONMENT (each) {
        if (each->capabilities.named.can_retransform_classes)
            show_class_file(thread, each, work);
    }
}

ClassHistory *class_history(Class *class)
{
    if (class->history == NULL)
        __sync_bool_compare_and_swap(&class->history, NULL,
                                     ARENA_NEW(&class->loader->arena, ClassHistory, 1));
    return class->history;
}

void transform_keep_base(Class *class, const Transformation *work)
{
    ClassHistory *history = class_history(class);
    ClassBytes base = work->base;
    if (base.bytes == work->current.bytes)
        history->base = (ClassBytes){0};
    else if (base.bytes != history->base.bytes)
        history->base = (ClassBytes){arena_copy(&class->loader->arena, base.bytes, base.length), base.length};
}

void transform_open_module(Thread *thread, const Class *class)
{
    const Module *module = class_module(class);
    if (module->name == NULL || module_reads(module, application_loader->unnamed_module))
        return;
    call_static(thread, JDK_NOTE_TRANSFORMED, NULL, module->object);
    thread->exception = 0;
}

// Bytes that an agent has changed are no longer the JDK's own, so they are verified.
static Class *define(Thread *thread, const ClassDefinition *given)
{
    ClassDefinition definition = *given;
    definition.flags |= DEFINE_TRANSFORMED;
    if ((given->flags & DEFINE_HIDDEN) || !jvmti_is_wanted(thread, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK))
        return loader_define(thread, &definition);
    HANDLE_SCOPE(thread);
    SCRATCH_ARENA(scratch);
    const ClassLoader *loader = (given->loader != NULL ? given->loader : given->lookup->loader)->definer;
    Ref domain = given->protection_domain != NULL ? *given->protection_domain : 0;
    Transformation work = {.arena = &scratch,
                           .loader = loader,
                           .name = given->name,
                           .protection_domain = handle_new(thread, domain_completed(thread, loader, domain)),
                           .current = {given->bytes, given->length}};
    if (thread->exception != 0)
        return NULL;
    transform(thread, &work, false);
    if (work.current.bytes == given->bytes)
        return loader_define(thread, &definition);
    definition.bytes = work.current.bytes;
    definition.length = work.current.length;
    definition.flags &= ~(unsigned)(DEFINE_TRUSTED | DEFINE_BORROW_BYTES);
    Class *class = loader_define(thread, &definition);
    if (class != NULL) {
        transform_keep_base(class, &work);
        transform_open_module(thread, class);
    }
    return class;
}

// An agent wraps a native method by renaming it, and adding a method of the old name that calls it. The
// last agent's prefix comes first.
static Symbol native_name(const Method *method)
{
    const char *name = method->name->text;
    for (size_t i = jvmti_environment_count; i-- > 0;) {
        const StringList *prefixes = &jvmti_environments[i].native_prefixes;
        for (size_t j = prefixes->count; j-- > 0;) {
            const char *rest = text_after(name, prefixes->items[j]);
            name = rest != NULL ? rest : name;
        }
    }
    const Method *wrapper = lookup_method(method->class, symbol_of(name), method->descriptor);
    return wrapper != NULL && !(wrapper->flags & ACC_NATIVE) ? wrapper->name : method->name;
}

// Another thread may be reading the old prefixes, so they are never freed.
static jvmtiError set_prefixes(jvmtiEnv *env, jint count, const char *const *prefixes)
{
    NEEDS(can_set_native_method_prefix);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    StringList copies = {0};
    for (jint i = 0; i < count; i++) {
        NOT_NULL(prefixes && prefixes[i]);
        LIST_ADD(copies) = jvmti_copy_text(prefixes[i]);
    }
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        SELF->native_prefixes = copies;
    } else {
        JVMTI_ENTRY;
        STOP_WORLD;
        SELF->native_prefixes = copies;
    }
    agent_hooks.native_name = native_name;
    return OK;
}

JVMTI_FUNCTION(SetNativeMethodPrefixes, jint count, char **prefixes)
{
    return set_prefixes(env, count, (const char *const *)prefixes);
}

JVMTI_FUNCTION(SetNativeMethodPrefix, const char *prefix)
{
    return set_prefixes(env, prefix != NULL, &prefix);
}

void transform_install_hooks(void)
{
    agent_hooks.define = define;
}
