// What a learner is told. An instruction that has no sentence here gets the general one of bytecodes.def.
#include "tools/watch/output/explain.h"

#include "tools/watch/output/phrases.h"
#include "tools/watch/output/readable.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

#include <fnmatch.h>

// In a sentence, @0, @1 and @2 are the operands, the deepest first; and @* is all of them.
// @v is the local, @r what the instruction reads, @o its operands in the code, @d the last of those, and @c
// its pool entry. The first pattern that fits is used.
static const struct {
    const char *pattern;
    const char *sentence;
} sentences[] = {
    {"?ipush", "Push the int @o."},
    {"ldc*", "Push @c, entry @o of the constant pool."},
    {"?aload", "Pop @0 and the index @1, and push that element@r."},
    {"?load*", "Push a copy of @v@r."},
    {"?astore", "Pop @0, the index @1 and @2, and store @2 in that element."},
    {"?store*", "Pop @0 into @v."},
    {"pop*", "Pop @* and keep nothing."},
    {"dup", "Push a second copy of @0."},
    {"dup2", "Push a second copy of @*."},
    {"swap", "Swap @0 and @1."},
    {"?add", "Pop @0 and @1, and push @0 + @1."},
    {"?sub", "Pop @0 and @1, and push @0 - @1."},
    {"?mul", "Pop @0 and @1, and push @0 * @1."},
    {"?div", "Pop @0 and @1, and push @0 / @1."},
    {"?rem", "Pop @0 and @1, and push the remainder, @0 % @1."},
    {"?neg", "Pop @0, and push it with the other sign."},
    {"?shl", "Pop @0 and @1, and push @0 << @1."},
    {"?shr", "Pop @0 and @1, and push @0 >> @1."},
    {"?ushr", "Pop @0 and @1, and push @0 >>> @1."},
    {"?and", "Pop @0 and @1, and push @0 & @1."},
    {"?or", "Pop @0 and @1, and push @0 | @1."},
    {"?xor", "Pop @0 and @1, and push @0 ^ @1."},
    {"iinc", "Add @d to @v@r, without touching the stack."},
    {"?2i", "Pop @0, and push it as an int."},
    {"?2l", "Pop @0, and push it as a long, which takes two slots."},
    {"?2f", "Pop @0, and push it as a float."},
    {"?2d", "Pop @0, and push it as a double, which takes two slots."},
    {"i2b", "Pop @0, and push what is left of it in a byte."},
    {"i2c", "Pop @0, and push what is left of it in a char."},
    {"i2s", "Pop @0, and push what is left of it in a short."},
    {"?cmp*", "Pop @0 and @1, and push -1, 0 or 1 as the first is less, equal or greater."},
    {"ifeq", "Pop @0, and jump to @o if it is 0 (false)."},
    {"ifne", "Pop @0, and jump to @o unless it is 0 (false)."},
    {"iflt", "Pop @0, and jump to @o if @0 < 0."},
    {"ifge", "Pop @0, and jump to @o if @0 >= 0."},
    {"ifgt", "Pop @0, and jump to @o if @0 > 0."},
    {"ifle", "Pop @0, and jump to @o if @0 <= 0."},
    {"if_acmpeq", "Pop @0 and @1, and jump to @o if they are one and the same object."},
    {"if_acmpne", "Pop @0 and @1, and jump to @o unless they are one and the same object."},
    {"if_icmpeq", "Pop @0 and @1, and jump to @o if @0 == @1."},
    {"if_icmpne", "Pop @0 and @1, and jump to @o if @0 != @1."},
    {"if_icmplt", "Pop @0 and @1, and jump to @o if @0 < @1."},
    {"if_icmpge", "Pop @0 and @1, and jump to @o if @0 >= @1."},
    {"if_icmpgt", "Pop @0 and @1, and jump to @o if @0 > @1."},
    {"if_icmple", "Pop @0 and @1, and jump to @o if @0 <= @1."},
    {"ifnull", "Pop @0, and jump to @o if it is null."},
    {"ifnonnull", "Pop @0, and jump to @o unless it is null."},
    {"goto*", "Jump to @o."},
    {"*switch", "Pop @0, and jump to the case for it, or else to the default."},
    {"?return", "Pop @0, discard this frame, and hand @0 to the caller."},
    {"return", "Discard this frame, and go back to the caller."},
    {"getstatic", "Push the static field @c@r."},
    {"putstatic", "Pop @0 into the static field @c."},
    {"getfield", "Pop @0, and push its field @c@r."},
    {"putfield", "Pop @0 and @1, and store @1 in that object's field @c."},
    {"invokestatic", "Pop @* and call @c."},
    {"invokespecial", "Pop @* and call exactly @c on @0."},
    {"invokedynamic", "Pop @* and call what the bootstrap method linked here for @c."},
    {"invoke*", "Pop @* and call @c, in the version that the class of @0 selects."},
    {"new", "Make a new @c with every field zero, and push it; no constructor has run yet."},
    {"newarray", "Pop @0, and push a new array of that many zeroed @o elements."},
    {"anewarray", "Pop @0, and push a new array of that many null @c elements."},
    {"multianewarray", "Pop @*, and push a new @c with those lengths."},
    {"arraylength", "Pop @0, and push its length."},
    {"athrow", "Pop @0 and throw it: look for a handler here, then in each caller."},
    {"checkcast", "Throw unless @0 can be cast to @c; it stays on the stack."},
    {"instanceof", "Pop @0, and push 1 if it is an instance of @c, or else 0."},
    {"monitorenter", "Pop @0 and take its lock, waiting while another thread holds it."},
    {"monitorexit", "Pop @0 and release its lock."},
};

static const char *sentence_for(Opcode opcode)
{
    static const char *found[BYTECODE_COUNT];
    for (size_t i = 0; found[opcode] == NULL && i < COUNT_OF(sentences); i++) {
        if (fnmatch(sentences[i].pattern, bytecode_info[opcode].name, 0) == 0)
            found[opcode] = sentences[i].sentence;
    }
    if (found[opcode] == NULL)
        found[opcode] = bytecode_info[opcode].sentence;
    return found[opcode];
}

static void append_operands(Buffer *out, const ModelFrame *frame, size_t count)
{
    if (count == 0)
        append_text(out, "nothing");
    for (size_t left = count; left > 0; left--) {
        append_value(out, frame->stack.items[frame->stack.count - left].value);
        append_text(out, left > 2 ? ", " : left == 2 ? " and " : "");
    }
    if (count > 1 && bytecode_is_invoke(frame->at->opcode))
        append_byte(out, ',');
}

static void append_local(Buffer *out, const ModelFrame *frame)
{
    const ListedVariable *variable = listing_variable_of(frame->method, frame->at);
    append_text(out, "local ");
    append_number(out, frame->at->local, 0);
    if (variable != NULL) {
        append_text(out, " (");
        append_text(out, variable->name);
        append_byte(out, ')');
    }
}

// The deepest is at position 0.
static const char *operand(const ModelFrame *frame, size_t position)
{
    size_t count = model_operand_count(frame);
    const char *value =
        position < count ? frame->stack.items[frame->stack.count - count + position].value : NULL;
    return value != NULL ? value : "?";
}

static void append_blank(Buffer *out, const Model *model, const ModelFrame *frame, char blank)
{
    const ListedInstruction *at = frame->at;
    const Cell *read = blank == 'r' ? model_cell_read_by(model, frame) : NULL;
    if (blank >= '0' && blank <= '2') {
        append_value(out, operand(frame, (size_t)(blank - '0')));
    } else if (blank == '*') {
        append_operands(out, frame, model_operand_count(frame));
    } else if (blank == 'v') {
        append_local(out, frame);
    } else if (blank == 'o' || blank == 'c') {
        append_text(out, blank == 'o' ? at->operands : at->comment);
    } else if (blank == 'd' && strchr(at->operands, ' ') != NULL) {
        append_text(out, strrchr(at->operands, ' ') + 1);
    } else if (read != NULL && read->value != NULL) {
        append_text(out, ", which is ");
        append_value(out, read->value);
    }
}

// The sentence for an instruction whose operands make it throw (JVMS 6.5), or NULL.
static const char *sentence_for_failure(const Model *model, const ModelFrame *frame)
{
    Opcode opcode = frame->at->opcode;
    bool on_element =
        (opcode >= BC_iaload && opcode <= BC_saload) || (opcode >= BC_iastore && opcode <= BC_sastore);
    bool on_object = on_element || (opcode >= BC_getfield && opcode <= BC_invokespecial) ||
                     opcode == BC_invokeinterface || opcode == BC_arraylength || opcode == BC_athrow ||
                     opcode == BC_monitorenter || opcode == BC_monitorexit;
    bool divides = opcode == BC_idiv || opcode == BC_irem || opcode == BC_ldiv || opcode == BC_lrem;
    if (on_object && text_equals(operand(frame, 0), "A:null"))
        return "Pop @* and throw a NullPointerException: this needs an object, and null is none.";
    if (divides && text_equals(value_without_kind(operand(frame, 1)), "0"))
        return "Pop @0 and @1, and throw an ArithmeticException: integers cannot be divided by zero.";
    if ((opcode == BC_newarray || opcode == BC_anewarray) && *value_without_kind(operand(frame, 0)) == '-')
        return "Pop @0, and throw a NegativeArraySizeException: no array can have that length.";
    const ModelObject *array = on_element ? model_object(model, operand(frame, 0)) : NULL;
    if (array != NULL &&
        (*value_without_kind(operand(frame, 1)) == '-' || value_as_index(operand(frame, 1)) >= array->length))
        return "Pop @*, and throw an ArrayIndexOutOfBoundsException: @0 has no element @1.";
    return NULL;
}

// Where the operands do not show why it threw.
static const char *sentence_for_throw(Opcode opcode)
{
    if (opcode == BC_athrow)
        return sentence_for(opcode);
    if (opcode == BC_checkcast)
        return "Try to cast @0 to @c, which throws.";
    if (bytecode_is_invoke(opcode))
        return "Pop @* and call @c, which throws.";
    if (opcode == BC_aastore)
        return "Pop @*, and throw: an array of that type cannot hold @2.";
    return "Pop @* and throw: this instruction cannot be carried out.";
}

void explain_instruction(Buffer *out, const Model *model, const ModelFrame *frame, bool throws)
{
    if (frame->calling) {
        buffer_format(out, "Wait for %s to return.", frame->at->comment);
        return;
    }
    const char *text = sentence_for_failure(model, frame);
    if (text == NULL)
        text = throws ? sentence_for_throw(frame->at->opcode) : sentence_for(frame->at->opcode);
    for (const char *blank; (blank = strchr(text, '@')) != NULL; text = blank + 2) {
        append_bytes(out, text, (size_t)(blank - text));
        append_blank(out, model, frame, blank[1]);
    }
    append_text(out, text);
}

bool explain_identity(Buffer *out, const Model *model, const ModelFrame *frame)
{
    if (frame->at->opcode != BC_if_acmpeq && frame->at->opcode != BC_if_acmpne)
        return false;
    append_readable(out, model, operand(frame, 0));
    append_text(out, " and ");
    append_readable(out, model, operand(frame, 1));
    append_text(out,
                text_equals(operand(frame, 0), operand(frame, 1)) ? " are the same" : " are not the same");
    append_text(out, " object");
    return true;
}

void explain_note_change(Changes *changes, const Model *model, const Event *event)
{
    // In the view of lines, what a constructor has put into an object is seen where the object is stored.
    if (event->kind == EVENT_STEP && watch_settings.detail == DETAIL_LINES &&
        text_equals(event->name, "invokespecial"))
        changes->count = 0;
    if (event->kind != EVENT_OBJECT && event->kind != EVENT_ELEMENTS)
        return;
    // Such events also add to what is known: of an object that was closed, or of the far end of an array.
    const ModelObject *object = model_object_by_id(model, event->object);
    bool is_news =
        object != NULL &&
        (object->shape != NULL || (object->count > 0 && object->length <= WHOLE_ARRAY &&
                                   (object->length <= SHOWN_ELEMENTS || object->told_after != model->step)));
    for (size_t i = 0; i < changes->count; i++)
        is_news &= changes->objects[i] != event->object;
    if (is_news && changes->count < COUNT_OF(changes->objects))
        changes->objects[changes->count++] = event->object;
}

bool explain_next_change(Buffer *out, const Model *model, Changes *changes)
{
    const ModelObject *object = NULL;
    while (object == NULL && changes->count > 0)
        object = model_object_by_id(model, changes->objects[--changes->count]);
    if (object == NULL)
        return false;
    append_value(out, object->value);
    append_text(out, " is now ");
    append_contents(out, model, object, FEW_MEMBERS);
    return true;
}

// Appends the sentence with `value` for its @v and `text` for its @t.
static bool say(Buffer *out, const char *sentence, const char *value, const char *text)
{
    for (; *sentence != '\0'; sentence++) {
        if (*sentence != '@')
            append_byte(out, *sentence);
        else if (*++sentence == 'v')
            append_value(out, value);
        else
            append_text(out, text);
    }
    return true;
}

static bool explain_class(Buffer *out, const Event *event)
{
    static const char *const remarks[][2] = {
        {"loaded", "load @t"},
        {"linked", "verify and link @t"},
        {"initializing", "initialise @t"},
        {"erroneous", "@t could not be initialised, and can never be used"},
    };
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (strcmp(event->state, remarks[i][0]) == 0)
            return say(out, remarks[i][1], NULL, event->name);
    }
    return false;
}

static bool explain_end(Buffer *out, const Event *event)
{
    if (strcmp(event->state, "exit") == 0)
        buffer_format(out, "the program ended with status %lld", (long long)event->number);
    else if (strcmp(event->state, "max-steps") == 0)
        append_text(out, "the program was stopped by --max-steps");
    else
        append_text(out, "the recording ends here, before the program did");
    return true;
}

bool explain_event(Buffer *out, const Model *model, const Event *event)
{
    const ModelFrame *frame = model_top_frame(model_thread(model, event->thread));
    const char *title = frame == NULL ? "?" : frame->method->title;
    bool is_quiet = watch_settings.options.quiet_vm != NULL || watch_settings.detail != DETAIL_BYTECODES;
    switch (event->kind) {
    case EVENT_CLASS:
        return (!is_quiet || text_equals(event->state, "erroneous")) && explain_class(out, event);
    case EVENT_VERIFY:
        buffer_format(out, "the verifier rejects %s: %.*s", event->name, (int)strcspn(event->text, "\n"),
                      event->text);
        return true;
    case EVENT_RESOLVE:
        if (!event->earlier && !is_quiet)
            buffer_format(out, "resolve #%lld %s %s -> %s", (long long)event->number, event->state,
                          event->name, event->text);
        return !event->earlier && !is_quiet;
    case EVENT_SET:
        if (event->name != NULL && say(out, "@t = ", NULL, event->name))
            append_readable(out, model, event->value);
        return event->name != NULL;
    case EVENT_CALL:
        say(out, "enter @t", NULL, event->name);
        return event->text == NULL || say(out, ", called by @t", NULL, event->text);
    case EVENT_RETURN:
        say(out, event->value == NULL ? "@t returns" : "@t returns ", NULL, title);
        if (event->value != NULL)
            append_readable(out, model, event->value);
        return true;
    case EVENT_THROW:
        return say(out, event->text == NULL ? "throw @v" : "throw @v: @t", event->value, event->text);
    case EVENT_HANDLER:
        say(out, "@t catches @v, and goes on at ", event->value, title);
        append_number(out, event->pc, 0);
        return true;
    case EVENT_UNWIND:
        return say(out, "@t has no handler for @v, so its frame is discarded", event->value, title);
    case EVENT_MONITOR:
        return say(out, strcmp(event->state, "enter") == 0 ? "lock @v" : "unlock @v", event->value, NULL);
    case EVENT_THREAD:
        return strcmp(event->state, "ended") == 0 && say(out, "thread @t ends", NULL, event->name);
    case EVENT_DEADLOCK:
        return say(out, "deadlock: @t", NULL, event->text);
    case EVENT_END:
        return explain_end(out, event);
    default:
        return false;
    }
}

void explain_arguments(Buffer *out, const Model *model, const ListedMethod *method, const Event *call,
                       const char *before)
{
    for (size_t slot = 0; slot < call->values.count; slot++) {
        if (*call->values.items[slot] == '\0')
            continue;
        append_text(out, before);
        before = ", ";
        listing_append_local(out, listing_variable_name(method, (int)slot, (int)call->pc), (int)slot);
        append_text(out, " = ");
        append_readable(out, model, call->values.items[slot]);
    }
}

bool explain_resumption(Buffer *out, const Event *event)
{
    if (event->kind != EVENT_SET || event->stack.items == NULL || watch_settings.detail != DETAIL_BYTECODES)
        return false;
    append_text(out, "the call returns; the stack is ");
    append_stack(out, event->stack);
    return true;
}
