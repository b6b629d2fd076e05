// The natives that ask who is calling: for caller-sensitive methods, serialization and access control.
#include "loader/direct.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/jdk/jdk.h"
#include "util/c_string.h"

#include <string.h>

// Whether the class is, or extends, one of the JDK's that may not have been loaded.
static bool extends(const Class *class, const Class *super)
{
    return super != NULL && class_is_subclass(class, super);
}

// Reflection and method handles call on behalf of their own caller.
static bool is_intermediary(const Method *method)
{
    return method->lambda_form || method->linker != LINKER_NONE ||
           (method->class == jdk.method_class && text_equals(method->name->text, "invoke")) ||
           extends(method->class, jdk.method_accessor_class);
}

static bool next_caller(FrameWalk *walk)
{
    while (frame_walk_next(walk)) {
        if (!is_intermediary(walk->method))
            return true;
    }
    return false;
}

static Slot get_caller_class(Thread *thread, Slot *args UNUSED)
{
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    if (!frame_walk_next(&walk))
        return NO_RESULT;
    if (!walk.method->caller_sensitive)
        return THROWN(
            throw_new(thread, "java/lang/InternalError", "CallerSensitive annotation expected at frame 1"));
    return ref_result(next_caller(&walk) ? walk.method->class->mirror : 0);
}

NATIVES(reflection, "jdk/internal/reflect/Reflection",
        {"getCallerClass", NULL, .function = get_caller_class});

static Slot latest_user_defined_loader(Thread *thread, Slot *args UNUSED)
{
    for (FrameWalk walk = frame_walk(thread); next_caller(&walk);) {
        const Class *class = walk.method->class;
        if (!class->loader->definer->privileged && !extends(class, jdk.constructor_accessor_class))
            return ref_result(class->loader->definer->object);
    }
    return NO_RESULT;
}

NATIVES(vm, "jdk/internal/misc/VM",
        {"latestUserDefinedLoader0", NULL, .function = latest_user_defined_loader});

static Slot get_class_context(Thread *thread, Slot *args UNUSED)
{
    const Ref *first = thread->handle_top;
    for (FrameWalk walk = frame_walk(thread); next_caller(&walk);) {
        if (!(walk.method->flags & ACC_NATIVE))
            handle_new(thread, walk.method->class->mirror);
    }
    return ref_result(reflection_gather(thread, jdk.class_class, first));
}

NATIVES(security_manager, "java/lang/SecurityManager",
        {"getClassContext", "()[Ljava/lang/Class;", .function = get_class_context});

// The stack walk must find the context that doPrivileged was given, and only a frame of C code is sure to
// keep its arguments. So an action with a context runs from here.
static _Thread_local const Slot *privileged_frame; // the innermost

static Slot execute_privileged(Thread *thread, Slot *args)
{
    if (args[1].ref == 0 || args[0].ref == 0 || thread->mounted != 0) // a virtual thread has no permissions
        return native_decline(thread);
    const char *descriptor = native_running(thread)->descriptor->text;
    bool may_throw = strstr(descriptor, "PrivilegedExceptionAction") != NULL;
    Slot result = NO_RESULT;
    const Slot *outer = privileged_frame;
    privileged_frame = args;
    call_instance(thread,
                  may_throw ? "java/security/PrivilegedExceptionAction" : "java/security/PrivilegedAction",
                  "run", "()Ljava/lang/Object;", &result, args[0].ref);
    privileged_frame = outer;
    return result;
}

// Adds the class's protection domain to the handles from `first` on, unless it has none or is there already.
static void keep_domain(Thread *thread, const Ref *first, const Class *class)
{
    Ref domain = thread->exception == 0 ? class_protection_domain(thread, class) : 0;
    for (const Ref *kept = first; kept < thread->handle_top && domain != 0; kept++) {
        if (*kept == domain)
            return;
    }
    if (domain != 0)
        handle_new(thread, domain);
}

// The domains on the stack down to the caller of the nearest doPrivileged. Null stands for system code alone.
static Slot get_stack_context(Thread *thread, Slot *args)
{
    Class *controller = native_running(thread)->class;
    Handle given = handle_new(thread, 0);
    const Ref *first = thread->handle_top;
    bool privileged = false;
    for (FrameWalk walk = frame_walk(thread); next_caller(&walk);) {
        keep_domain(thread, first, walk.method->class);
        if (privileged && walk.method->class != controller)
            break;
        if (walk.method->class == controller && text_equals(walk.method->name->text, "executePrivileged")) {
            privileged = true;
            *given = walk.frame == privileged_frame ? walk.frame[1].ref : 0;
        }
    }
    Handle domains = handle_new(thread, 0);
    if (domains == first && privileged && *given == 0)
        return NO_RESULT;
    if (domains != first) {
        thread->handle_top = domains;
        Class *kind = call_class(thread, "java/security/ProtectionDomain");
        handle_new(thread, kind == NULL ? 0 : reflection_gather(thread, kind, first));
    }
    Class *class = thread->exception != 0 ? NULL : call_class(thread, "java/security/AccessControlContext");
    if (class != NULL && (jdk.context_domains == 0 || jdk.context_given == 0 ||
                          jdk.context_is_privileged == 0 || jdk.context_is_authorized == 0))
        return native_unsupported(thread, args);
    Ref context = class == NULL ? 0 : object_new(thread, class);
    if (context != 0) {
        object_set_ref(context, jdk.context_domains, *domains);
        object_set_ref(context, jdk.context_given, *given);
        OBJECT_FIELD(bool, context, jdk.context_is_privileged) = privileged;
        OBJECT_FIELD(bool, context, jdk.context_is_authorized) = true;
    }
    return ref_result(context);
}

static Slot get_inherited_context(Thread *thread, Slot *args)
{
    if (jdk.thread_inherited_context == 0)
        return native_unsupported(thread, args);
    return ref_result(object_get_ref(thread->object, jdk.thread_inherited_context));
}

NATIVES(access_controller, "java/security/AccessController",
        {"executePrivileged", NULL, .required_override = execute_privileged},
        {"getStackAccessControlContext", NULL, .function = get_stack_context},
        {"getInheritedAccessControlContext", NULL, .function = get_inherited_context},
        {"ensureMaterializedForStackWalk", NULL, ONLY_INTRINSIC(intrinsic_nothing)});
