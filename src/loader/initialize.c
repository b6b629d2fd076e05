// Initialisation, by the steps of JVMS 5.5. One lock stands for the locks of all classes: it is never held
// while Java code runs.
#include "loader/initialize.h"

#include "loader/loader.h"
#include "loader/resolve.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "runtime/threads/mutex.h"

static Mutex state_mutex;
static Condition state_changed;

// The caller holds the mutex.
static void set_state(Thread *thread, Class *class, ClassState state)
{
    class->initializing_thread = state == CLASS_INITIALIZING ? thread : NULL;
    __atomic_store_n(&class->state, state, __ATOMIC_RELEASE);
    OBSERVE(class_changed, thread, class, state);
}

// Steps 1 to 6. Returns the state that it found, once no other thread is at work. CLASS_LINKED means that
// the class is now this thread's to initialise.
static ClassState claim(Thread *thread, Class *class)
{
    mutex_lock(thread, &state_mutex);
    while (class->state == CLASS_INITIALIZING && class->initializing_thread != thread)
        condition_wait(thread, &state_changed, &state_mutex);
    ClassState state = class->state;
    if (state == CLASS_LINKED)
        set_state(thread, class, CLASS_INITIALIZING);
    mutex_unlock(&state_mutex);
    return state;
}

static void finish(Thread *thread, Class *class, ClassState state)
{
    mutex_lock(thread, &state_mutex);
    set_state(thread, class, state);
    condition_broadcast(&state_changed);
    mutex_unlock(&state_mutex);
}

// Step 6.
static bool set_constant_fields(Thread *thread, Class *class)
{
    const ClassFile *file = class->file;
    for (size_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        uint16_t index = field->flags & ACC_STATIC
                             ? attribute_index(file, file->fields[i].attributes, ATTRIBUTE_ConstantValue)
                             : 0;
        if (index == 0)
            continue;
        char type = field->descriptor->text[0];
        Slot value;
        if (type == 'J' || type == 'D')
            value.j = (int64_t)pool_number_bits(file, index);
        else if (type != 'L')
            value.i = (int32_t)pool_number_bits(file, index);
        else if ((value.ref = resolve_string(thread, file, index)) == 0)
            return false;
        value_store(&OBJECT_FIELD(char, class->mirror, field->offset), type, value);
    }
    return true;
}

// Step 7: those that declare a default method, each after its own superinterfaces.
static bool initialize_interfaces(Thread *thread, const Class *class, Table *visited, Arena *arena)
{
    for (size_t i = 0; i < class->interface_count; i++) {
        Class *interface = class->interfaces[i];
        if (table_get(visited, interface) != NULL)
            continue;
        table_put(visited, arena, interface, interface);
        if (!check_c_stack(thread) || !initialize_interfaces(thread, interface, visited, arena) ||
            (interface->has_default_methods && !class_initialize(thread, interface)))
            return false;
    }
    return true;
}

static bool initialize_supertypes(Thread *thread, const Class *class)
{
    if (class_is_interface(class) || class->super == NULL)
        return true;
    SCRATCH_ARENA(scratch);
    return check_c_stack(thread) && class_initialize(thread, class->super) &&
           initialize_interfaces(thread, class, &(Table){0}, &scratch);
}

// Keeps the cause that later uses of the class will be shown: a record of the pending exception that holds
// none of its objects.
static void remember_failure(Thread *thread, const Class *class)
{
    HANDLE_SCOPE(thread);
    SCRATCH_ARENA(scratch);
    Handle failure = handle_new(thread, exception_take(thread));
    Ref message = object_get_ref(*failure, jdk.throwable_message);
    Ref thread_name = thread->object != 0 ? object_get_ref(thread->object, jdk.thread_name) : 0;
    throw_new(thread, "java/lang/ExceptionInInitializerError", "Exception %s%s%s [in thread \"%s\"]",
              describe_class(&scratch, object_class(*failure)), message != 0 ? ": " : "",
              message != 0 ? describe_string(&scratch, message) : "",
              thread_name != 0 ? describe_string(&scratch, thread_name) : "");
    Handle record = handle_new(thread, exception_take(thread));
    Slot trace;
    if (call_instance(thread, JDK_OWN_STACK_TRACE, &trace, *failure)) {
        object_set_ref(*record, jdk.throwable_stack_trace, trace.ref);
        object_set_ref(*record, jdk.throwable_backtrace, 0);
        object_set_ref(class->mirror, jdk.class_initialization_error, *record);
    }
    thread->exception = *failure;
}

// Step 11.
static void wrap_exception(Thread *thread)
{
    if (class_is_subclass(object_class(thread->exception), jdk.error_class))
        return;
    Ref error = call_new(thread, "java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V",
                         exception_take(thread));
    if (error != 0)
        thread->exception = error;
}

static bool run_initializer(Thread *thread, Class *class)
{
    Method *initializer = class_declared_method(class, jdk.initializer_name, jdk.no_arguments);
    return initializer == NULL || call_method(thread, initializer, (Slot[1]){0}, NULL);
}

// Step 5.
static bool throw_erroneous(Thread *thread, const Class *class)
{
    SCRATCH_ARENA(scratch);
    thread->exception = object_get_ref(class->mirror, jdk.class_initialization_error);
    return throw_with_cause(thread, "java/lang/NoClassDefFoundError", "Could not initialize class %s",
                            describe_class(&scratch, class));
}

bool class_initialize(Thread *thread, Class *class)
{
    if (LIKELY(class_is_initialized(class)))
        return true;
    HANDLE_SCOPE(thread);
    handle_new(thread, class->mirror); // the caller may hold the class only in C
    if (!class_link(thread, class))
        return false;
    package_note_use(class->package);
    // In JDK 25 these two initialisers need each other, and work in only this order. Under java the linking
    // of the first lambda sees to that, but here lambdas may be linked without the JDK's help.
    if (class == jdk.primitive_description_class && class->state == CLASS_LINKED &&
        class_initialize_named(thread, "java/lang/constant/ConstantDescs") == NULL)
        return false;
    ClassState found = claim(thread, class);
    if (found != CLASS_LINKED)
        return found != CLASS_ERRONEOUS || throw_erroneous(thread, class);

    if (set_constant_fields(thread, class) && initialize_supertypes(thread, class) &&
        run_initializer(thread, class)) {
        finish(thread, class, CLASS_INITIALIZED);
        return true;
    }
    // With no stack left, describing the failure could itself fail to initialise a class, without end.
    static _Thread_local bool remembering;
    if (!remembering) {
        remembering = true;
        remember_failure(thread, class);
        remembering = false;
    }
    finish(thread, class, CLASS_ERRONEOUS);
    wrap_exception(thread);
    return false;
}

Class *class_initialize_named(Thread *thread, const char *name)
{
    Class *class = loader_load(thread, &bootstrap_loader, symbol_of(name));
    return class != NULL && class_initialize(thread, class) ? class : NULL;
}
