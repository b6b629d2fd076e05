// Turns a fault into a message for someone who is learning to write bytecode.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"
#include "util/terminal.h"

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

static void format_instruction(const Verifier *verifier, Buffer *out)
{
    Instruction instruction = bytecode_decode(verifier->code->bytes, verifier->pc);
    const BytecodeInfo *info = &bytecode_info[instruction.opcode];
    buffer_append_text(out, info->name);
    if (info->operands == OPERANDS_LOCAL || info->operands == OPERANDS_INCREMENT)
        buffer_format(out, " %d", instruction.index);
    if (info->operands == OPERANDS_BRANCH || info->operands == OPERANDS_BRANCH_WIDE)
        buffer_format(out, " %d", instruction.target);
    if (info->operands < OPERANDS_POOL_BYTE || info->operands > OPERANDS_DIMENSIONS)
        return;
    MemberRef member = pool_member(verifier->file, instruction.index);
    if (member.name != NULL) {
        buffer_format(out, " %s.%s%s%s", member.class_name->text, member.name->text,
                      member.descriptor->text[0] == '(' ? "" : ":", member.descriptor->text);
    } else if (pool_tag(verifier->file, instruction.index) == CONSTANT_Class) {
        buffer_format(out, " %s", pool_class_name(verifier->file, instruction.index)->text);
    } else {
        buffer_format(out, " #%d", instruction.index);
    }
}

static const char *describe_place(Verifier *verifier)
{
    Buffer text = {0};
    buffer_format(&text, "pc %d", verifier->pc);
    if (verify_is_instruction(verifier, verifier->pc)) {
        buffer_append_text(&text, ", ");
        format_instruction(verifier, &text);
    }
    int line = code_line_number(verifier->file, verifier->code, verifier->pc);
    Symbol source = class_file_source_name(verifier->file);
    if (line >= 0)
        buffer_format(&text, " (%s%s%d)", source != NULL ? source->text : "line", source != NULL ? ":" : " ",
                      line);
    return finish(verifier, &text);
}

static const char *describe_method(Verifier *verifier)
{
    Buffer text = {0};
    descriptor_format_class(&text, verifier->file->name->text, NAMES_QUALIFIED);
    buffer_format(&text, ".%s", verifier->method->name->text);
    descriptor_format_arguments(&text, verifier->method->descriptor, NAMES_SIMPLE);
    buffer_format(&text, ": %s [%s]", verifier->fault.cause, rules[verifier->fault.rule].code);
    return finish(verifier, &text);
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

static void add_line(Buffer *message, const char *label, const char *text)
{
    if (text == NULL)
        return;
    if (label != NULL)
        buffer_format(message, "\n    %-8s", label);
    terminal_append_escaped(message, text, strlen(text));
}

bool verify_report(Verifier *verifier)
{
    const Fault *fault = &verifier->fault;
    const char *path = verifier->has_frame ? explain_path(verifier) : NULL;
    Buffer message = {0};
    add_line(&message, NULL, describe_method(verifier));
    add_line(&message, "at:", verifier->pc != NO_PC ? describe_place(verifier) : NULL);
    add_line(&message, "needed:", fault->needed);
    add_line(&message, "found:", fault->found);
    if (verifier->has_frame) {
        add_line(&message, "locals:", describe_locals(verifier));
        add_line(&message, "stack:", verify_describe_stack(verifier, verifier->before.stack));
        add_line(&message, "path:", path != NULL ? path : "none; even code that cannot run is checked");
    }
    add_line(&message, "fix:", fault->fix);
    VerifyFault report = {fault->is_format_error ? "java/lang/ClassFormatError" : "java/lang/VerifyError",
                          rules[fault->rule].code, finish(verifier, &message)};
    const VerifyClient *client = verifier->types->client;
    return client->report(client->context, &report);
}
