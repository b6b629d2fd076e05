// Looks up what instructions refer to, by the rules of resolution and access, in class files alone.
#include "tools/inspect/check/references.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/verify/message.h"
#include "tools/inspect/check/nearest.h"
#include "tools/inspect/instruction_text.h"
#include "util/c_string.h"

typedef struct {
    ClassLibrary *library;
    const KnownClass *class;
    const VerifyClient *client;
    Arena *arena;
    const MethodInfo *method;
    uint32_t pc;
} Use;

typedef struct {
    const char *error_class, *code;
} FaultKind;

static const FaultKind no_class = {"java/lang/NoClassDefFoundError", "no-such-class"},
                       no_field = {"java/lang/NoSuchFieldError", "no-such-field"},
                       no_method = {"java/lang/NoSuchMethodError", "no-such-method"},
                       wrong_kind = {"java/lang/IncompatibleClassChangeError", "wrong-kind"},
                       no_access = {"java/lang/IllegalAccessError", "no-access"},
                       no_instance = {"java/lang/InstantiationError", "abstract-class"};

// `nearest` is NULL if nothing is near. Returns false.
static bool report(const Use *use, FaultKind kind, const char *cause, const char *nearest, const char *fix)
{
    Buffer message = {0};
    fault_message_begin(&message, use->class->file, use->method, cause, kind.code);
    fault_message_add_place(&message, use->class->file, use->method->code, use->pc);
    fault_message_add(&message, "near:", nearest);
    fault_message_add(&message, "fix:", fix);
    use->client->report(use->client->context, &(VerifyFault){kind.error_class, kind.code, message.bytes,
                                                             use->method, .pc = (int32_t)use->pc});
    buffer_free(&message);
    return false;
}

static const KnownClass *find_class(const Use *use, Symbol name)
{
    return name == use->class->name ? use->class : use->client->load(use->client->context, name);
}

// JVMS 5.4.3.1. An array class has the members of Object. NULL if it is faulty or cannot be found.
static const KnownClass *resolve_class(const Use *use, Symbol name)
{
    if (name->text[0] == '[') {
        const char *element = name->text + strspn(name->text, "[");
        if (*element == 'L' && resolve_class(use, descriptor_class_name(&permanent_arena, element)) == NULL)
            return NULL;
        return find_class(use, symbol_of("java/lang/Object"));
    }
    bool must_be_found = !use->client->trust_missing_classes || library_is_jdk_name(use->library, name);
    if (must_be_found && name != use->class->name && library_find(use->library, name) == NULL) {
        report(use, no_class, arena_format(use->arena, "there is no class %s", name->text),
               nearest_class(use->library, use->arena, name),
               "Give the class's whole name, with its package, and put its folder or jar on the class path.");
        return NULL;
    }
    const KnownClass *class = find_class(use, name);
    if (class == NULL || (class->file->flags & ACC_PUBLIC) || verify_same_package(class, use->class))
        return class;
    report(use, no_access,
           arena_format(use->arena, "%s is not public, and is in another package", name->text), NULL,
           "Make the class public.");
    return NULL;
}

// Adds the class and its supertypes in the order of field lookup (JVMS 5.4.3.2). False if one is missing.
static bool gather_supertypes(const Use *use, const KnownClass *class, KnownClasses *types)
{
    if (class == NULL || types->count > 2 * MAX_SUPERTYPES)
        return false;
    for (size_t i = 0; i < types->count; i++) {
        if (types->items[i]->name == class->name)
            return true;
    }
    LIST_ADD_IN(use->arena, *types) = class;
    const ClassFile *file = class->file;
    bool whole = true;
    for (size_t i = 0; i < file->interface_count; i++) {
        Symbol name = pool_class_name(file, class_file_interface(file, i));
        whole &= name != NULL && gather_supertypes(use, find_class(use, name), types);
    }
    return (file->super_name == NULL || gather_supertypes(use, find_class(use, file->super_name), types)) &&
           whole;
}

typedef struct {
    const KnownClass *owner;
    const MemberInfo *member; // NULL if none was found
} Found;

// JVMS 2.9.3: MethodHandle.invokeExact and its kin take any descriptor.
static const MemberInfo *find_polymorphic(const KnownClass *class, Symbol name)
{
    if (!text_equals(class->name->text, "java/lang/invoke/MethodHandle") &&
        !text_equals(class->name->text, "java/lang/invoke/VarHandle"))
        return NULL;
    for (size_t i = 0; i < class->file->method_count; i++) {
        const MethodInfo *method = &class->file->methods[i];
        if (method->name == name && (method->flags & ACC_NATIVE) && (method->flags & ACC_VARARGS))
            return method;
    }
    return NULL;
}

// JVMS 5.4.3.2 to 5.4.3.4. A superclass's method comes before a superinterface's; an interface passes on
// neither its static nor its private methods, and takes only the public ones from Object.
static Found look_up(KnownClasses types, MemberRef wanted)
{
    bool is_method = wanted.descriptor->text[0] == '(';
    Found inherited = {0};
    for (size_t i = 0; i < types.count; i++) {
        const KnownClass *type = types.items[i];
        const MemberInfo *member = verify_find_member(type->file, wanted.name, wanted.descriptor);
        if (member == NULL && is_method)
            member = find_polymorphic(type, wanted.name);
        if (member == NULL)
            continue;
        if (i == 0 || !is_method)
            return (Found){type, member};
        if (type->file->flags & ACC_INTERFACE) {
            if (!(member->flags & (ACC_STATIC | ACC_PRIVATE)))
                inherited = (Found){type, member};
        } else if (!(types.items[0]->file->flags & ACC_INTERFACE) || (member->flags & ACC_PUBLIC)) {
            return (Found){type, member};
        }
    }
    return inherited;
}

static Symbol nest_host(const KnownClass *class)
{
    Symbol host = pool_class_name(class->file,
                                  attribute_index(class->file, class->file->attributes, ATTRIBUTE_NestHost));
    return host != NULL ? host : class->name;
}

// JVMS 5.4.4. The verifier has the further rule for a protected member's receiver.
static bool may_access(const Use *use, Found found)
{
    if (found.member->flags & ACC_PRIVATE)
        return nest_host(found.owner) == nest_host(use->class);
    if ((found.member->flags & ACC_PUBLIC) || verify_same_package(found.owner, use->class))
        return true;
    bool inherits = verify_missing_ancestor(use->class) != NULL;
    for (const KnownClass *class = use->class; class != NULL; class = class->super)
        inherits |= class->name == found.owner->name;
    return inherits && (found.member->flags & ACC_PROTECTED);
}

// The "linking exceptions" of the instructions that use fields and methods (JVMS 6.5).
static bool check_use(const Use *use, Opcode opcode, Found found)
{
    const char *member = nearest_describe(use->arena, found.owner, found.member);
    if (!may_access(use, found))
        return report(use, no_access, arena_format(use->arena, "%s cannot be used from this class", member),
                      NULL, "Make the member public, or use it through a method of its class.");
    bool is_static = found.member->flags & ACC_STATIC;
    if (is_static != (opcode == BC_getstatic || opcode == BC_putstatic || opcode == BC_invokestatic)) {
        const char *right = bytecode_is_invoke(opcode)
                                ? (is_static ? "invokestatic" : "invokevirtual")
                                : (is_static ? "getstatic or putstatic" : "getfield or putfield");
        return report(use, wrong_kind,
                      arena_format(use->arena, "%s is %sstatic", member, is_static ? "" : "not "), NULL,
                      arena_format(use->arena, "Use %s, %s.", right,
                                   is_static ? "with no object" : "with the object pushed first"));
    }
    bool writes_final =
        (opcode == BC_putstatic || opcode == BC_putfield) && (found.member->flags & ACC_FINAL);
    bool in_initializer = use->class->file->major_version < JAVA_VERSION(9) ||
                          text_equals(use->method->name->text, is_static ? "<clinit>" : "<init>");
    return !writes_final || (found.owner->name == use->class->name && in_initializer) ||
           report(use, no_access, arena_format(use->arena, "%s is final", member), NULL,
                  "Set a final field only in its own class's <init>, or <clinit> if it is static.");
}

static bool resolve_member(const Use *use, Opcode opcode, uint16_t index)
{
    MemberRef wanted = pool_member(use->class->file, index);
    const KnownClass *class = wanted.name != NULL ? resolve_class(use, wanted.class_name) : NULL;
    ConstantTag tag = pool_tag(use->class->file, index);
    // The verifier reports an entry that does not suit its instruction.
    if (class == NULL || (tag == CONSTANT_Fieldref) == bytecode_is_invoke(opcode))
        return false;
    if (wanted.class_name->text[0] == '[' && text_equals(wanted.name->text, "clone") &&
        text_equals(wanted.descriptor->text, "()Ljava/lang/Object;"))
        return true;
    bool is_interface = class->file->flags & ACC_INTERFACE;
    if (tag != CONSTANT_Fieldref && is_interface != (tag == CONSTANT_InterfaceMethodref))
        return report(
            use, wrong_kind,
            arena_format(use->arena, "%s is %s", class->name->text,
                         is_interface ? "an interface" : "a class"),
            NULL,
            is_interface
                ? "Refer to its methods by an InterfaceMethodref, and call them with invokeinterface."
                : "Refer to its methods by a Methodref, and call them with invokevirtual.");

    KnownClasses types = {0};
    LIST_ADD_IN(use->arena, types) = class;
    Found found = look_up(types, wanted);
    bool whole = true;
    if (found.member == NULL && wanted.name->text[0] != '<') { // constructors are not inherited
        types.count = 0;
        whole = gather_supertypes(use, class, &types);
        found = look_up(types, wanted);
    }
    if (!whole)
        return false;
    if (found.member != NULL)
        return check_use(use, opcode, found);
    const char *kind = tag == CONSTANT_Fieldref ? "field" : "method";
    const char *nearest = nearest_member(use->arena, types, wanted);
    return report(
        use, tag == CONSTANT_Fieldref ? no_field : no_method,
        arena_format(use->arena, "%s has no %s %s%s%s", class->name->text, kind, wanted.name->text,
                     tag == CONSTANT_Fieldref ? ":" : "", wanted.descriptor->text),
        nearest,
        nearest != NULL
            ? "The name and the whole descriptor must be those of the declaration, letter for letter."
            : arena_format(use->arena, "Declare the %s, or name the class that has it.", kind));
}

// JVMS 5.4.3.5: a method handle resolves as the instruction that it behaves like.
static void resolve_constant(const Use *use, uint16_t index)
{
    static const Opcode behaviours[] = {
        [REF_getField] = BC_getfield,
        [REF_getStatic] = BC_getstatic,
        [REF_putField] = BC_putfield,
        [REF_putStatic] = BC_putstatic,
        [REF_invokeVirtual] = BC_invokevirtual,
        [REF_invokeStatic] = BC_invokestatic,
        [REF_invokeSpecial] = BC_invokespecial,
        [REF_newInvokeSpecial] = BC_invokespecial,
        [REF_invokeInterface] = BC_invokeinterface,
    };
    const ClassFile *file = use->class->file;
    if (pool_tag(file, index) == CONSTANT_Class) {
        resolve_class(use, pool_class_name(file, index));
    } else if (pool_tag(file, index) == CONSTANT_MethodHandle) {
        MethodHandleRef handle = pool_method_handle(file, index);
        resolve_member(use, behaviours[handle.kind], handle.member_index);
    }
}

static void resolve(const Use *use, const Instruction *instruction)
{
    const ClassFile *file = use->class->file;
    uint16_t index = instruction->index;
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_Dynamic || tag == CONSTANT_InvokeDynamic) {
        BootstrapMethod bootstrap =
            class_file_bootstrap_method(file, pool_dynamic(file, index).bootstrap_index);
        resolve_constant(use, bootstrap.method_handle_index);
        for (size_t i = 0; i < bootstrap.argument_count; i++)
            resolve_constant(use, bootstrap_argument(bootstrap, i));
    } else if (instruction->opcode >= BC_getstatic && instruction->opcode <= BC_invokeinterface) {
        resolve_member(use, instruction->opcode, index);
    } else if (instruction->opcode == BC_new && tag == CONSTANT_Class) {
        const KnownClass *class = resolve_class(use, pool_class_name(file, index));
        if (class != NULL && (class->file->flags & (ACC_ABSTRACT | ACC_INTERFACE)))
            report(use, no_instance, arena_format(use->arena, "%s is abstract", class->name->text), NULL,
                   "Make an object of a class that implements it.");
    } else {
        resolve_constant(use, index);
    }
}

void references_check_class(ClassLibrary *library, const KnownClass *class, const VerifyClient *client)
{
    const ClassFile *file = class->file;
    Arena arena = {.scratch = true};
    // For each pool entry, a bit for each opcode that has used it. No two of those are a multiple of 64
    // apart.
    uint64_t *seen = ARENA_NEW(&arena, uint64_t, file->pool_count);
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        const CodeAttribute *code = method->code;
        for (uint32_t pc = 0; code != NULL && pc < code->length &&
                              bytecode_checked_length(code->bytes, code->length, pc) > 0;) {
            Instruction instruction = bytecode_decode(code->bytes, pc);
            uint64_t bit = (uint64_t)1 << instruction.opcode % 64;
            if (instruction_uses_pool(&instruction) && instruction.index < file->pool_count &&
                !(seen[instruction.index] & bit)) {
                seen[instruction.index] |= bit;
                resolve(&(Use){library, class, client, &arena, method, pc}, &instruction);
            }
            pc += instruction.length;
        }
    }
    arena_release(&arena);
}

typedef struct {
    ClassLibrary library;
    Arena *arena;
    const char *message;
} Explanation;

static const KnownClass *load_for_hint(void *context, Symbol name)
{
    return library_find(&((Explanation *)context)->library, name);
}

static bool keep_message(void *context, const VerifyFault *fault)
{
    Explanation *explanation = context;
    explanation->message = arena_format(explanation->arena, "%s", fault->message);
    return true;
}

const char *references_explain(const Targets *where, Arena *arena, const ClassFile *file,
                               const MethodInfo *method, uint32_t pc)
{
    Explanation explanation = {.library = library_open(where), .arena = arena};
    // A class that is not on the class path came from a loader whose other classes cannot be read here.
    const KnownClass *class = library_find(&explanation.library, file->name);
    Instruction instruction = bytecode_decode(method->code->bytes, pc);
    if (class != NULL && instruction_uses_pool(&instruction)) {
        KnownClass running = {file->name, file, class->super, class->loader};
        VerifyClient client = {.load = load_for_hint, .report = keep_message, .context = &explanation};
        resolve(&(Use){&explanation.library, &running, &client, arena, method, pc}, &instruction);
    }
    library_close(&explanation.library);
    return explanation.message;
}
