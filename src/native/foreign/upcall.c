// Calls from C into Java: a function pointer, made by libffi, that runs a method handle.
#include "classfile/names.h"
#include "heap/global_handle.h"
#include "loader/invoke/member_name.h"
#include "native/foreign/convention.h"
#include "native/jni/env.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *function; // the key of `upcalls`
    ffi_closure *closure;
    Convention *convention;
    GlobalHandle target;
} Upcall;

// The JDK frees one by its function's address alone.
static void *upcalls;
static Lock upcalls_lock;

static pthread_key_t attachment;

static void detach(void *unused UNUSED)
{
    jni_vm->DetachCurrentThread(&jni_vm);
}

static void create_attachment_key(void)
{
    pthread_key_create(&attachment, detach);
}

// A thread that C has started becomes a daemon at its first upcall, and stays one until it ends.
static void attach(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    void *env = NULL;
    if (jni_vm->AttachCurrentThreadAsDaemon(&jni_vm, &env, NULL) != JNI_OK)
        vm_give_up("native code has made an upcall from a thread that cannot run Java code");
    pthread_once(&once, create_attachment_key);
    pthread_setspecific(attachment, env);
}

// The JDK deals with all that the target throws. C could not, so what still comes out ends the process.
static Slot run_target(const Upcall *upcall, const Slot *places)
{
    JNI_ENTRY;
    const Convention *convention = upcall->convention;
    Slot args[MAX_ARGUMENT_SLOTS + 1], result = NO_RESULT;
    args[0].ref = *upcall->target;
    for (const Move *move = convention->moves; move < convention->moves + convention->move_count; move++)
        memcpy(&args[1 + move->slot], (const char *)places + move->offset, sizeof(Slot));
    if (!call_method(thread, method_handle_entry(args[0].ref), args, &result)) {
        SCRATCH_ARENA(scratch);
        vm_give_up("an upcall has failed with %s", describe_class(&scratch, object_class(thread->exception)));
    }
    return result;
}

static void receive_call(ffi_cif *interface, void *result, void **addresses, void *data)
{
    const Upcall *upcall = data;
    const Convention *convention = upcall->convention;
    Slot places[convention->place_count + 1], buffer[2 * MOST_RESULT_REGISTERS];
    for (unsigned i = 0; i < interface->nargs; i++)
        places[convention->places[i]] = *(Slot *)addresses[i];
    places[PLACE_RETURN_BUFFER].j = (intptr_t)buffer;
    places[PLACE_SPECIAL].j = (intptr_t)result;
    if (jni_env.frame == NULL)
        attach();
    Slot value = run_target(upcall, places);
    if (convention->result_count == 1)
        *(Slot *)result = value;
    for (int i = 0; convention->result_count > 1 && i < convention->result_count; i++)
        ((Slot *)result)[i] = buffer[convention_buffer_offset(convention, i) / sizeof(Slot)];
}

static int compare_functions(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const Upcall *)first)->function;
    uintptr_t b = (uintptr_t)((const Upcall *)second)->function;
    return (a > b) - (a < b);
}

static void destroy(Upcall *upcall)
{
    if (upcall->closure != NULL)
        ffi_closure_free(upcall->closure);
    global_handle_free(upcall->target);
    free(upcall->convention);
    free(upcall);
}

static bool enlist(Upcall *upcall)
{
    lock_acquire(&upcalls_lock);
    bool enlisted = tsearch(upcall, &upcalls, compare_functions) != NULL;
    lock_release(&upcalls_lock);
    return enlisted;
}

// 0 makes the JDK throw OutOfMemoryError.
static Slot make_upcall(Thread *thread UNUSED, Slot *args)
{
    Ref target = args[0].ref, registers = args[2].ref;
    Upcall *upcall = checked_realloc(NULL, sizeof *upcall);
    upcall->target = global_handle_new(target);
    upcall->convention = convention_new(object_get_ref(target, jdk.method_handle_type),
                                        object_get_ref(registers, jdk.call_registers_arguments),
                                        object_get_ref(registers, jdk.call_registers_result));
    upcall->closure = ffi_closure_alloc(sizeof(ffi_closure), &upcall->function);
    if (upcall->convention != NULL && upcall->closure != NULL &&
        ffi_prep_closure_loc(upcall->closure, &upcall->convention->interface, receive_call, upcall,
                             upcall->function) == FFI_OK &&
        enlist(upcall))
        return long_result((intptr_t)upcall->function);
    destroy(upcall);
    return NO_RESULT;
}

static Slot free_upcall(Thread *thread UNUSED, Slot *args)
{
    Upcall key = {.function = (void *)args[0].j};
    lock_acquire(&upcalls_lock);
    Upcall **node = tfind(&key, &upcalls, compare_functions);
    Upcall *upcall = node != NULL ? *node : NULL;
    tdelete(&key, &upcalls, compare_functions);
    lock_release(&upcalls_lock);
    if (upcall != NULL)
        destroy(upcall);
    return int_result(upcall != NULL);
}

NATIVES(linker, FOREIGN_ABI "UpcallLinker", {"registerNatives", NULL, .function = native_nothing},
        {"makeUpcallStub",
         "(Ljava/lang/invoke/MethodHandle;L" FOREIGN_ABI "ABIDescriptor;L" FOREIGN_ABI
         "UpcallLinker$CallRegs;ZJ)J",
         .function = make_upcall});
NATIVES(stubs, FOREIGN_ABI "UpcallStubs", {"registerNatives", NULL, .function = native_nothing},
        {"freeUpcallStub0", NULL, .function = free_upcall});
