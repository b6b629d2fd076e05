// The format checks of a class as a whole (JVMS 4.1) and of its fields (4.5) and methods (4.6).
#include "classfile/format.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    VISIBILITY_FLAGS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    CLASS_FLAGS = ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT | ACC_SYNTHETIC |
                  ACC_ANNOTATION | ACC_ENUM,
    FIELD_FLAGS =
        VISIBILITY_FLAGS | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT | ACC_SYNTHETIC | ACC_ENUM,
    METHOD_FLAGS = VISIBILITY_FLAGS | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_BRIDGE | ACC_VARARGS |
                   ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT | ACC_SYNTHETIC,
    PREVIEW_MINOR_VERSION = 65535,
};

bool format_throw(FormatCheck *check, const char *error_class, const char *format, ...)
{
    check->error->class_name = error_class;
    check->error->offset = check->offset;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check->error->message, sizeof check->error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool format_fail(FormatCheck *check, const char *format, ...)
{
    char cause[sizeof check->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return format_throw(check, CLASS_FORMAT_ERROR, "%s in class file %s", cause, check->name);
}

int format_compare_keys(const void *left, const void *right)
{
    uint64_t first = *(const uint64_t *)left;
    uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

const uint64_t *format_find_duplicate(uint64_t *keys, size_t count)
{
    if (count > 1)
        qsort(keys, count, sizeof *keys, format_compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (keys[i] == keys[i - 1])
            return &keys[i];
    }
    return NULL;
}

static bool check_version(FormatCheck *check)
{
    static const char error[] = "java/lang/UnsupportedClassVersionError";
    int major = check->version;
    int minor = check->file->minor_version;
    int newest = check->options->newest_version;
    check->offset = 4;
    if (major > newest) {
        return format_throw(
            check, error,
            "%s has been compiled by a more recent version of the Java Runtime (class file version "
            "%d.%d), this version of the Java Runtime only recognizes class file versions up to %d.0",
            check->name, major, minor, newest);
    }
    const char *fault = "an invalid major version";
    if (major >= JAVA_VERSION(1)) {
        if (major < JAVA_VERSION(12) || minor == 0)
            return true;
        fault = "an invalid non-zero minor version";
        if (minor == PREVIEW_MINOR_VERSION && major == newest) {
            return check->options->preview || check->options->trusted ||
                   format_throw(
                       check, error,
                       "Preview features are not enabled for %s (class file version %d.%d). Try running "
                       "with '--enable-preview'",
                       check->name, major, minor);
        }
        if (minor == PREVIEW_MINOR_VERSION) {
            fault =
                arena_format(&check->scratch,
                             "preview features that are unsupported. This version of the Java Runtime only "
                             "recognizes preview features for class file version %d.%d",
                             newest, minor);
        }
    }
    return format_throw(check, error, "%s (class file version %d.%d) was compiled with %s", check->name,
                        major, minor, fault);
}

// Compilers before Java 6 did not always mark interfaces as abstract.
static uint16_t with_implied_flags(uint16_t flags, int version)
{
    return (flags & ACC_INTERFACE) && version < JAVA_VERSION(6) ? flags | ACC_ABSTRACT : flags;
}

bool format_check_class_flags(FormatCheck *check, uint16_t flags)
{
    if ((flags & ACC_MODULE) && check->version >= JAVA_VERSION(9)) {
        return format_throw(check, "java/lang/NoClassDefFoundError",
                            "%s is not a class because access_flag ACC_MODULE is set", check->name);
    }
    flags = with_implied_flags(flags, check->version);
    bool interface = flags & ACC_INTERFACE;
    int forbidden = flags & ACC_ABSTRACT ? ACC_FINAL : 0;
    if (check->version >= JAVA_VERSION(5))
        forbidden |= interface ? ACC_SUPER | ACC_ENUM : ACC_ANNOTATION;
    if ((flags & forbidden) || (interface && !(flags & ACC_ABSTRACT)))
        return format_throw(check, CLASS_FORMAT_ERROR, "Illegal class modifiers in class %s: 0x%X",
                            check->name, flags);
    return true;
}

static bool check_own_name(FormatCheck *check)
{
    const ClassFile *file = check->file;
    const char *wanted = check->options->name;
    check->offset = file->flags_offset + 2;
    if (pool_tag(file, file->this_class) != CONSTANT_Class || file->name == NULL)
        return format_fail(check, "Invalid this class index %u in constant pool", file->this_class);
    if (file->name->text[0] == '[')
        return format_fail(check, "Bad class name");
    if (wanted != NULL && strcmp(wanted, file->name->text) != 0) {
        return format_throw(check, "java/lang/NoClassDefFoundError", "%s (wrong name: %s)", wanted,
                            file->name->text);
    }
    check->name = file->name->text;
    return true;
}

static bool check_supertypes(FormatCheck *check)
{
    const ClassFile *file = check->file;
    check->offset = file->flags_offset + 4;
    if (file->super_class == 0 ? strcmp(file->name->text, "java/lang/Object") != 0
                               : pool_tag(file, file->super_class) != CONSTANT_Class)
        return format_fail(check, "Invalid superclass index %u", file->super_class);
    if (file->super_name != NULL && file->super_name->text[0] == '[')
        return format_fail(check, "Bad superclass name");
    if ((file->flags & ACC_INTERFACE) && file->super_name != symbol_of("java/lang/Object"))
        return format_fail(check, "Interfaces must have java.lang.Object as superclass");

    uint64_t *names = ARENA_NEW(&check->scratch, uint64_t, file->interface_count);
    for (uint32_t i = 0; i < file->interface_count; i++) {
        uint16_t index = class_file_interface(file, i);
        check->offset = file->flags_offset + 8 + 2 * i;
        if (pool_tag(file, index) != CONSTANT_Class)
            return format_fail(check, "Interface name has bad constant pool index %u", index);
        if (pool_class_name(file, index)->text[0] == '[')
            return format_fail(check, "Bad interface name");
        names[i] = narrow(pool_class_name(file, index));
    }
    const uint64_t *twice = format_find_duplicate(names, file->interface_count);
    return twice == NULL ||
           format_fail(check, "Duplicate interface name \"%s\"", ((Symbol)widen((Narrow)*twice))->text);
}

static bool has_one_visibility(int flags)
{
    return __builtin_popcount(flags & VISIBILITY_FLAGS) <= 1;
}

static bool field_flags_are_legal(const FormatCheck *check, int flags)
{
    if (!(check->file->flags & ACC_INTERFACE))
        return has_one_visibility(flags) && !((flags & ACC_FINAL) && (flags & ACC_VOLATILE));
    int free = ACC_SYNTHETIC | (check->version < JAVA_VERSION(5) ? ACC_ENUM : 0);
    return (flags & ~free) == (ACC_PUBLIC | ACC_STATIC | ACC_FINAL);
}

static bool method_flags_are_legal(const FormatCheck *check, int flags, bool constructor)
{
    bool since_5 = check->version >= JAVA_VERSION(5);
    bool interface = check->file->flags & ACC_INTERFACE;
    int forbidden = 0;
    if (flags & ACC_ABSTRACT) {
        forbidden |= ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_NATIVE;
        if (since_5)
            forbidden |= ACC_SYNCHRONIZED | (check->version < JAVA_VERSION(17) ? ACC_STRICT : 0);
    }
    if (constructor)
        forbidden |= ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                     (since_5 ? ACC_BRIDGE : 0);
    if (interface && check->version >= JAVA_VERSION(8)) {
        forbidden |= ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE;
        if (!(flags & (ACC_PUBLIC | ACC_PRIVATE)))
            return false;
    } else if (interface && !((flags & ACC_PUBLIC) && (flags & ACC_ABSTRACT))) {
        return false;
    }
    return has_one_visibility(flags) && !(flags & forbidden);
}

static bool check_field(FormatCheck *check, const FieldInfo *field)
{
    const uint8_t *info = check->file->bytes + field->offset;
    if (!field_flags_are_legal(check, field->flags)) {
        return format_throw(check, CLASS_FORMAT_ERROR, "Illegal field modifiers in class %s: 0x%X",
                            check->name, field->flags);
    }
    return format_check_field(check, read_u2(info + 2), read_u2(info + 4)) &&
           format_check_attributes(check, field->attributes, 'F', field);
}

static bool is_class_initializer(const MethodInfo *method)
{
    return method->name != NULL && method->name->text[0] == '<' &&
           strcmp(method->name->text, "<clinit>") == 0;
}

static bool check_method(FormatCheck *check, const MethodInfo *method)
{
    const uint8_t *info = check->file->bytes + method->offset;
    bool constructor = method->name != NULL && strcmp(method->name->text, "<init>") == 0;
    if (constructor && (check->file->flags & ACC_INTERFACE))
        return format_fail(check, "Interface cannot have a method named <init>");
    if (!format_check_method(check, read_u2(info + 2), read_u2(info + 4)))
        return false;
    if (is_class_initializer(method)) {
        if (!(method->flags & ACC_STATIC))
            return format_fail(check, "Method <clinit> is not static");
    } else if (!method_flags_are_legal(check, method->flags, constructor)) {
        return format_throw(check, CLASS_FORMAT_ERROR, "Method %s in class %s has illegal modifiers: 0x%X",
                            method->name->text, check->name, method->flags);
    }

    int slots = descriptor_argument_slots(method->descriptor) + !(method->flags & ACC_STATIC);
    bool needs_code = !(method->flags & (ACC_NATIVE | ACC_ABSTRACT));
    if (slots > MAX_ARGUMENT_SLOTS)
        return format_fail(check, "Too many arguments in method signature");
    if (needs_code && method->code == NULL)
        return format_fail(check, "Absent Code attribute in method that is not native or abstract");
    if (!needs_code && method->code != NULL)
        return format_fail(check, "Code attribute in native or abstract methods");
    if (needs_code && slots > method->code->max_locals)
        return format_fail(check, "Arguments can't fit into locals");
    return format_check_attributes(check, method->attributes, 'M', method);
}

static bool check_members(FormatCheck *check, const MemberInfo *members, size_t count, bool methods)
{
    uint64_t *keys = ARENA_NEW(&check->scratch, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        check->offset = members[i].offset;
        if (!(methods ? check_method : check_field)(check, &members[i]))
            return false;
        keys[i] = (uint64_t)narrow(members[i].name) << 32 | narrow(members[i].descriptor);
    }
    const uint64_t *twice = format_find_duplicate(keys, count);
    return twice == NULL ||
           format_fail(check, "Duplicate %s name \"%s\" with signature \"%s\"", methods ? "method" : "field",
                       ((Symbol)widen((Narrow)(*twice >> 32)))->text, ((Symbol)widen((Narrow)*twice))->text);
}

// JVMS 4.1, 4.5, 4.6: unassigned bits are ignored, and so are nearly all the flags of <clinit>.
static void normalize_member_flags(ClassFile *file)
{
    for (size_t i = 0; i < file->field_count; i++)
        file->fields[i].flags &= FIELD_FLAGS;
    for (size_t i = 0; i < file->method_count; i++) {
        MethodInfo *method = &file->methods[i];
        method->flags &= METHOD_FLAGS;
        if (is_class_initializer(method))
            method->flags = file->major_version < JAVA_VERSION(7) ? ACC_STATIC : method->flags & ACC_STATIC;
    }
}

// Faults are reported in the order of the file, since their error classes differ. A fault that the parser
// found is already in `check->error`, and stands unless one comes before it.
static bool check_class(FormatCheck *check)
{
    const ClassFile *file = check->file;
    bool whole = check->error->class_name == NULL;
    bool trusted = check->options->trusted || check->options->well_formed;
    if (!whole && check->error->offset == 0)
        return false;
    if (!check_version(check) || file->flags_offset == 0)
        return false;
    if (!trusted && !format_check_pool(check))
        return false;
    check->offset = file->flags_offset;
    if (!format_check_class_flags(check, file->flags & (CLASS_FLAGS | ACC_MODULE)) ||
        !check_own_name(check) || !whole)
        return false;
    return trusted ||
           (check_supertypes(check) && check_members(check, file->fields, file->field_count, false) &&
            check_members(check, file->methods, file->method_count, true) &&
            format_check_attributes(check, file->attributes, 'C', NULL));
}

// The parser does not know the class's name, so its messages stop just short of it.
static void complete_message(ClassFileError *error, const char *name)
{
    static const char ending[] = " class file";
    size_t length = strlen(error->message);
    if (length >= strlen(ending) && strcmp(error->message + length - strlen(ending), ending) == 0 &&
        strcmp(error->message, "Truncated class file") != 0)
        snprintf(error->message + length, sizeof error->message - length, " %s", name);
}

ClassFile *class_file_load(Arena *arena, const uint8_t *bytes, size_t length, const ClassFileOptions *options,
                           ClassFileError *error)
{
    ClassFile *file = class_file_parse(arena, bytes, length, error);
    FormatCheck check = {
        .file = file,
        .options = options,
        .error = error,
        .name = options->name != NULL    ? options->name
                : options->label != NULL ? options->label
                                         : "<Unknown>",
        .version = file->major_version,
        .scratch = {.scratch = true},
    };
    normalize_member_flags(file);
    bool sound = check_class(&check);
    arena_release(&check.scratch);
    if (!sound) {
        complete_message(error, check.name);
        return NULL;
    }
    file->flags = with_implied_flags(file->flags & CLASS_FLAGS, file->major_version);
    return file;
}
