// Calls the C function of a native method: through libffi, or directly where all arguments go in registers.
#include "native/jni_bridge.h"

#include "classfile/descriptor.h"
#include "native/jni_env.h"
#include "native/libraries.h"
#include "native/native.h"
#include "runtime/frame.h"

#include <ffi.h>

typedef struct {
    void *function;
    uint32_t generation; // in which `function` was found; see libraries.h
    uint16_t count;      // of C arguments: the environment, the receiver or the class, and the method's own
    char result;
    ffi_cif *interface; // NULL for a direct call
    char kinds[];       // of the method's own arguments
} Binding;

enum { NO_GENERATION = INT32_MAX, DIRECT_INTEGERS = 8, DIRECT_FLOATS = 8 };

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
    Binding *binding = arena_allocate(&method->class->loader->arena, sizeof(Binding) + (size_t)count + 1);
    binding->generation = NO_GENERATION;
    binding->count = (uint16_t)(count + 2);
    binding->result = *descriptor_return_type(method->descriptor);
    int floats = 0;
    char *kind = binding->kinds;
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type)) {
        *kind++ = descriptor_kind(type);
        floats += *type == 'F' || *type == 'D';
    }
#if defined(__x86_64__)
    if (floats <= DIRECT_FLOATS && binding->count - floats <= DIRECT_INTEGERS)
        return binding;
#endif
    binding->interface = prepare_interface(method, binding->count);
    return binding;
}

// The System V ABI for x86-64 fills the integer and the floating-point registers separately, and a function
// ignores the arguments that it does not have. So one prototype, which returns both result registers, fits
// all.
static Slot call_directly(const Binding *binding, const Slot *values)
{
    typedef struct {
        int64_t integer;
        double floating;
    } Result;
    typedef Result Function(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, double,
                            double, double, double, double, double, double, double);
    int64_t j[DIRECT_INTEGERS] = {values[0].j, values[1].j};
    double d[DIRECT_FLOATS] = {0};
    for (int i = 2, integers = 2, floats = 0; i < binding->count; i++) {
        if (binding->kinds[i - 2] == 'F' || binding->kinds[i - 2] == 'D')
            d[floats++] = values[i].d;
        else
            j[integers++] = values[i].j;
    }
    Result result = ((Function *)binding->function)(j[0], j[1], j[2], j[3], j[4], j[5], j[6], j[7], d[0],
                                                    d[1], d[2], d[3], d[4], d[5], d[6], d[7]);
    return binding->result == 'F' || binding->result == 'D' ? (Slot){.d = result.floating}
                                                            : long_result(result.integer);
}

static Slot call_through_libffi(const Binding *binding, Slot *values)
{
    void *addresses[binding->count];
    for (int i = 0; i < binding->count; i++)
        addresses[i] = &values[i];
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
    Slot values[binding->count];
    values[0].j = (int64_t)jni_frame_open(thread, &frame, method->class->loader->definer);
    values[1].j = (int64_t)(method->flags & ACC_STATIC ? &method->class->mirror : &args++->ref);
    for (int i = 2; i < binding->count; i++) {
        char kind = binding->kinds[i - 2];
        values[i] = kind != 'A' ? *args : long_result(args->ref == 0 ? 0 : (int64_t)&args->ref);
        args += kind_slots(kind);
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
