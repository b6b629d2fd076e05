// The attributes of a class, a member or a Code attribute (JVMS 4.7). They stay in the file until asked for.
#pragma once

#include "util/symbol.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ClassFile ClassFile;

// JVMS table 4.7-C. The places are Class, Field, Method, cOde and Record component.
#define ATTRIBUTE_KINDS(X)                                                                                   \
    /* name, places, first major version */                                                                  \
    X(Code, "M", 45)                                                                                         \
    X(ConstantValue, "F", 45)                                                                                \
    X(StackMapTable, "O", 50)                                                                                \
    X(LineNumberTable, "O", 45)                                                                              \
    X(LocalVariableTable, "O", 45)                                                                           \
    X(LocalVariableTypeTable, "O", 49)                                                                       \
    X(Exceptions, "M", 45)                                                                                   \
    X(InnerClasses, "C", 45)                                                                                 \
    X(EnclosingMethod, "C", 49)                                                                              \
    X(Synthetic, "CFM", 45)                                                                                  \
    X(Signature, "CFMR", 49)                                                                                 \
    X(SourceFile, "C", 45)                                                                                   \
    X(SourceDebugExtension, "C", 45)                                                                         \
    X(Deprecated, "CFM", 45)                                                                                 \
    X(RuntimeVisibleAnnotations, "CFMR", 49)                                                                 \
    X(RuntimeInvisibleAnnotations, "CFMR", 49)                                                               \
    X(RuntimeVisibleParameterAnnotations, "M", 49)                                                           \
    X(RuntimeInvisibleParameterAnnotations, "M", 49)                                                         \
    X(RuntimeVisibleTypeAnnotations, "CFMOR", 49)                                                            \
    X(RuntimeInvisibleTypeAnnotations, "CFMOR", 49)                                                          \
    X(AnnotationDefault, "M", 49)                                                                            \
    X(BootstrapMethods, "C", 51)                                                                             \
    X(MethodParameters, "M", 45)                                                                             \
    X(Module, "C", 53)                                                                                       \
    X(ModulePackages, "C", 53)                                                                               \
    X(ModuleMainClass, "C", 53)                                                                              \
    X(NestHost, "C", 55)                                                                                     \
    X(NestMembers, "C", 55)                                                                                  \
    X(Record, "C", 60)                                                                                       \
    X(PermittedSubclasses, "C", 61)

typedef enum {
    ATTRIBUTE_Unknown,
#define X(name, places, version) ATTRIBUTE_##name,
    ATTRIBUTE_KINDS(X)
#undef X
        ATTRIBUTE_KIND_COUNT
} AttributeKind;

// A run of attributes that is known to lie within the file.
typedef struct {
    uint32_t offset; // of the first one, just after attributes_count
    uint16_t count;
} Attributes;

typedef struct {
    const uint8_t *bytes; // the contents, after the name and the length; NULL if there is no such attribute
    uint32_t length;
    uint16_t name_index;
} Attribute;

// The first attribute of this kind. Like the VM, it sees none in a file too old to have that kind.
// In a file from class_file_load the contents are well formed, apart from annotations and stack maps.
Attribute attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind);
// Takes the first attribute off `rest`; false when none is left.
bool attribute_next(const ClassFile *file, Attributes *rest, Attribute *attribute);
// By its name alone.
AttributeKind attribute_kind(const ClassFile *file, Attribute attribute);
const char *attribute_kind_name(AttributeKind kind);
// Whether the kind means something in this version of the format, at this place (a letter of the table).
bool attribute_applies(const ClassFile *file, AttributeKind kind, char place);

// An entry of InnerClasses (JVMS 4.7.6). Each index is into the pool, and 0 where the class has no such
// thing.
typedef struct {
    uint16_t inner, outer, simple_name;
    uint16_t flags; // as the source declared them
} Nesting;

// The entry at `position` of the class's InnerClasses attribute. Past the last, all its members are 0.
Nesting nesting_at(Attribute inner_classes, size_t position);
// What `file` says of the class called `name`; all 0 if nothing.
Nesting nesting_find(const ClassFile *file, Symbol name);

// For an attribute that is one pool index (ConstantValue, Signature, NestHost): that index, or 0 if it is
// absent.
uint16_t attribute_index(const ClassFile *file, Attributes attributes, AttributeKind kind);
