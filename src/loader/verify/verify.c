// Verifies a class method by method, by type checking or by type inference as its version requires.
#include "loader/verify/method.h"

#include "classfile/names.h"
#include "util/basics.h"

// In slots visited and bytes allocated, for one method. The JDK's most demanding method needs under a
// hundredth.
enum { WORK_LIMIT = 256 << 20 };

bool verify_within_budget(Verifier *verifier)
{
    return verifier->space.work <= WORK_LIMIT ||
           verify_fail(verifier, RULE_TOO_COMPLEX,
                       "verifying the method takes more work than this VM allows");
}

bool verify_falls_off(Verifier *verifier)
{
    return verify_fail(verifier, RULE_FALLS_OFF, "execution runs past the end of the code");
}

// JVMS 4.10.1.6: the receiver and the arguments are the first locals.
uint32_t verify_enter_method(Verifier *verifier)
{
    Type locals[MAX_ARGUMENT_SLOTS];
    uint32_t count = 0;
    verifier->frame = (TypeFrame){0};
    if (!(verifier->method->flags & ACC_STATIC)) {
        bool constructing =
            strcmp(verifier->method->name->text, "<init>") == 0 && verifier->file->super_name != NULL;
        verifier->frame.this_uninitialized = constructing;
        locals[count++] = constructing ? type_simple(TYPE_UNINITIALIZED_THIS) : verifier->types->this_type;
    }
    for (uint32_t i = 0; i < verifier->signature->argument_count; i++) {
        locals[count++] = verifier->signature->arguments[i];
        if (type_is_wide(verifier->signature->arguments[i]))
            locals[count++] = type_simple(TYPE_SECOND_HALF);
    }
    verifier->frame.locals = locals_from_array(&verifier->space, locals, count);
    return count;
}

// The caller releases the verifier's arena.
static bool verify_method(Verifier *verifier, TypeSystem *types, const MethodInfo *method)
{
    *verifier = (Verifier){
        .types = types,
        .file = types->file,
        .method = method,
        .code = method->code,
        .signature = type_signature(types, method->descriptor),
        .pc = NO_PC,
    };
    frame_space_start(&verifier->space, method->code->max_locals);
    verifier->frames = ARENA_NEW(&verifier->space.arena, TypeFrame *, method->code->length);
    return verify_find_instructions(verifier) &&
           (types->inferring ? verify_by_type_inference : verify_by_type_checking)(verifier);
}

static const KnownClass *load_nothing(UNUSED void *context, UNUSED Symbol name)
{
    return NULL;
}

// It verifies the method again with room to spare, to see how deep the stack gets. That trial loads no class,
// so a running program cannot notice it.
bool verify_advise_limits(Verifier *verifier)
{
    const CodeAttribute *code = verifier->code;
    if (code->max_stack == UINT16_MAX && code->max_locals == UINT16_MAX)
        return false;
    CodeAttribute roomy_code = *code;
    roomy_code.max_stack = roomy_code.max_locals = UINT16_MAX;
    MethodInfo roomy = *verifier->method;
    roomy.code = &roomy_code;
    TypeSystem types = *verifier->types;
    types.client = &(VerifyClient){.load = load_nothing, .trust_missing_classes = true};
    types.arena = (Arena){.scratch = true};
    types.classes = types.signatures = (Table){0};
    Verifier trial;
    const char *bound = verify_method(&trial, &types, &roomy) ? "" : "at least ";
    arena_release(&trial.space.arena);
    arena_release(&types.arena);

    uint32_t stack = trial.deepest, locals = verify_locals_needed(verifier->method);
    if (stack > code->max_stack && locals > code->max_locals)
        return verify_advise(
            verifier, "Raise max_stack to %s%u and max_locals to %u (`.limit stack %u`, `.limit locals %u`).",
            bound, stack, locals, stack, locals);
    if (stack > code->max_stack)
        return verify_advise(verifier, "Raise max_stack to %s%u (`.limit stack %u`).", bound, stack, stack);
    return locals > code->max_locals &&
           verify_advise(verifier, "Raise max_locals to %u (`.limit locals %u`).", locals, locals);
}

typedef enum {
    TYPE_CHECKING,
    TYPE_CHECKING_QUIETLY, // stops at the first fault, and reports it only if it is final
    TYPE_INFERENCE,
} Pass;

typedef enum { SOUND, FAULTY, UNDECIDED } Verdict;

static Verdict verify_pass(TypeSystem *types, Pass pass)
{
    Verdict verdict = SOUND;
    types->inferring = pass == TYPE_INFERENCE;
    bool go_on = true;
    for (size_t i = 0; go_on && i < types->file->method_count; i++) {
        const MethodInfo *method = &types->file->methods[i];
        if (method->code == NULL)
            continue;
        Verifier verifier;
        if (!verify_method(&verifier, types, method) || types->load_failed) {
            bool quiet = pass == TYPE_CHECKING_QUIETLY;
            verdict = quiet && !types->load_failed && !verifier.fault.is_final ? UNDECIDED : FAULTY;
            go_on = !types->load_failed && verdict == FAULTY && verify_report(&verifier) && !quiet;
        }
        arena_release(&verifier.space.arena);
    }
    return verdict;
}

bool verify_methods(const KnownClass *class, const VerifyClient *client)
{
    TypeSystem types = {
        .class = class,
        .file = class->file,
        .client = client,
        .arena = {.scratch = true},
        .this_type = type_of_class(class->name),
        .object_type = type_of_class(symbol_of("java/lang/Object")),
        .throwable_type = type_of_class(symbol_of("java/lang/Throwable")),
    };
    // JVMS 4.10: version 50 may fall back on inference, since tools of its day left stack maps out.
    int version = class->file->major_version;
    Verdict verdict = version == JAVA_VERSION(6) ? verify_pass(&types, TYPE_CHECKING_QUIETLY) : UNDECIDED;
    if (verdict == UNDECIDED)
        verdict = verify_pass(&types, version > JAVA_VERSION(6) ? TYPE_CHECKING : TYPE_INFERENCE);
    arena_release(&types.arena);
    return verdict == SOUND;
}
