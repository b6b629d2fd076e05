// Turns a fault into a message for someone who is learning to write bytecode.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"
#include "loader/verify/message.h"

enum { MOST_SLOTS_SHOWN = 24 };

static const struct {
    const char *code;
    const char *fix;
} rules[] = {
#define RULE(name, code, fix) {code, fix},
#include "loader/verify/rules.def"
#undef RULE
};

bool verify_fail(Verifier *verifier, Rule rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&verifier->space.arena, format, arguments);
    va_end(arguments);
    verifier->fault = (Fault){.rule = rule, .cause = cause, .fix = rules[rule].fix, .unset_slot = -1};
    return false;
}

bool verify_contrast(Verifier *verifier, const char *needed, const char *found)
{
    verifier->fault.needed = needed;
    verifier->fault.found = found;
    return false;
}

bool verify_advise(Verifier *verifier, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    verifier->fault.fix = arena_vformat(&verifier->space.arena, format, arguments);
    va_end(arguments);
    return false;
}

bool verify_as_format_error(Verifier *verifier)
{
    verifier->fault.is_format_error = true;
    return false;
}

// Moves the text into the method's arena.
static const char *finish(Verifier *verifier, Buffer *text)
{
    const char *kept = arena_copy_text(&verifier->space.arena, buffer_text(text), text->length);
    buffer_free(text);
    return kept;
}

static void format_type(const Verifier *verifier, Buffer *out, Type type)
{
    switch (type.base) {
    case TYPE_TOP:
        buffer_append_text(out, "no usable value");
        return;
    case TYPE_SECOND_HALF:
        buffer_append_text(out, "half of a long or double");
        return;
    case TYPE_NULL:
        buffer_append_text(out, "null");
        return;
    case TYPE_RETURN_ADDRESS:
        buffer_format(out, "return address of the subroutine at %d", type.pc);
        return;
    case TYPE_UNINITIALIZED_THIS:
        buffer_append_text(out, "unconstructed this");
        return;
    case TYPE_UNINITIALIZED: {
        Symbol name = pool_class_name(verifier->file, read_u2(verifier->code->bytes + type.pc + 1));
        buffer_append_text(out, "unconstructed ");
        descriptor_format_class(out, name != NULL ? name->text : "object", NAMES_QUALIFIED);
        buffer_format(out, " from pc %d", type.pc);
        return;
    }
    case TYPE_CLASS:
        descriptor_format_class(out, ((Symbol)widen(type.name))->text, NAMES_QUALIFIED);
        break;
    default:
        buffer_append_text(out, descriptor_primitive_name(type.base));
        break;
    }
    for (int i = 0; i < type.dimensions; i++)
        buffer_append_text(out, "[]");
}

const char *verify_describe_type(Verifier *verifier, Type type)
{
    Buffer text = {0};
    format_type(verifier, &text, type);
    return finish(verifier, &text);
}

// Bottom first, and only the top of a deep one.
static void format_stack(const Verifier *verifier, Buffer *out, const Stack *top, int room)
{
    if (top->type.base == TYPE_SECOND_HALF)
        top = top->below;
    if (top->below != NULL && room == 1)
        buffer_append_text(out, "...");
    else if (top->below != NULL)
        format_stack(verifier, out, top->below, room - 1);
    if (top->below != NULL)
        buffer_append_text(out, ", ");
    format_type(verifier, out, top->type);
}

const char *verify_describe_stack(Verifier *verifier, const Stack *stack)
{
    Buffer text = {0};
    buffer_append_byte(&text, '[');
    if (stack != NULL)
        format_stack(verifier, &text, stack, MOST_SLOTS_SHOWN);
    buffer_append_byte(&text, ']');
    return finish(verifier, &text);
}

// Those that are usable.
static const char *describe_locals(Verifier *verifier)
{
    Buffer text = {0};
    int shown = 0;
    for (uint32_t slot = 0; slot < verifier->code->max_locals; slot++) {
        Type type = locals_get(&verifier->space, verifier->before.locals, slot);
        if (type.base == TYPE_TOP || type.base == TYPE_SECOND_HALF)
            continue;
        if (shown > 0)
            buffer_append_text(&text, ", ");
        if (shown++ == MOST_SLOTS_SHOWN) {
            buffer_append_text(&text, "...");
            break;
        }
        Symbol name = code_local_variable(verifier->file, verifier->code, slot, verifier->pc).name;
        buffer_format(&text, name != NULL ? "%u (%s): " : "%u: ", slot, name != NULL ? name->text : "");
        format_type(verifier, &text, type);
    }
    return shown > 0 ? finish(verifier, &text) : "none set";
}

void verify_note_types(Verifier *verifier)
{
    const VerifyClient *client = verifier->types->client;
    client->note_types(client->context, verifier->method, (uint32_t)verifier->pc,
                       verify_describe_stack(verifier, verifier->before.stack), describe_locals(verifier));
}

// For a local that is unusable, a path that never sets it. If there is none, its value was lost in another
// way.
static const char *explain_path(Verifier *verifier)
{
    Fault *fault = &verifier->fault;
    if (fault->unset_slot < 0)
        return verify_describe_path(verifier, -1);
    TypeFrame frame = verifier->frame;
    bool is_argument = (uint32_t)fault->unset_slot < verify_enter_method(verifier);
    verifier->frame = frame;
    const char *path = is_argument ? NULL : verify_describe_path(verifier, fault->unset_slot);
    if (path != NULL)
        return path;
    fault->cause = arena_format(&verifier->space.arena, "local %d has been set, but is no longer usable",
                                fault->unset_slot);
    fault->fix =
        verifier->types->inferring
            ? "Paths that meet must agree on its kind, and a long or double needs both its slots. Give each "
              "variable its own local."
            : "Each stack map frame on the way must declare it, and a long or double needs both its slots.";
    return verify_describe_path(verifier, -1);
}

bool verify_report(Verifier *verifier)
{
    const Fault *fault = &verifier->fault;
    const char *path = verifier->has_frame ? explain_path(verifier) : NULL;
    Buffer message = {0};
    fault_message_begin(&message, verifier->file, verifier->method, fault->cause, rules[fault->rule].code);
    if (verifier->pc != NO_PC)
        fault_message_add_place(&message, verifier->file, verifier->code, (uint32_t)verifier->pc);
    fault_message_add(&message, "needed:", fault->needed);
    fault_message_add(&message, "found:", fault->found);
    if (verifier->has_frame) {
        fault_message_add(&message, "locals:", describe_locals(verifier));
        fault_message_add(&message, "stack:", verify_describe_stack(verifier, verifier->before.stack));
        fault_message_add(&message,
                          "path:", path != NULL ? path : "none; even code that cannot run is checked");
    }
    fault_message_add(&message, "fix:", fault->fix);
    const uint8_t *place = verifier->entry != NULL
                               ? verifier->entry
                               : verifier->code->bytes + (verifier->pc != NO_PC ? verifier->pc : 0);
    VerifyFault report = {
        .error_class = fault->is_format_error ? "java/lang/ClassFormatError" : "java/lang/VerifyError",
        .code = rules[fault->rule].code,
        .message = finish(verifier, &message),
        .method = verifier->method,
        .pc = verifier->pc,
        .offset = (uint32_t)(place - verifier->file->bytes),
    };
    const VerifyClient *client = verifier->types->client;
    return client->report(client->context, &report);
}
