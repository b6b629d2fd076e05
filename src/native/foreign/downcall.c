// Calls from Java into C: a method handle that the linker has made ends in MethodHandle.linkToNative.
#include "native/foreign/convention.h"
#include "native/jni/env.h"
#include "native/native.h"
#include "runtime/jdk/jdk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Convention *convention;
    bool is_critical; // the function is short and never calls back, so a collection can wait for it
} Downcall;

// The JDK keeps the address in its NativeEntryPoint. 0 makes it throw OutOfMemoryError.
static Slot make_downcall(Thread *thread UNUSED, Slot *args)
{
    enum { TYPE, ARGUMENTS = 2, RESULT, NEEDS_TRANSITION = 6 };
    Convention *convention = convention_new(args[TYPE].ref, args[ARGUMENTS].ref, args[RESULT].ref);
    if (convention == NULL)
        return NO_RESULT;
    Downcall *downcall = checked_realloc(NULL, sizeof *downcall);
    *downcall = (Downcall){convention, !args[NEEDS_TRANSITION].i};
    return long_result((intptr_t)downcall);
}

static Slot free_downcall(Thread *thread UNUSED, Slot *args)
{
    Downcall *downcall = (Downcall *)args[0].j;
    free(downcall->convention);
    free(downcall);
    return int_result(true);
}

// Only a critical call is given an array, which then cannot move until it returns.
static void place_arguments(const Convention *convention, const Slot *args, Slot *places)
{
    for (const Move *move = convention->moves; move < convention->moves + convention->move_count; move++) {
        Slot value = args[move->slot];
        if (move->kind == 'A')
            value.j = (value.ref != 0 ? (intptr_t)ref_address(value.ref) : 0) + args[move->slot + 1].j;
        else if (move->kind == 'I')
            value.j = value.i;
        memcpy((char *)places + move->offset, &value, sizeof value);
    }
}

static Slot call_function(Convention *convention, Slot *places)
{
    void *addresses[convention->place_count];
    for (unsigned i = 0; i < convention->interface.nargs; i++)
        addresses[i] = &places[convention->places[i]];
    Slot results[MOST_RESULT_REGISTERS] = {0};
    ffi_call(&convention->interface, FFI_FN(places[PLACE_TARGET].j),
             convention->has_large_result ? (void *)places[PLACE_SPECIAL].j : results, addresses);
    if (places[PLACE_ERRNO].j != 0)
        *(int *)places[PLACE_ERRNO].j = errno;
    for (int i = 0; convention->result_count > 1 && i < convention->result_count; i++)
        memcpy((char *)places[PLACE_RETURN_BUFFER].j + convention_buffer_offset(convention, i), &results[i],
               sizeof(Slot));
    return results[0];
}

// There is one of these methods for each descriptor. Its last argument is the NativeEntryPoint.
static Slot link_to_native(Thread *thread, Slot *args)
{
    Ref entry_point = args[native_running(thread)->argument_slots - 1].ref;
    const Downcall *downcall = (Downcall *)OBJECT_FIELD(int64_t, entry_point, jdk.entry_point_downcall);
    Slot places[downcall->convention->place_count + 1];
    memset(places, 0, PLACE_VECTORS * sizeof(Slot));
    place_arguments(downcall->convention, args, places);
    if (downcall->is_critical)
        return call_function(downcall->convention, places);

    JniFrame frame; // the function may use JNI, and an upcall does
    jni_frame_open(thread, &frame, NULL);
    thread_enter_safe(thread);
    Slot result = call_function(downcall->convention, places);
    jni_return_to_vm(thread);
    jni_frame_close(thread, &frame);
    return result;
}

NATIVES(support, "jdk/internal/vm/ForeignLinkerSupport", {"isSupported0", NULL, .function = native_true});
NATIVES(handles, "java/lang/invoke/MethodHandle", {"linkToNative", NULL, .function = link_to_native});
NATIVES(entry_point, FOREIGN_ABI "NativeEntryPoint", {"registerNatives", NULL, .function = native_nothing},
        {"makeDowncallStub",
         "(Ljava/lang/invoke/MethodType;L" FOREIGN_ABI "ABIDescriptor;[L" FOREIGN_ABI
         "VMStorage;[L" FOREIGN_ABI "VMStorage;ZIZ)J",
         .function = make_downcall},
        {"freeDowncallStub0", NULL, .function = free_downcall});
