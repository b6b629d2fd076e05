// The VM's one seam to the JDK's private classes and fields. classes.def lists them, and each becomes a
// member of `jdk`, which is filled in as the class is loaded. methods.h lists the methods that the VM calls.
//
//     object_get_ref(throwable, jdk.throwable_cause)        class == jdk.string_class
//
// So a field's offset can be used wherever an object of its class is at hand. Versions of the JDK are told
// apart by what they declare: an absent class is NULL, and an absent optional field has offset 0.
#pragma once

#include "archive/image.h"
#include "runtime/class.h"
#include "runtime/jdk/methods.h"

typedef struct {
#define EARLY_CLASS(member, name) Class *member;
#define CLASS(member, name) Class *member;
#define REQUIRED(member, name, descriptor) uint32_t member;
#define OPTIONAL REQUIRED
#define INJECTED REQUIRED
#define REQUIRED_STATIC REQUIRED
#define OPTIONAL_STATIC REQUIRED
#define MOVED(member, name, descriptor)
#include "runtime/jdk/classes.def"
    Class *byte_array_class;
    Class *object_array_class;
    Symbol constructor_name; // <init>
    Symbol initializer_name; // <clinit>
    Symbol no_arguments;     // ()V
    uint16_t class_version;  // the major version of the JDK's own class files: 61 for JDK 17
    bool preview;            // --enable-preview
    bool complete;           // every early class has been looked for
} Jdk;

extern Jdk jdk;

// String's layout is the same in every JDK, which jdk_note_class checks.
enum {
    STRING_VALUE_OFFSET = 8,
    STRING_HASH_OFFSET = 12,
    STRING_CODER_OFFSET = 16,
    STRING_HASH_IS_ZERO_OFFSET = 17
};
enum { STRING_LATIN1, STRING_UTF16 };

// Where a java.lang.Thread keeps jdk.holder_*: itself on 17, later its FieldHolder. That is null in a virtual
// thread, and until the constructor has run.
Ref jdk_thread_holder(Ref thread_object);

// The method that a loaded bootstrap class declares, or NULL. It loads nothing. The arguments of a private
// method are one name from methods.h.
Method *jdk_find_method(const char *class_name, const char *name, const char *descriptor);

// What runs a source file. It needs no VM.
typedef struct {
    const char *program;  // MODULE/CLASS; NULL if the image has no compiler
    const char *property; // "key=value" that it wants, or NULL
} SourceLauncher;
SourceLauncher jdk_source_launcher(const Image *image);

// The rest is for the loader, and concerns bootstrap classes only.
// Once, before the first class is defined.
void jdk_start(void);
// The name of each early class in turn, and then NULL. `*position` starts at 0.
Symbol jdk_next_early_class(size_t *position);

// Writes the fields to add to a class, and returns how many.
enum { JDK_MAX_INJECTED = 4 };
size_t jdk_injected_fields(const Class *class, Field injected[JDK_MAX_INJECTED]);

// Notes the offsets of a class that has been laid out, before anybody can use it. Returns false if it lacks a
// required field, which `*missing` then describes.
bool jdk_note_fields(const Class *class, Field *missing);
// Notes a class that has been defined.
void jdk_note_class(Class *class);
