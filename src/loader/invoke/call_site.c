// Links each call site once, through the JDK unless the hook knows a quicker way.
#include "loader/invoke/linking.h"

#include "classfile/bytecode.h"
#include "loader/initialize.h"
#include "loader/resolve.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"

#include <string.h>

// The definition in src/intrinsics, if that is built, takes the place of this one.
__attribute__((weak)) CallSiteHook *call_site_hook;

// A class's `call_sites` maps the address of an instruction to one of these. An interface's also holds
// the stand-ins of resolve_member.c, by method.
typedef struct {
    CallSite site; // with no target if linking failed
    Ref outcome;   // the LinkageError, or the MemberName that keeps the target's class alive
} Linkage;

bool call_site_is_polymorphic(Symbol class_name, Symbol method_name)
{
    static const char *const access_modes[] = {"getVolatile", "getOpaque",  "getAcquire",    "getAnd",
                                               "set",         "compareAnd", "weakCompareAnd"};
    const char *name = method_name->text;
    if (strcmp(class_name->text, "java/lang/invoke/MethodHandle") == 0)
        return strcmp(name, "invoke") == 0 || strcmp(name, "invokeExact") == 0 ||
               strcmp(name, "invokeBasic") == 0 || strncmp(name, "linkTo", 6) == 0;
    if (strcmp(class_name->text, "java/lang/invoke/VarHandle") != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(access_modes); i++)
        if (strncmp(name, access_modes[i], strlen(access_modes[i])) == 0)
            return true;
    return strcmp(name, "get") == 0;
}

Method *call_site_make_method(Class *class, Symbol name, Symbol descriptor, uint16_t flags)
{
    Arena *arena = &class->loader->arena;
    Method *method = ARENA_NEW(arena, Method, 1);
    *method = (Method){.vtable_index = NOT_VIRTUAL,
                       .class = class,
                       .name = symbol_in(arena, name->text, name->length),
                       .descriptor = symbol_in(arena, descriptor->text, descriptor->length),
                       .flags = flags | ACC_NATIVE | ACC_FINAL | ACC_SYNTHETIC,
                       .argument_slots = descriptor_argument_slots(descriptor) + !(flags & ACC_STATIC),
                       .hidden = true};
    return method;
}

Method *call_site_linker_method(Symbol name, Symbol descriptor)
{
    // linkToNative needs nothing of the interpreter: it has a body in C, as any native method has.
    static const char *const names[] = {
        [LINKER_NONE] = "linkToNative",     [LINKER_INVOKE_BASIC] = "invokeBasic",
        [LINKER_STATIC] = "linkToStatic",   [LINKER_SPECIAL] = "linkToSpecial",
        [LINKER_VIRTUAL] = "linkToVirtual", [LINKER_INTERFACE] = "linkToInterface"};
    static VM_STATE Table made[COUNT_OF(names)]; // by descriptor
    Linker linker = LINKER_INTERFACE;
    while (linker != LINKER_NONE && strcmp(name->text, names[linker]) != 0)
        linker--;
    if (strcmp(name->text, names[linker]) != 0)
        return NULL;
    Method *method = table_get(&made[linker], descriptor);
    if (method == NULL) {
        method = call_site_make_method(jdk.method_handle_class, name, descriptor,
                                       linker == LINKER_INVOKE_BASIC ? 0 : ACC_STATIC);
        method->linker = linker;
        lock_acquire(&bootstrap_loader.lock);
        table_put(&made[linker], &permanent_arena, descriptor, method);
        lock_release(&bootstrap_loader.lock);
    }
    return method;
}

// JVMS 5.4.3.3, for MethodHandle.invoke and invokeExact and the access modes of a VarHandle.
static bool link_invoker(Thread *thread, Class *user, const Method *declared, Symbol descriptor,
                         Handle appendix_box, Slot *result)
{
    Handle type = handle_new(thread, call_site_method_type(thread, user, descriptor));
    Ref name = *type == 0 ? 0 : string_intern_symbol(thread, declared->name);
    return name != 0 && call_static(thread, JDK_LINK_METHOD, result, user->mirror, REF_invokeVirtual,
                                    declared->class->mirror, name, *type, *appendix_box);
}

static Method *find_target(Thread *thread, Method *user, const uint8_t *instruction, Handle appendix,
                           Handle invoker)
{
    uint16_t index = read_u2(instruction + 1);
    Symbol descriptor = pool_descriptor(user->class->file, index);
    Method *declared = NULL, *target = NULL;
    if (*instruction == BC_invokedynamic)
        target = call_site_hook != NULL ? call_site_hook(thread, user->class, index, appendix) : NULL;
    else if ((declared = resolve_method_for(thread, user, *instruction, index)) != NULL)
        target = call_site_linker_method(declared->name, descriptor);
    if (target != NULL || thread->exception != 0)
        return target;

    Slot result;
    Handle box = handle_new(thread, array_new(thread, jdk.object_array_class, 1));
    if (*box == 0 ||
        !(declared == NULL ? call_site_bootstrap(thread, user->class, index, box, &result)
                           : link_invoker(thread, user->class, declared, descriptor, box, &result)))
        return NULL;
    *appendix = ARRAY_ELEMENTS(Ref, *box)[0];
    *invoker = result.ref;
    target = member_name_method(result.ref);
    return class_initialize(thread, target->class) ? target : NULL;
}

// JVMS 5.4.3: where threads race to link a site, the first outcome stands for all.
static const Linkage *remember(Class *class, const uint8_t *instruction, Linkage outcome)
{
    ClassLoader *loader = class->loader;
    Linkage *linkage = arena_copy(&loader->arena, &outcome, sizeof outcome);
    if (outcome.site.appendix != 0)
        root_set_add(&loader->roots, &linkage->site.appendix);
    if (outcome.outcome != 0)
        root_set_add(&loader->roots, &linkage->outcome);
    lock_acquire(&loader->lock);
    const Linkage *first = table_get(&class->call_sites, instruction);
    if (first == NULL)
        table_put(&class->call_sites, &loader->arena, instruction, linkage);
    lock_release(&loader->lock);
    return first != NULL ? first : linkage;
}

const CallSite *call_site_link(Thread *thread, Method *user, int bci)
{
    const uint8_t *instruction = user->info->code->bytes + bci;
    const Linkage *linkage = table_get(&user->class->call_sites, instruction);
    if (linkage == NULL) {
        HANDLE_SCOPE(thread);
        Handle appendix = handle_new(thread, 0), outcome = handle_new(thread, 0);
        Method *target = find_target(thread, user, instruction, appendix, outcome);
        if (target == NULL) {
            if (!exception_is(thread, "java/lang/LinkageError"))
                return NULL;
            *outcome = exception_take(thread);
        }
        linkage = remember(user->class, instruction, (Linkage){{target, *appendix}, *outcome});
    }
    if (linkage->site.target != NULL)
        return &linkage->site;
    thread->exception = linkage->outcome;
    return NULL;
}

const CallSite *call_site_peek(const Method *user, int bci)
{
    const Linkage *linkage = table_get(&user->class->call_sites, user->info->code->bytes + bci);
    return linkage != NULL && linkage->site.target != NULL ? &linkage->site : NULL;
}
