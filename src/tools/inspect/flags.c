#include "tools/inspect/flags.h"

#include "classfile/class_file.h"
#include "util/basics.h"

#include <string.h>

// In javap's order. The owners are Class, Inner class, Field, Method, Parameter, mOdule, Requires, Exports
// (or opens) and reSolution.
static const char owner_letters[] = "CIFMPORES";
static const struct {
    uint32_t bit;
    const char *owners;
    const char *name;
    const char *modifier;
} known_flags[] = {
    {ACC_PUBLIC, "CIFM", "ACC_PUBLIC", "public "},
    {ACC_PRIVATE, "IFM", "ACC_PRIVATE", "private "},
    {ACC_PROTECTED, "IFM", "ACC_PROTECTED", "protected "},
    {ACC_STATIC, "IFM", "ACC_STATIC", "static "},
    {ACC_FINAL, "CIFMP", "ACC_FINAL", "final "},
    {ACC_SUPER, "C", "ACC_SUPER", ""},
    {ACC_SYNCHRONIZED, "M", "ACC_SYNCHRONIZED", "synchronized "},
    {0x0020, "O", "ACC_OPEN", "open "},
    {0x0020, "R", "ACC_TRANSITIVE", ""},
    {ACC_VOLATILE, "F", "ACC_VOLATILE", "volatile "},
    {ACC_BRIDGE, "M", "ACC_BRIDGE", ""},
    {0x0040, "R", "ACC_STATIC_PHASE", ""},
    {ACC_TRANSIENT, "F", "ACC_TRANSIENT", "transient "},
    {ACC_VARARGS, "M", "ACC_VARARGS", ""},
    {ACC_NATIVE, "M", "ACC_NATIVE", "native "},
    {ACC_INTERFACE, "CI", "ACC_INTERFACE", ""},
    {ACC_ABSTRACT, "CIM", "ACC_ABSTRACT", "abstract "},
    {ACC_STRICT, "M", "ACC_STRICT", "strictfp "},
    {0x8000, "OE", "ACC_MANDATED", ""},
    {0x8000, "P", "ACC_MANDATED", "mandated "},
    {ACC_SYNTHETIC, "CIFMORE", "ACC_SYNTHETIC", ""},
    {ACC_SYNTHETIC, "P", "ACC_SYNTHETIC", "synthetic "},
    {ACC_ANNOTATION, "CI", "ACC_ANNOTATION", ""},
    {ACC_ENUM, "CIF", "ACC_ENUM", ""},
    {ACC_MODULE, "C", "ACC_MODULE", ""},
    {0x8000, "R", "ACC_MANDATED", ""},
    {0x0001, "S", "DO_NOT_RESOLVE_BY_DEFAULT", ""},
    {0x0002, "S", "WARN_DEPRECATED", ""},
    {0x0004, "S", "WARN_DEPRECATED_FOR_REMOVAL", ""},
    {0x0008, "S", "WARN_INCUBATING", ""},
};

static bool has_flag(FlagsOwner owner, uint32_t flags, size_t known)
{
    return (flags & known_flags[known].bit) &&
           strchr(known_flags[known].owners, owner_letters[owner]) != NULL;
}

void flags_append_names(Buffer *out, FlagsOwner owner, uint32_t flags, const char *separator)
{
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        if (has_flag(owner, flags, i)) {
            flags &= ~known_flags[i].bit;
            buffer_append_text(out, known_flags[i].name);
            buffer_append_text(out, flags != 0 ? separator : "");
        }
    }
    for (uint32_t bit = 0x8000; bit != 0; bit >>= 1) {
        if (flags & bit) {
            flags &= ~bit;
            buffer_format(out, "0x%x%s", bit, flags != 0 ? separator : "");
        }
    }
}

void flags_append_modifiers(Buffer *out, FlagsOwner owner, uint32_t flags)
{
    if (owner <= FLAGS_INNER_CLASS && (flags & ACC_INTERFACE))
        flags &= ~(uint32_t)ACC_ABSTRACT;
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        if (has_flag(owner, flags, i))
            buffer_append_text(out, known_flags[i].modifier);
    }
}
