// Runs the verifier on one class, and keeps what it says.
#include "tools/inspect/check/checker.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/verify/message.h"

typedef struct {
    ClassLibrary *library;
    Arena *arena;
    const ClassFile *file;
    MethodFindings *methods;
} Findings;

static const KnownClass *load(void *context, Symbol name)
{
    return library_find(((Findings *)context)->library, name);
}

static bool keep_fault(void *context, const VerifyFault *fault)
{
    Findings *findings = context;
    VerifyFault *kept = arena_copy(findings->arena, fault, sizeof *fault);
    kept->message = arena_format(findings->arena, "%s", fault->message);
    findings->methods[fault->method - findings->file->methods].fault = kept;
    return true;
}

static void keep_types(void *context, const MethodInfo *method, uint32_t pc, const char *stack,
                       const char *locals)
{
    Findings *findings = context;
    findings->methods[method - findings->file->methods].types[pc] =
        arena_format(findings->arena, "stack %s   locals %s", stack, locals);
}

static Findings verify(ClassLibrary *library, const TargetClass *target, bool with_types)
{
    ClassFileError error;
    const KnownClass *class = library_load_target(library, target, &error);
    if (class == NULL)
        return (Findings){0};
    const ClassFile *file = class->file;
    Findings findings = {library, target->arena, file,
                         ARENA_NEW(target->arena, MethodFindings, file->method_count + 1)};
    for (size_t i = 0; with_types && i < file->method_count; i++) {
        if (file->methods[i].code != NULL)
            findings.methods[i].types = ARENA_NEW(target->arena, const char *, file->methods[i].code->length);
    }
    verify_methods(class, &(VerifyClient){load, keep_fault, &findings, .trust_missing_classes = true,
                                          .note_types = with_types ? keep_types : NULL});
    return findings;
}

const MethodFindings *checker_verify(ClassLibrary *library, const TargetClass *target)
{
    return verify(library, target, true).methods;
}

const VerifyFault *checker_first_fault(ClassLibrary *library, const TargetClass *target)
{
    Findings findings = verify(library, target, false);
    for (size_t i = 0; findings.file != NULL && i < findings.file->method_count; i++) {
        if (findings.methods[i].fault != NULL)
            return findings.methods[i].fault;
    }
    return NULL;
}

const char *checker_explain_format_fault(const TargetClass *target)
{
    Arena *arena = target->arena;
    ClassFileError error = {0};
    const ClassFile *file = class_file_parse(arena, target->bytes, target->length, &error);
    if (error.class_name != NULL || file->name == NULL || file->name->text[0] == '[')
        return NULL;
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method->code == NULL || method->name == NULL || method->descriptor == NULL ||
            !is_method_descriptor((Utf8){method->descriptor->text, method->descriptor->length},
                                  file->major_version))
            continue;
        bool has_this = !(method->flags & ACC_STATIC);
        int slots = descriptor_argument_slots(method->descriptor) + has_this;
        if (slots <= method->code->max_locals)
            continue;
        Buffer message = {0};
        fault_message_begin(&message, file, method,
                            arena_format(arena, "%s arguments take %d local%s, but max_locals is %d",
                                         has_this ? "`this` and the" : "the", slots, slots == 1 ? "" : "s",
                                         method->code->max_locals),
                            "max-locals");
        uint32_t needed = verify_locals_needed(method);
        fault_message_add(
            &message,
            "fix:", arena_format(arena, "Raise max_locals to %u (`.limit locals %u`).", needed, needed));
        const char *text = arena_format(arena, "%s", message.bytes);
        buffer_free(&message);
        return text;
    }
    return NULL;
}
