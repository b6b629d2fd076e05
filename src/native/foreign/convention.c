// Turns the JDK's description of a call into places, and into a signature for libffi.
#include "native/foreign/convention.h"

#include "classfile/descriptor.h"
#include "runtime/jdk/jdk.h"
#include "runtime/mirror.h"

#include <stdlib.h>

// The JDK's numbers for the kinds of VMStorage, and for the integer registers that take arguments.
#ifdef __aarch64__
enum { STORAGE_INTEGER, STORAGE_VECTOR, STORAGE_STACK, STORAGE_PLACEHOLDER };
static const int integer_registers[INTEGER_REGISTERS] = {0, 1, 2, 3, 4, 5, 6, 7};
static const bool special_is_for_result = true;
#else
enum { STORAGE_INTEGER, STORAGE_VECTOR, STORAGE_X87, STORAGE_STACK, STORAGE_PLACEHOLDER };
static const int integer_registers[INTEGER_REGISTERS] = {7, 6, 2, 1, 8, 9}; // rdi, rsi, rdx, rcx, r8, r9
static const bool special_is_for_result = false;
#endif

static int storage_type(Ref storage)
{
    return OBJECT_FIELD(int8_t, storage, jdk.storage_type);
}

static uint32_t offset_of(Ref storage)
{
    int index = OBJECT_FIELD(int32_t, storage, jdk.storage_index);
    switch (storage_type(storage)) {
    case STORAGE_PLACEHOLDER:
        return (PLACE_TARGET + index) * sizeof(Slot);
    case STORAGE_VECTOR:
        return (PLACE_VECTORS + index) * sizeof(Slot);
    case STORAGE_STACK:
        return PLACE_STACK * sizeof(Slot) + index;
    default:
        for (int i = 0; i < INTEGER_REGISTERS; i++) {
            if (integer_registers[i] == index)
                return (PLACE_INTEGERS + i) * sizeof(Slot);
        }
        return PLACE_SPECIAL * sizeof(Slot);
    }
}

static void read_moves(Convention *convention, Ref parameters, Ref storages)
{
    int slot = 0;
    for (int32_t i = 0; i < array_length(parameters); i++) {
        char letter = class_of_mirror(ARRAY_ELEMENTS(Ref, parameters)[i])->primitive;
        char kind = letter != 0 ? descriptor_kind(&letter) : 'A';
        Ref storage = ARRAY_ELEMENTS(Ref, storages)[i];
        if (storage != 0) // an array's offset has no storage of its own
            convention->moves[convention->move_count++] = (Move){kind, (uint8_t)slot, offset_of(storage)};
        slot += kind_slots(kind);
    }
}

// The registers of a result are filled in order, each kind by itself, as for a struct of whole words.
static ffi_type *read_result(Convention *convention, Ref storages)
{
    convention->result_count = (uint8_t)array_length(storages);
    for (int i = 0; i < convention->result_count; i++) {
        bool is_vector = storage_type(ARRAY_ELEMENTS(Ref, storages)[i]) == STORAGE_VECTOR;
        convention->result_types[i] = is_vector ? &ffi_type_double : &ffi_type_uint64;
    }
    for (int i = 0; convention->has_large_result && i < MOST_RESULT_REGISTERS; i++)
        convention->result_types[i] = &ffi_type_uint64; // too many for registers
    convention->result_struct = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = convention->result_types};
    if (convention->result_types[1] != NULL)
        return &convention->result_struct;
    return convention->result_count == 1 ? convention->result_types[0] : &ffi_type_void;
}

// libffi is told of the vector registers in use, and then of the integer registers and stack words in use.
static unsigned list_arguments(Convention *convention, ffi_type **types)
{
    uint32_t vectors_end = PLACE_VECTORS, integers_end = PLACE_INTEGERS;
    for (uint32_t i = 0; i < convention->move_count; i++) {
        uint32_t place = convention->moves[i].offset / sizeof(Slot);
        uint32_t *end = place < PLACE_INTEGERS ? &vectors_end : &integers_end;
        *end = place >= *end ? place + 1 : *end;
        convention->has_large_result |= place == PLACE_SPECIAL && special_is_for_result;
    }
    convention->place_count = integers_end > PLACE_STACK ? integers_end : PLACE_STACK;
    unsigned count = 0;
    for (uint32_t place = PLACE_VECTORS; place < integers_end; place++) {
        if (place >= vectors_end && place < PLACE_INTEGERS)
            continue;
        types[count] = place < PLACE_INTEGERS ? &ffi_type_double : &ffi_type_uint64;
        convention->places[count++] = place;
    }
    return count;
}

Convention *convention_new(Ref method_type, Ref argument_storage, Ref result_storage)
{
    Ref parameters = object_get_ref(method_type, jdk.method_type_parameters);
    size_t count = (size_t)array_length(parameters), most_places = PLACE_STACK;
    for (size_t i = 0; i < count; i++) {
        Ref storage = ARRAY_ELEMENTS(Ref, argument_storage)[i];
        if (storage != 0 && offset_of(storage) / sizeof(Slot) >= most_places)
            most_places = offset_of(storage) / sizeof(Slot) + 1;
    }
    size_t types_at = align_up(offsetof(Convention, moves) + count * sizeof(Move), sizeof(void *));
    Convention *convention = calloc(1, types_at + most_places * (sizeof(ffi_type *) + sizeof(uint32_t)));
    if (convention == NULL)
        return NULL;
    ffi_type **types = (ffi_type **)((char *)convention + types_at);
    convention->places = (uint32_t *)(types + most_places);
    read_moves(convention, parameters, argument_storage);
    unsigned type_count = list_arguments(convention, types);
    if (ffi_prep_cif(&convention->interface, FFI_DEFAULT_ABI, type_count,
                     read_result(convention, result_storage), types) != FFI_OK)
        fatal("libffi cannot call a function of %u words", type_count);
    return convention;
}

size_t convention_buffer_offset(const Convention *convention, int index)
{
    enum { VECTOR_REGISTER_SIZE = 16 };
    size_t offset = 0;
    for (int i = 0; i < index; i++)
        offset += convention->result_types[i] == &ffi_type_double ? VECTOR_REGISTER_SIZE : sizeof(Slot);
    return offset;
}
