// Gives loaded classes new code: all of those in one request, or none. transform.h has the idea.
#include "interp/body.h"
#include "interp/interpreter.h"
#include "loader/direct.h"
#include "loader/initialize.h"
#include "loader/invoke/call_site.h"
#include "loader/resolve.h"
#include "loader/verify/verifier.h"
#include "loader/verify/verify.h"
#include "native/fingerprint.h"
#include "native/jvmti/debug.h"
#include "runtime/describe.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_list.h"
#include "util/c_string.h"

typedef struct {
    Class *class;
    Transformation work;
    const ClassFile *file; // NULL if a retransformation has changed nothing, as is common
} Redefinition;

jvmtiError redefine_expect(void)
{
    bool is_news = !second_tier_needs.leaving;
    second_tier_needs.leaving = true;
    if (is_news && jvmti_phase != JVMTI_PHASE_ONLOAD) {
        JVMTI_ENTRY;
        STOP_WORLD;
        jvmti_invalidate(jvmti_any_method);
    }
    return OK;
}

// The verifier needs no more of a class than its file and its place among the others.
static bool verify_version(Thread *thread, const Class *class, const ClassFile *file)
{
    Class version = *class;
    version.file = file;
    return class->loader->makes_accessors || verify_class(thread, &version);
}

static jvmtiError prepare(Thread *thread, Redefinition *redefinition, bool is_retransformation)
{
    HANDLE_SCOPE(thread);
    Class *class = redefinition->class;
    Transformation *work = &redefinition->work;
    work->redefined = class;
    work->loader = class->loader;
    work->name = class->name;
    work->protection_domain = handle_new(thread, class_protection_domain(thread, class));
    REQUIRE(thread->exception == 0, OUT_OF_MEMORY);
    const uint8_t *given = work->current.bytes;
    transform(thread, work, is_retransformation);
    if (work->current.bytes != given)
        transform_open_module(thread, class);
    if (is_retransformation && work->current.length == class->file->length &&
        memcmp(work->current.bytes, class->file->bytes, class->file->length) == 0)
        return OK;

    Arena *arena = &class->loader->arena;
    ClassFileOptions options = {.newest_version = jdk.class_version,
                                .preview = jdk.preview || class->trusted};
    ClassFileError error;
    redefinition->file = class_file_load(arena, arena_copy(arena, work->current.bytes, work->current.length),
                                         work->current.length, &options, &error);
    if (redefinition->file == NULL) {
        REQUIRE(!text_equals(error.class_name, "java/lang/UnsupportedClassVersionError"),
                UNSUPPORTED_VERSION);
        return JVMTI_ERROR_INVALID_CLASS_FORMAT;
    }
    TRY(versions_check(class->file, redefinition->file));
    if (!verify_version(thread, class, redefinition->file))
        return exception_is(thread, "java/lang/OutOfMemoryError") ? JVMTI_ERROR_OUT_OF_MEMORY
                                                                  : JVMTI_ERROR_FAILS_VERIFICATION;
    return OK;
}

// Resolving reads the constant pool, runs Java code, and then writes by the same index. So the pool must not
// be replaced under a frame that has stopped in C at an instruction that is still unresolved.
static bool may_be_resolving(const Thread *thread, const Frame *frame)
{
    if ((frame < thread->frame && frame[1].kind != FRAME_FROM_C) || debug_holds_frame(thread, frame))
        return false;
    Instruction instruction = bytecode_decode(frame->method->body->code, frame_bci(frame));
    OperandFormat format = opcode_forms[instruction.opcode].operands;
    if (format < OPERANDS_POOL_BYTE || format > OPERANDS_DIMENSIONS)
        return false;
    if (bytecode_is_invoke(instruction.opcode) &&
        invoke_has_call_site(frame->method, instruction.opcode, instruction.index))
        return call_site_peek(frame->method, (int)instruction.pc) == NULL;
    return pool_tag(frame->method->class->file, instruction.index) > CONSTANT_Double &&
           resolved_entry(frame->method->class, instruction.index) == NULL;
}

static bool is_busy(const Table *classes)
{
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        for (const PoolUse *use = each->pool_uses; use != NULL; use = use->outer) {
            if (table_get(classes, use->class) != NULL)
                return true;
        }
        for (const Frame *frame = each->first_frame; each->frame != NULL && frame <= each->frame; frame++) {
            if (frame->kind == FRAME_BYTECODE && table_get(classes, frame->method->class) != NULL &&
                may_be_resolving(each, frame))
                return true;
        }
    }
    return false;
}

// On false the world is running.
static bool stop_world_outside_resolution(Thread *thread, const Table *classes)
{
    enum { PATIENCE_IN_MILLISECONDS = 5000 };
    for (int tries = 0; tries < PATIENCE_IN_MILLISECONDS; tries++) {
        world_stop(thread);
        if (!is_busy(classes))
            return true;
        world_resume(thread);
        thread_block(thread, deadline_after(1, NANOSECONDS_PER_MILLISECOND));
    }
    return false;
}

// The copy has no instances, so it needs no vtable.
static Class *copy_old_class(Class *class)
{
    Class *copy = arena_copy(&class->loader->arena, class, sizeof *class);
    root_set_add(&class->loader->roots, &copy->mirror);
    if (attribute_index(class->file, class->file->attributes, ATTRIBUTE_NestHost) == 0)
        copy->nest_host = class;
    return copy;
}

// Only the thread that has stopped the world uses this: for each method that has run, its copy.
static Table old_methods;

static Method *old_method_of(Method *method)
{
    Method *old = table_get(&old_methods, method);
    return old != NULL ? old : method;
}

static void replace_method(Thread *thread, Arena *scratch, Method *method, Class *old_class)
{
    Class *class = method->class;
    const MethodInfo *info = verify_find_member(class->file, method->name, method->descriptor);
    ClassHistory *history = class_history(class);
    bool is_equivalent = versions_are_equivalent(old_class->file, method->info, class->file, info);
    for (OldMethod *old = history->old_methods; old != NULL && !is_equivalent; old = old->earlier)
        old->equivalent = old->equivalent != method ? old->equivalent : NULL;
    bool has_run = method->body != NULL;
    if (has_run) {
        OldMethod *old = ARENA_NEW(&class->loader->arena, OldMethod, 1);
        *old = (OldMethod){*method, is_equivalent ? method : NULL, history->old_methods};
        old->method.class = old_class;
        history->old_methods = old;
        if (old_method_of(method) == method) // a request may name a class twice
            table_put(&old_methods, scratch, method, old);
    }
    if (!(method->flags & info->flags & ACC_NATIVE))
        method->native = NULL;
    method->info = info;
    method->flags = info->flags;
    method->entry = 0;
    method->body = NULL;
    if (has_run) // a thread that is in the middle of calling it counts on its having a body
        body_prepare(thread, method);
}

static void replace_class(Thread *thread, Arena *scratch, const Redefinition *redefinition)
{
    Class *class = redefinition->class;
    Class *old_class = copy_old_class(class);
    class->file = redefinition->file;
    class->resolved = ARENA_NEW(&class->loader->arena, Narrow, class->file->pool_count);
    class->resolved[class->file->this_class] = narrow(class);
    class->links = NULL;
    class->call_sites = (Table){0};
    class->trusted = class->loader->makes_accessors;
    for (size_t i = 0; i < class->method_count; i++)
        replace_method(thread, scratch, &class->methods[i], old_class);
    transform_keep_base(class, &redefinition->work);
}

// Reflection's caches in a class also hold what it inherits.
static void outdate_reflection(Class *class, void *classes)
{
    bool is_affected = false;
    for (const Class *super = class; super != NULL; super = super->super)
        is_affected |= table_get(classes, super) != NULL;
    for (size_t i = 0; i < class->all_interface_count; i++)
        is_affected |= table_get(classes, class->all_interfaces[i]) != NULL;
    if (is_affected)
        OBJECT_FIELD(int32_t, class->mirror, jdk.class_redefined_count)++;
}

// C code stands in for a library method only while that method and its helpers have their known bytecode.
static bool withdraw_stand_ins(Thread *thread)
{
    bool has_changed = false;
    for (Class *class = bootstrap_loader.last_defined; class != NULL; class = class->defined_before) {
        for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
            if (method_recheck_fingerprint(method)) {
                body_rebind(thread, method);
                has_changed = true;
            }
        }
    }
    return has_changed;
}

bool jvmti_any_method(const Method *method UNUSED)
{
    return true;
}

static void invalidate(Method *method, void *is_chosen)
{
    second_tier.invalidate(method, is_chosen);
}

void jvmti_invalidate(bool (*is_chosen)(const Method *method))
{
    if (second_tier.invalidate != NULL)
        jvmti_visit_bodies(invalidate, is_chosen);
}

static void rename_in_code(Method *method, void *unused UNUSED)
{
    second_tier.rename_methods(method, old_method_of);
}

static bool is_in_code_of(const Method *method, const Frame *frame)
{
    const CodeAttribute *code = method->info->code;
    return code != NULL && (uintptr_t)frame->pc - (uintptr_t)code->bytes < code->length;
}

// The frames of a virtual thread that is on no stack cannot be found, so they get their old methods later.
static void find_old_method(Frame *frame)
{
    if (frame->kind != FRAME_BYTECODE || is_in_code_of(frame->method, frame))
        return;
    OldMethod *old = frame->method->class->history->old_methods;
    while (!is_in_code_of(&old->method, frame))
        old = old->earlier;
    frame->method = &old->method;
}

// The world is stopped.
static void replace_classes(Thread *thread, const Redefinition *all, size_t count, Table *classes)
{
    SCRATCH_ARENA(scratch);
    bool changes_library = false;
    old_methods = (Table){0};
    agent_hooks.thawed = find_old_method;
    for (size_t i = 0; i < count; i++) {
        debug_clear_breakpoints_in(all[i].class);
        if (all[i].file == NULL)
            continue;
        replace_class(thread, &scratch, &all[i]);
        changes_library |= all[i].class->loader == &bootstrap_loader;
    }
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        for (Frame *frame = each->first_frame; each->frame != NULL && frame <= each->frame; frame++) {
            if (frame->kind == FRAME_BYTECODE || frame->kind == FRAME_OPTIMIZED)
                frame->method = old_method_of(frame->method);
        }
    }
    bool loses_stand_ins = changes_library && withdraw_stand_ins(thread);
    if (second_tier.rename_methods != NULL)
        jvmti_visit_bodies(rename_in_code, NULL);
    jvmti_invalidate(loses_stand_ins ? jvmti_any_method : method_is_old);
    jvmti_visit_classes(outdate_reflection, classes);
    debug_rewatch(thread);
}

static jvmtiError redefine(jvmtiEnv *env, jint count, const jvmtiClassDefinition *definitions,
                           const jclass *retransformed)
{
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    NOT_NULL(definitions || retransformed);
    REQUIRE(definitions != NULL ? SELF->capabilities.named.can_redefine_classes
                                : SELF->capabilities.named.can_retransform_classes,
            MUST_POSSESS_CAPABILITY);
    JVMTI_ENTRY;
    SCRATCH_ARENA(scratch);
    Redefinition *all = ARENA_NEW(&scratch, Redefinition, count + 1);
    Table classes = {0};
    for (jint i = 0; i < count; i++) {
        TAKE_CLASS(definitions != NULL ? definitions[i].klass : retransformed[i]);
        REQUIRE(class_is_modifiable(class), UNMODIFIABLE_CLASS);
        ClassBytes bytes = {class->file->bytes, class->file->length};
        if (definitions != NULL) {
            NOT_NULL(definitions[i].class_bytes);
            REQUIRE(definitions[i].class_byte_count > 0, INVALID_CLASS_FORMAT);
            bytes = (ClassBytes){definitions[i].class_bytes, (size_t)definitions[i].class_byte_count};
        } else if (class->history != NULL && class->history->base.bytes != NULL) {
            bytes = class->history->base;
        }
        all[i] = (Redefinition){class, .work = {.arena = &scratch, .current = bytes}};
    }
    for (jint i = 0; i < count; i++) {
        TRY(prepare(thread, &all[i], definitions == NULL));
        if (all[i].file != NULL)
            table_put(&classes, &scratch, all[i].class, all[i].class);
    }
    REQUIRE(stop_world_outside_resolution(thread, &classes), INTERNAL);
    replace_classes(thread, all, (size_t)count, &classes);
    world_resume(thread);
    return OK;
}

JVMTI_FUNCTION(RedefineClasses, jint count, const jvmtiClassDefinition *definitions)
{
    return redefine(env, count, definitions, NULL);
}

JVMTI_FUNCTION(RetransformClasses, jint count, const jclass *classes)
{
    return redefine(env, count, NULL, classes);
}
