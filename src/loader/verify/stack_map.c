// Verification by type checking (JVMS 4.10.1): the StackMapTable declares a frame wherever paths meet, so one
// pass through the code is enough.
#include "loader/verify/method.h"

typedef struct {
    Verifier *verifier;
    const uint8_t *next;
    const uint8_t *end;
    bool overran;
    TypeFrame frame;      // the latest
    uint32_t local_count; // how many slots it declares
    Type *spare;          // room for all the locals
} MapReader;

// JVMS 4.7.4.
enum {
    ONE_ITEM_FRAME = 64,
    RESERVED_FRAME = 128,
    ONE_ITEM_FRAME_EXTENDED = 247,
    SAME_FRAME_EXTENDED = 251, // just below it the chop frames, just above it the append frames
    FULL_FRAME = 255,
    ITEM_OBJECT = 7,
    ITEM_UNINITIALIZED = 8,
};

static bool malformed(MapReader *reader, const char *how)
{
    verify_fail(reader->verifier, RULE_BAD_FRAME, "the StackMapTable %s",
                reader->overran ? "ends too soon" : how);
    reader->verifier->fault.is_final = true;
    return verify_as_format_error(reader->verifier);
}

static bool exceeds_limit(MapReader *reader, const char *how)
{
    malformed(reader, how);
    return verify_advise_limits(reader->verifier);
}

static uint32_t take(MapReader *reader, int size)
{
    reader->overran |= reader->end - reader->next < size;
    if (reader->overran)
        return 0;
    reader->next += size;
    return size == 1 ? reader->next[-1] : read_u2(reader->next - 2);
}

static bool read_type(MapReader *reader, Type *type)
{
    static const char simple_types[] = {TYPE_TOP, 'I', 'F', 'D', 'J', TYPE_NULL, TYPE_UNINITIALIZED_THIS};
    const Verifier *verifier = reader->verifier;
    uint32_t item = take(reader, 1);
    if (item == ITEM_OBJECT) {
        uint32_t index = take(reader, 2);
        if (pool_tag(verifier->file, index) != CONSTANT_Class)
            return malformed(reader, "names a class by an entry that is not a Class");
        *type = type_of_entry(verifier->types, index);
    } else if (item == ITEM_UNINITIALIZED) {
        uint32_t pc = take(reader, 2);
        if (!verify_is_instruction(verifier, pc) || verifier->code->bytes[pc] != BC_new) {
            malformed(reader, "has an uninitialised object from a pc where there is no new");
            reader->verifier->fault.is_final = reader->overran;
            return false;
        }
        *type = (Type){.base = TYPE_UNINITIALIZED, .pc = (uint16_t)pc};
    } else if (item < sizeof simple_types) {
        *type = type_simple(simple_types[item]);
    } else {
        return malformed(reader, "has an unknown kind of type");
    }
    reader->frame.this_uninitialized |= type->base == TYPE_UNINITIALIZED_THIS;
    return !reader->overran || malformed(reader, "");
}

// Into `spare`, after the locals so far.
static bool read_locals(MapReader *reader, uint32_t count)
{
    for (Type type = {0}; count > 0; count--) {
        if (!read_type(reader, &type))
            return false;
        if (reader->local_count + 1 + type_is_wide(type) > reader->verifier->code->max_locals)
            return exceeds_limit(reader, "has a frame with more locals than max_locals");
        reader->spare[reader->local_count++] = type;
        if (type_is_wide(type))
            reader->spare[reader->local_count++] = type_simple(TYPE_SECOND_HALF);
    }
    return true;
}

static bool read_stack(MapReader *reader, uint32_t count)
{
    FrameSpace *space = &reader->verifier->space;
    for (Type type = {0}; count > 0; count--) {
        if (!read_type(reader, &type))
            return false;
        reader->frame.stack = stack_push(space, reader->frame.stack, type);
        if (type_is_wide(type))
            reader->frame.stack = stack_push(space, reader->frame.stack, type_simple(TYPE_SECOND_HALF));
    }
    return stack_depth(reader->frame.stack) <= reader->verifier->code->max_stack ||
           exceeds_limit(reader, "has a frame with a deeper stack than max_stack");
}

static bool append_locals(MapReader *reader, uint32_t count)
{
    uint32_t slot = reader->local_count;
    if (!read_locals(reader, count))
        return false;
    for (; slot < reader->local_count; slot++)
        reader->frame.locals =
            locals_set(&reader->verifier->space, reader->frame.locals, slot, reader->spare[slot]);
    return true;
}

static bool chop_locals(MapReader *reader, uint32_t count)
{
    FrameSpace *space = &reader->verifier->space;
    TypeFrame *frame = &reader->frame;
    while (count > 0) {
        if (reader->local_count == 0)
            return malformed(reader, "removes more locals than there are");
        uint32_t slot = --reader->local_count;
        count -= locals_get(space, frame->locals, slot).base != TYPE_SECOND_HALF;
        frame->locals = locals_set(space, frame->locals, slot, type_simple(TYPE_TOP));
    }
    // The flag follows the locals: it stays set if replacing uninitializedThis would change them.
    TypeFrame without_this = *frame;
    frame_replace_uninitialized(space, &without_this, type_simple(TYPE_UNINITIALIZED_THIS),
                                type_simple(TYPE_TOP));
    frame->this_uninitialized = without_this.locals != frame->locals;
    return true;
}

static bool read_frame(MapReader *reader, uint32_t *pc_step)
{
    uint32_t form = take(reader, 1);
    reader->frame.stack = NULL;
    if (form < RESERVED_FRAME) {
        *pc_step = form % ONE_ITEM_FRAME;
        return read_stack(reader, form / ONE_ITEM_FRAME);
    }
    *pc_step = take(reader, 2);
    if (form < ONE_ITEM_FRAME_EXTENDED)
        return malformed(reader, "has a frame of a reserved type");
    if (form == ONE_ITEM_FRAME_EXTENDED)
        return read_stack(reader, 1);
    if (form < SAME_FRAME_EXTENDED)
        return chop_locals(reader, SAME_FRAME_EXTENDED - form);
    if (form < FULL_FRAME)
        return append_locals(reader, form - SAME_FRAME_EXTENDED);
    reader->local_count = 0;
    reader->frame.this_uninitialized = false;
    if (!read_locals(reader, take(reader, 2)))
        return false;
    reader->frame.locals = locals_from_array(&reader->verifier->space, reader->spare, reader->local_count);
    return read_stack(reader, take(reader, 2));
}

static bool read_stack_map(Verifier *verifier, uint32_t argument_slots)
{
    Attribute table = attribute_find(verifier->file, verifier->code->attributes, ATTRIBUTE_StackMapTable);
    if (table.length == 0)
        return true;
    MapReader reader = {verifier,
                        table.bytes,
                        table.bytes + table.length,
                        false,
                        verifier->frame,
                        argument_slots,
                        ARENA_NEW(&verifier->space.arena, Type, verifier->code->max_locals)};
    verifier->entry = table.bytes;
    uint32_t pc = UINT32_MAX; // each frame lies one past its step from the one before
    for (uint32_t count = take(&reader, 2), step = 0; count > 0; count--) {
        verifier->entry = reader.next < reader.end ? reader.next : table.bytes;
        if (!read_frame(&reader, &step) || !verify_within_budget(verifier))
            return false;
        if (reader.overran)
            break;
        pc += step + 1;
        if (!verify_is_instruction(verifier, pc))
            return verify_fail(verifier, RULE_BAD_FRAME,
                               "there is a frame for pc %u, where no instruction starts", pc);
        verifier->frames[pc] = frame_space_allocate(&verifier->space, sizeof reader.frame);
        *verifier->frames[pc] = reader.frame;
    }
    return (reader.next == reader.end && !reader.overran) ||
           malformed(&reader, "has bytes after its last frame");
}

typedef struct {
    Verifier *verifier;
    uint32_t target;
} Comparison;

static Type compare_local(void *context, uint32_t slot, Type declared, Type actual)
{
    Verifier *verifier = ((Comparison *)context)->verifier;
    if (verifier->fault.cause == NULL && !type_is_assignable(verifier->types, actual, declared)) {
        bool unset = actual.base == TYPE_TOP;
        verify_fail(verifier, unset ? RULE_UNSET_LOCAL : RULE_FRAME_MISMATCH,
                    "local %u %s the frame at pc %u declares", slot,
                    unset ? "is not set, as" : "is not of the type that", ((Comparison *)context)->target);
        verify_contrast(verifier, verify_describe_type(verifier, declared),
                        verify_describe_type(verifier, actual));
        verifier->fault.unset_slot = unset ? (int32_t)slot : -1;
    }
    return declared;
}

static bool stack_differs(Verifier *verifier, Rule rule, uint32_t target, const Stack *actual)
{
    verify_fail(verifier, rule, "the stack is not what the frame at pc %u declares", target);
    return verify_contrast(verifier, verify_describe_stack(verifier, verifier->frames[target]->stack),
                           verify_describe_stack(verifier, actual));
}

// JVMS 4.10.1.4: frameIsAssignable.
static bool match_frame(Verifier *verifier, uint32_t target, const TypeFrame *frame)
{
    const TypeFrame *declared = verifier->frames[target];
    if (declared == NULL)
        return verify_fail(verifier, RULE_MISSING_FRAME, "can lead to pc %u, which has no stack map frame",
                           target);
    if (stack_depth(frame->stack) != stack_depth(declared->stack))
        return stack_differs(verifier, RULE_STACK_HEIGHT, target, frame->stack);
    locals_combine(&verifier->space, declared->locals, frame->locals, compare_local,
                   &(Comparison){verifier, target});
    if (verifier->fault.cause != NULL)
        return false;
    verifier->space.work += 1 + stack_depth(frame->stack);
    for (const Stack *from = frame->stack, *to = declared->stack; from != to;
         from = from->below, to = to->below) {
        if (!type_is_assignable(verifier->types, from->type, to->type))
            return stack_differs(verifier, RULE_FRAME_MISMATCH, target, frame->stack);
    }
    if (frame->this_uninitialized && !declared->this_uninitialized)
        return verify_fail(verifier, RULE_FRAME_MISMATCH,
                           "the frame at pc %u takes this to be constructed already", target);
    return verify_within_budget(verifier);
}

bool verify_by_type_checking(Verifier *verifier)
{
    verifier->transfer = match_frame;
    uint32_t argument_slots = verify_enter_method(verifier);
    if (!verify_exception_table(verifier) || !verify_variable_ranges(verifier) ||
        !read_stack_map(verifier, argument_slots))
        return false;

    verifier->entry = NULL;
    bool falls_through = true;
    for (uint32_t pc = 0; pc < verifier->code->length;) {
        Instruction instruction = bytecode_decode(verifier->code->bytes, pc);
        verifier->pc = (int32_t)pc;
        verifier->before = verifier->frame;
        verifier->has_frame = falls_through;
        if (verifier->frames[pc] != NULL) {
            if (falls_through && !match_frame(verifier, pc, &verifier->frame))
                return false;
            verifier->before = verifier->frame = *verifier->frames[pc];
            verifier->has_frame = true;
        } else if (!falls_through) {
            return verify_fail(verifier, RULE_MISSING_FRAME,
                               "follows a jump, a return or a throw, but has no stack map frame");
        }
        if (!verify_operands(verifier, &instruction) || !verify_instruction(verifier, &instruction))
            return false;
        falls_through = bytecode_falls_through(instruction.opcode);
        pc += instruction.length;
    }
    return !falls_through || verify_falls_off(verifier);
}
