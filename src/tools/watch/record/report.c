// Reads the real frames and objects, and describes them as events.
#include "classfile/descriptor.h"
#include "loader/invoke/call_site.h"
#include "loader/resolve.h"
#include "runtime/box.h"
#include "runtime/frame.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/contents.h"
#include "tools/watch/record/library_call.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/record/values.h"
#include "util/c_string.h"

enum { LONGEST_NAME = 60, LONGEST_MESSAGE = 200 };

static TextsBuilder list;
static Buffer first_text, second_text;

static Buffer *emptied(Buffer *buffer)
{
    buffer_extend(buffer, 0);
    buffer_truncate(buffer, 0);
    return buffer;
}

// Tells of the objects that the event names, and then of the event.
static void send(const Event *event)
{
    contents_describe();
    stream_emit(event);
}

static void append_frame_slot(Buffer *out, const WatchedFrame *frame, int slot)
{
    append_slot(out, frame->kinds.kinds[slot], frame->slots[slot]);
}

static const char *reference_text(Buffer *out, Ref object)
{
    append_slot(emptied(out), 'A', (Slot){.ref = object});
    return out->bytes;
}

static Texts stack_texts(const WatchedFrame *frame)
{
    for (int slot = frame->watched->listed->max_locals, end = watched_stack_end(frame); slot < end; slot++) {
        if (frame->kinds.kinds[slot] == KIND_NONE)
            continue;
        append_frame_slot(&list.text, frame, slot);
        texts_end_item(&list);
    }
    return texts_take(&list);
}

void report_thread(Watched *watched, const char *state)
{
    if (watched->name == NULL) {
        Ref name = object_get_ref(watched->thread->object, jdk.thread_name);
        emptied(&first_text);
        if (name != 0)
            append_java_string(&first_text, name, LONGEST_NAME);
        if (first_text.length == 0)
            append_number(&first_text, watched->id, 0);
        watched->name = memory_copy_text(first_text.bytes);
    }
    stream_emit(&(Event){EVENT_THREAD, .thread = watched->id, .name = watched->name, .state = state});
}

static void report_monitor(const Watched *watched, const char *state, const char *value)
{
    send(&(Event){EVENT_MONITOR, .thread = watched->id, .state = state, .value = value});
}

// Who made a call that no watched instruction made itself; NULL if a thread starts with it.
static const char *describe_caller(const Watched *watched, const WatchedFrame *frame)
{
    const Frame *watched_caller = watched->depth > 1 ? frame[-1].record : NULL;
    const Method *generated = NULL;
    FrameWalk walk = frame_walk(watched->thread);
    frame_walk_next(&walk);
    while (frame->method->name != jdk.initializer_name && frame_walk_next(&walk) &&
           walk.record != watched_caller) {
        if (!walk.method->hidden) {
            append_method_title(emptied(&first_text), walk.method);
            return first_text.bytes;
        }
        generated = walk.method;
    }
    if (generated != NULL)
        return strstr(generated->class->name->text, "$$Lambda") != NULL ? "the lambda's generated class"
                                                                        : "a method handle";
    return watched_caller != NULL || frame->method->name == jdk.initializer_name ? "the VM" : NULL;
}

void report_call(const Watched *watched)
{
    WatchedFrame *frame = &watched->frames.items[watched->depth - 1];
    const Method *method = frame->method;
    const ListedMethod *listed = frame->watched->listed;
    if (!frame->direct && watched->depth > 1)
        library_call_refresh(watched->thread, frame - 1);
    else if (!frame->direct)
        contents_refresh_all();
    if (frame->class->statics.count > 0)
        contents_name(method->class->mirror);
    for (int slot = 0; slot < method->argument_slots; slot++) {
        if (frame->kinds.kinds[slot] == 'A' && frame->slots[slot].ref != 0 && !frame->direct)
            contents_refresh(frame->slots[slot].ref);
        if (frame->kinds.kinds[slot] != KIND_NONE)
            append_frame_slot(&list.text, frame, slot);
        texts_end_item(&list);
    }
    send(&(Event){EVENT_CALL, .thread = watched->id, .frame = frame->id, .method = listed->id,
                  .name = listed->title, .values = texts_take(&list), .direct = frame->direct,
                  .text = frame->direct ? NULL : describe_caller(watched, frame)});
    if (method->flags & ACC_SYNCHRONIZED) {
        free(frame->lock);
        frame->lock = memory_copy_text(reference_text(
            &first_text, method->flags & ACC_STATIC ? method->class->mirror : frame->slots[0].ref));
        report_monitor(watched, "enter", frame->lock);
    }
}

static void hold(WatchedFrame *frame, Ref object)
{
    if (object == 0 || frame->held_count == HELD_OBJECTS)
        return;
    GlobalHandle *handle = &frame->held[frame->held_count++];
    if (*handle == NULL)
        *handle = global_handle_new_weak(object);
    else
        global_handle_set(*handle, object);
}

static bool accesses_element(Opcode opcode)
{
    return (opcode >= BC_iaload && opcode <= BC_saload) || (opcode >= BC_iastore && opcode <= BC_sastore);
}

static bool accesses_field(Opcode opcode)
{
    return opcode >= BC_getstatic && opcode <= BC_putfield;
}

bool report_prepare(WatchedFrame *frame)
{
    Opcode opcode = frame->instruction.opcode;
    int first = watched_stack_end(frame) - frame->at->pops;
    const Slot *operands = frame->slots + first;
    if (bytecode_is_invoke(opcode) || opcode == BC_monitorenter || opcode == BC_monitorexit) {
        for (int i = 0; i < frame->at->pops; i++)
            hold(frame, frame->kinds.kinds[first + i] == 'A' ? operands[i].ref : 0);
    } else if (accesses_element(opcode)) {
        Ref array = operands[0].ref;
        hold(frame, array);
        frame->element = operands[1].i;
        return array != 0 && (uint32_t)frame->element < (uint32_t)array_length(array) &&
               (opcode != BC_aastore || operands[2].ref == 0 ||
                class_is_assignable(object_class(operands[2].ref), object_class(array)->component));
    } else if (accesses_field(opcode)) {
        bool is_static = opcode <= BC_putstatic;
        hold(frame, is_static ? 0 : operands[0].ref);
        if (resolved_entry(frame->method->class, frame->instruction.index) == NULL)
            return false;
        const Field *field = peek_field_for(frame->method, opcode, frame->instruction.index);
        return field != NULL && (is_static ? class_is_initialized(field->class) : frame->held_count > 0);
    }
    return false;
}

static void append_target(Buffer *out, const WatchedFrame *frame, ConstantTag tag, const void *entry)
{
    const Field *field = entry;
    const Method *method = entry;
    if (tag == CONSTANT_Fieldref) {
        append_text(out, field->flags & ACC_STATIC ? "static field of " : "field of ");
        append_text(out, watched_class(field->class)->name);
        if (!(field->flags & ACC_STATIC))
            buffer_format(out, ", at offset %u", field->offset);
    } else if (tag == CONSTANT_Methodref || tag == CONSTANT_InterfaceMethodref) {
        append_text(out, method->flags & ACC_STATIC             ? "static method "
                         : method->name == jdk.constructor_name ? "constructor "
                                                                : "method ");
        append_method_title(out, method);
    } else if (tag == CONSTANT_Class) {
        append_text(out, "class ");
        append_full_class_name(out, ((const Class *)entry)->name->text);
    } else if (tag == CONSTANT_InvokeDynamic) {
        const ClassFile *file = frame->method->class->file;
        BootstrapMethod bootstrap =
            class_file_bootstrap_method(file, pool_dynamic(file, frame->instruction.index).bootstrap_index);
        append_text(out, "call site linked by ");
        append_class_name(
            out, pool_member(file, pool_method_handle(file, bootstrap.method_handle_index).member_index)
                     .class_name->text);
    } else {
        append_text(out, tag == CONSTANT_String ? "interned String" : "constant");
    }
}

void report_resolution(const Watched *watched, const WatchedFrame *frame)
{
    uint16_t index = (uint16_t)frame->at->pool_index;
    if (index == 0 || frame->class->reported[index])
        return;
    const ClassFile *file = frame->method->class->file;
    ConstantTag tag = pool_tag(file, index);
    const void *entry = tag == CONSTANT_InvokeDynamic
                            ? (const void *)call_site_peek(frame->method, frame->at->pc)
                            : resolved_entry(frame->method->class, index);
    if (entry == NULL || (tag >= CONSTANT_Integer && tag <= CONSTANT_Double))
        return;
    frame->class->reported[index] = true;
    MemberRef member = pool_member(file, index);
    emptied(&first_text);
    if (member.name != NULL) {
        append_safe(&first_text, member.class_name->text);
        append_byte(&first_text, '.');
        append_safe(&first_text, member.name->text);
    } else {
        append_text(&first_text, tag == CONSTANT_Class ? listing_constant(frame->class->listing, index)->text
                                                       : frame->at->comment);
    }
    append_target(emptied(&second_text), frame, tag, entry);
    stream_emit(&(Event){EVENT_RESOLVE, .thread = watched->id, .method = frame->watched->listed->id,
                         .number = index, .state = pool_tag_name(tag), .name = first_text.bytes,
                         .text = second_text.bytes});
}

// The field or element that an instruction has read or written. The object is null for any other instruction.
typedef struct {
    Ref object;
    size_t offset;
    const Field *field;
} Access;

static Access access_of(const WatchedFrame *frame)
{
    Opcode opcode = frame->instruction.opcode;
    Ref held = frame->held_count > 0 ? *frame->held[0] : 0;
    if (accesses_element(opcode) && held != 0)
        return (Access){
            held, sizeof(Array) + ((size_t)frame->element << object_class(held)->shape.element_shift), NULL};
    const Field *field =
        accesses_field(opcode) ? resolved_entry(frame->method->class, frame->instruction.index) : NULL;
    if (field == NULL)
        return (Access){0};
    return (Access){field->flags & ACC_STATIC ? field->class->mirror : held, field->offset, field};
}

static void report_local(const Watched *watched, WatchedFrame *frame)
{
    int slot = frame->at->local;
    const ListedVariable *variable = listing_variable_of(frame->watched->listed, frame->at);
    char *kind = &frame->kinds.kinds[slot];
    if (variable != NULL && descriptor_kind(kind) == 'I' && descriptor_kind(variable->type) == 'I')
        *kind = flow_exact_kind(variable->type);
    listing_append_local(emptied(&first_text), variable != NULL ? variable->name : NULL, slot);
    append_frame_slot(emptied(&second_text), frame, slot);
    send(&(Event){EVENT_SET, .thread = watched->id, .frame = frame->id, .number = slot,
                  .name = first_text.bytes, .value = second_text.bytes});
}

void report_step(const Watched *watched, WatchedFrame *frame, int64_t number, Outcome outcome, int next_pc)
{
    Opcode opcode = frame->instruction.opcode;
    bool done = outcome == OUTCOME_DONE;
    Access access = done ? access_of(frame) : (Access){0};
    bool writes = access.object != 0 && *bytecode_info[opcode].pushes == '\0';
    report_resolution(watched, frame);
    if (access.object != 0 && !writes)
        contents_refresh_at(access.object, access.offset);
    else if (writes)
        contents_name(access.object);
    else if (outcome != OUTCOME_CALLING && bytecode_is_invoke(opcode))
        library_call_refresh(watched->thread, frame);
    if (done && bytecode_is_invoke(opcode))
        library_call_note_result(frame);
    if (access.object != 0 && opcode == BC_baload && object_class(access.object)->component->primitive == 'Z')
        frame->kinds.kinds[watched_stack_end(frame) - 1] = 'Z';

    bool jumped = next_pc != NO_PC && (uint32_t)next_pc != frame->instruction.pc + frame->instruction.length;
    send(&(Event){EVENT_STEP, .step = number, .thread = watched->id, .frame = frame->id, .pc = frame->at->pc,
                  .name = frame->at->op, .line = frame->at->line, .stack = stack_texts(frame),
                  .next = jumped ? next_pc : NO_PC, .calling = outcome == OUTCOME_CALLING,
                  .threw = outcome == OUTCOME_THREW});
    if (writes)
        contents_report_write(watched->id, access.object, access.offset, access.field);
    else if (done && (bytecode_is_store(opcode) || opcode == BC_iinc))
        report_local(watched, frame);
    else if (done && (opcode == BC_monitorenter || opcode == BC_monitorexit))
        report_monitor(watched, opcode == BC_monitorenter ? "enter" : "exit",
                       reference_text(&first_text, *frame->held[0]));
}

void report_resumed(const Watched *watched, WatchedFrame *frame)
{
    library_call_refresh(watched->thread, frame);
    library_call_note_result(frame);
    send(&(Event){EVENT_SET, .thread = watched->id, .frame = frame->id, .number = -1,
                  .stack = stack_texts(frame)});
}

static void report_unlock(const Watched *watched, const WatchedFrame *frame)
{
    if (frame->method->flags & ACC_SYNCHRONIZED)
        report_monitor(watched, "exit", frame->lock);
}

void report_return(const Watched *watched, WatchedFrame *frame)
{
    char type = *descriptor_return_type(frame->method->descriptor);
    report_unlock(watched, frame);
    if (type != 'V') {
        // JVMS 6.5 ireturn: the result is narrowed to its type, as a field of that type would narrow it.
        Slot result = frame->slots[watched_stack_end(frame)];
        Slot narrowed;
        if (descriptor_kind(&type) == 'I') {
            value_store(&narrowed, type, result);
            result = value_load(&narrowed, type);
        }
        append_slot(emptied(&first_text), type, result);
    }
    send(&(Event){EVENT_RETURN, .thread = watched->id, .frame = frame->id, .direct = frame->direct,
                  .value = type != 'V' ? first_text.bytes : NULL});
}

// The exception's class and its superclasses.
static Texts class_names(Ref exception)
{
    for (const Class *class = object_class(exception); class != jdk.object_class; class = class->super) {
        append_full_class_name(&list.text, class->name->text);
        texts_end_item(&list);
    }
    return texts_take(&list);
}

// JVMS 2.10: the first entry that covers the pc and takes the exception, or -1. Classes are compared by name,
// since resolving one could run Java code. A `finally`, which throws again, counts only if `takes_finally`.
static int matching_entry(const Method *method, int pc, Ref exception, bool takes_finally)
{
    const CodeAttribute *code = method->info != NULL ? method->info->code : NULL;
    for (int i = 0; code != NULL && i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        if (pc < handler.start_pc || pc >= handler.end_pc)
            continue;
        const Class *class = object_class(exception);
        while (handler.catch_type != 0 && class != NULL &&
               class->name != pool_class_name(method->class->file, handler.catch_type))
            class = class->super;
        if (handler.catch_type == 0 ? takes_finally : class != NULL)
            return i;
    }
    return -1;
}

static bool is_caught_further_out(const Thread *thread)
{
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    while (frame_walk_next(&walk)) {
        if (matching_entry(walk.method, walk.bci, thread->exception, false) >= 0)
            return true;
    }
    return false;
}

void report_exception(Watched *watched, WatchedFrame *frame, int handler_pc)
{
    Ref exception = watched->thread->exception;
    if (frame->phase == FRAME_CALLING)
        library_call_refresh(watched->thread, frame);
    Event event = {EVENT_THROW, .thread = watched->id, .frame = frame->id,
                   .value = reference_text(&first_text, exception)};
    if (watched->thrown == NULL)
        watched->thrown = global_handle_new_weak(0);
    if (*watched->thrown != exception || frame->instruction.opcode == BC_athrow) {
        Ref message = object_get_ref(exception, jdk.throwable_message);
        if (message != 0)
            append_java_string(emptied(&second_text), message, LONGEST_MESSAGE);
        event.text = message != 0 ? second_text.bytes : NULL;
        event.names = class_names(exception);
        send(&event);
    }
    global_handle_set(watched->thrown, handler_pc < 0 ? exception : 0);
    if (handler_pc < 0)
        report_unlock(watched, frame);
    event.kind = handler_pc < 0 ? EVENT_UNWIND : EVENT_HANDLER;
    event.pc = handler_pc;
    event.text = NULL;
    event.names = (Texts){0};
    if (handler_pc >= 0)
        event.number = matching_entry(frame->method, frame->at->pc, exception, true);
    else
        event.caught = watched->depth == 1 && is_caught_further_out(watched->thread);
    send(&event);
}
