// Calls the C function of a native method: through libffi, or directly where the ABI is known.
#include "native/jni/bridge.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "native/jni/env.h"
#include "native/jni/libraries.h"
#include "native/native.h"
#include "runtime/frame.h"

#include <ffi.h>

typedef struct {
    bool is_reference;
    uint8_t slot;   // after any receiver
    uint16_t place; // among the values that the call takes
} Argument;

typedef struct {
    void *function;
    uint32_t generation; // in which `function` was found; see libraries.h
    uint16_t count; // of the method's own arguments, which follow the environment and the receiver or class
    bool spills;    // a direct call has more integers than there are registers
    char result;
    ffi_cif *interface; // NULL for a direct call
    Argument arguments[];
} Binding;

// A direct call takes the floating-point values first, and then the integers. libffi takes all where those
// are.
enum { NO_GENERATION = INT32_MAX, DIRECT_FLOATS = 8, INTEGER_REGISTERS = 6, DIRECT_INTEGERS = 16 };

static ffi_type *ffi_type_of(char letter)
{
    static ffi_type *const types[] = {
        ['Z'] = &ffi_type_uint8,   ['B'] = &ffi_type_sint8,  ['C'] = &ffi_type_uint16,
        ['S'] = &ffi_type_sint16,  ['I'] = &ffi_type_sint32, ['J'] = &ffi_type_sint64,
        ['F'] = &ffi_type_float,   ['D'] = &ffi_type_double, ['V'] = &ffi_type_void,
        ['L'] = &ffi_type_pointer, ['['] = &ffi_type_pointer};
    return types[(int)letter];
}

static ffi_cif *prepare_interface(const Method *method, unsigned count)
{
    Arena *arena = &method->class->loader->arena;
    ffi_type **types = ARENA_NEW(arena, ffi_type *, count);
    ffi_type **next = types;
    *next++ = &ffi_type_pointer;
    *next++ = &ffi_type_pointer;
    const char *type = method->descriptor->text + 1;
    for (; *type != ')'; type = descriptor_skip(type))
        *next++ = ffi_type_of(*type);
    ffi_cif *interface = ARENA_NEW(arena, ffi_cif, 1);
    if (ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, ffi_type_of(type[1]), types) != FFI_OK)
        fatal("libffi cannot call %s%s", method->name->text, method->descriptor->text);
    return interface;
}

static Binding *new_binding(const Method *method)
{
    int count = descriptor_argument_count(method->descriptor);
    Binding *binding =
        arena_allocate(&method->class->loader->arena, sizeof(Binding) + (size_t)count * sizeof(Argument));
    binding->generation = NO_GENERATION;
    binding->count = (uint16_t)count;
    binding->result = *descriptor_return_type(method->descriptor);
    int floats = 0, integers = 2, slot = 0;
    Argument *argument = binding->arguments;
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        int place = *type == 'F' || *type == 'D' ? floats++ : DIRECT_FLOATS + integers++;
        *argument++ = (Argument){descriptor_kind(type) == 'A', (uint8_t)slot, (uint16_t)place};
        slot += kind_slots(descriptor_kind(type));
    }
    binding->spills = integers > INTEGER_REGISTERS;
#if defined(__x86_64__)
    if (floats <= DIRECT_FLOATS && integers <= DIRECT_INTEGERS)
        return binding;
#endif
    for (int i = 0; i < count; i++)
        binding->arguments[i].place = (uint16_t)(DIRECT_FLOATS + 2 + i);
    binding->interface = prepare_interface(method, (unsigned)count + 2);
    return binding;
}

// The System V ABI for x86-64 fills the integer and the floating-point registers separately, and a function
// ignores the arguments that it does not have. So one prototype, which returns both result registers, fits
// all.
static inline Slot call_directly(const Binding *binding, const Slot *values)
{
    typedef struct {
        int64_t integer;
        double floating;
    } Result;
    const Slot *d = values, *j = values + DIRECT_FLOATS;
    Result (*function)(double, ...) = binding->function;
#define IN_REGISTERS                                                                                         \
    d[0].d, d[1].d, d[2].d, d[3].d, d[4].d, d[5].d, d[6].d, d[7].d, j[0].j, j[1].j, j[2].j, j[3].j, j[4].j,  \
        j[5].j
    Result result = binding->spills ? function(IN_REGISTERS, j[6].j, j[7].j, j[8].j, j[9].j, j[10].j, j[11].j,
                                               j[12].j, j[13].j, j[14].j, j[15].j)
                                    : function(IN_REGISTERS);
    return binding->result == 'F' || binding->result == 'D' ? (Slot){.d = result.floating}
                                                            : long_result(result.integer);
}

static Slot call_through_libffi(const Binding *binding, Slot *values)
{
    void *addresses[MAX_ARGUMENT_SLOTS + 2];
    for (int i = 0; i < binding->count + 2; i++)
        addresses[i] = &values[DIRECT_FLOATS + i];
    Slot result = NO_RESULT;
    ffi_call(binding->interface, FFI_FN(binding->function), &result, addresses);
    return result;
}

static void set_function(Binding *binding, void *function)
{
    if (function != NULL)
        binding->function = function;
    __atomic_store_n(&binding->generation, function ? library_generation : NO_GENERATION, __ATOMIC_RELEASE);
}

static bool has_function(const Binding *binding)
{
    return __atomic_load_n(&binding->generation, __ATOMIC_ACQUIRE) == library_generation;
}

static bool find_function(Thread *thread, Method *method, Binding *binding)
{
    // Waking the libraries may register it.
    if (libraries_wake(thread) && !has_function(binding))
        set_function(binding, libraries_find_function(thread, method));
    return thread->exception == 0;
}

static Slot call_library(Thread *thread, Slot *args)
{
    Method *method = native_running(thread);
    Binding *binding = __atomic_load_n(&method->native_data, __ATOMIC_ACQUIRE);
    if (UNLIKELY(!has_function(binding)) && !find_function(thread, method, binding))
        return NO_RESULT;

    JniFrame frame;
    // Each thread has one, since it is read before foreign code can call back. What is left in it is ignored.
    static _Thread_local Slot values[DIRECT_FLOATS + 2 + MAX_ARGUMENT_SLOTS];
    values[DIRECT_FLOATS].j = (int64_t)jni_frame_open(thread, &frame, method->class->loader->definer);
    values[DIRECT_FLOATS + 1].j =
        (int64_t)(method->flags & ACC_STATIC ? &method->class->mirror : &args++->ref);
    for (int i = 0; i < binding->count; i++) {
        Argument argument = binding->arguments[i];
        Slot *given = &args[argument.slot];
        values[argument.place].j = LIKELY(!argument.is_reference) ? given->j
                                   : given->ref == 0              ? 0
                                                                  : (int64_t)&given->ref;
    }

    thread_enter_safe(thread);
    Slot result = binding->interface ? call_through_libffi(binding, values) : call_directly(binding, values);
    jni_return_to_vm(thread);

    if (binding->result == 'L' || binding->result == '[')
        result = ref_result(*frame.pending != 0 ? 0 : jni_ref((jobject)result.j));
    jni_frame_close(thread, &frame);
    return jni_narrow(result, binding->result);
}

void jni_bridge_install(Method *method)
{
    void *none = NULL;
    if (__atomic_load_n(&method->native_data, __ATOMIC_ACQUIRE) == NULL)
        __atomic_compare_exchange_n(&method->native_data, &none, new_binding(method), false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE);
    __atomic_store_n(&method->native, call_library, __ATOMIC_RELEASE);
}

void jni_bridge_register(Method *method, void *function)
{
    jni_bridge_install(method);
    set_function(method->native_data, function);
}
