// Loaded classes and their members. All of it lives in the arena of the defining loader.
#pragma once

#include "classfile/class_file.h"
#include "heap/heap.h"
#include "heap/lock.h"
#include "runtime/slot.h"
#include "util/symbol.h"
#include "util/table.h"

typedef struct Class Class;
typedef struct Thread Thread;
typedef struct MethodBody MethodBody;

// A native method. `args` are its frame's slots, the receiver first; the collector keeps them current, so
// `&args[i].ref` is a Handle. It throws by leaving an exception pending. Its handles are released for it.
typedef Slot NativeFunction(Thread *thread, Slot *args);

// A quick way to do what a method does in its common cases. It runs with no frame, and may neither throw, nor
// block, nor collect. It leaves the result in args[0], or changes nothing and returns false, and the method
// itself runs. The receiver is not null, and the method's class is initialised.
typedef bool Intrinsic(Thread *thread, Slot *args);

typedef struct ClassLoader {
    Arena arena;
    RootSet roots;              // `roots.permanent`: this loader is never unloaded
    Ref object;                 // its java.lang.ClassLoader; null for the bootstrap loader
    struct ClassLoader *parent; // which outlives it; NULL for the bootstrap loader
    Table classes;              // by name: those it has defined or initiated
    // Itself. But a hidden class that can be unloaded alone has a ClassLoader for its memory only, and then
    // this (like `parent`) is the real one.
    struct ClassLoader *definer;
    Table packages; // by name
    struct Module *unnamed_module;
    Class *last_defined; // the list of all its classes, arrays and hidden ones included
    struct ClassLoader *next, *previous;
    Table constraints;    // by name; see constraint.h
    Lock lock;            // for writing its tables; held briefly
    bool privileged;      // the bootstrap or the platform loader
    bool makes_accessors; // reflection's own in JDK 17 and 21, whose classes are exempt from all checks
} ClassLoader;

// The first in the list of all loaders, which changes only under its lock or while the world is stopped.
extern ClassLoader bootstrap_loader;

typedef struct {
    Class *class;
    Symbol name;
    Symbol descriptor;
    uint32_t offset; // in the instance, or for a static field in the class's mirror
    uint16_t flags;
    bool stable : 1;        // @Stable, in a privileged class
    bool trusted_final : 1; // final, and static or of a record or hidden class, so reflection cannot write it
} Field;

enum { NOT_VIRTUAL = -1 };

// The signature-polymorphic methods that the interpreter itself supplies.
typedef enum {
    LINKER_NONE,
    LINKER_INVOKE_BASIC, // runs receiver.form.vmentry with the same arguments
    LINKER_STATIC,       // these four run the trailing MemberName with the other arguments
    LINKER_SPECIAL,
    LINKER_VIRTUAL,
    LINKER_INTERFACE,
} Linker;

// What a call reads comes first, where it shares a line of the processor's cache.
typedef struct Method {
    Narrow entry;         // the second tier's own: where its calls jump, or 0
    int32_t vtable_index; // NOT_VIRTUAL for static, private and interface methods and for constructors
    MethodBody *body;     // the interpreter's own; NULL until its first call
    uint16_t flags;
    uint16_t argument_slots; // the receiver included
    uint8_t result_slots;    // known once it has a body
    uint8_t linker;          // Linker
    bool hidden : 1;         // left out of stack traces: @Hidden, or in a hidden class
    bool caller_sensitive : 1;
    bool lambda_form : 1;
    bool force_inline : 1;
    bool dont_inline : 1;
    bool overridden; // by some loaded class; a hint only
    Class *class;
    Symbol name;
    Symbol descriptor;
    const MethodInfo *info; // NULL for a method that the VM made up
    NativeFunction *native; // its C body, once bound. In a method with bytecode: an override, see native.h.
    void *native_data;      // for `native` alone
    Intrinsic *intrinsic;
} Method;

typedef enum {
    CLASS_LOADED,
    CLASS_LINKED,
    CLASS_INITIALIZING,
    CLASS_ERRONEOUS,
    CLASS_INITIALIZED
} ClassState;

enum { DISPLAY_SIZE = 8 };

struct Class {
    Shape shape;
    // display[d] is its superclass at depth d (Object is at 0, and the class itself is there too), or 0.
    // Arrays and interfaces have only Object.
    Narrow display[DISPLAY_SIZE];
    // The interpreter's memo of interface selections and subtype tests, 0 when empty. It may name classes of
    // any loader, so unloading sets it to 0 in every class.
    uint64_t dispatch_cache;
    Class *component; // of an array class
    Ref mirror;       // its java.lang.Class, which holds the statics; a root of its loader
    uint16_t depth;   // how many superclasses it has
    uint16_t flags;
    uint8_t state;  // ClassState: read with acquire, written with release. Arrays are born initialised.
    char primitive; // 'I', 'V' and so on for a primitive type, else 0
    bool hidden;
    bool has_finalizer;
    Thread *initializing_thread;
    Symbol name; // java/lang/String, [I, int
    ClassLoader *loader;
    const ClassFile *file; // NULL for arrays and primitive types
    Narrow *resolved;      // by pool index; see resolve.h
    struct Link *links;    // the interpreter's own, by pool index; NULL until a method has run
    Class *super;
    Class *array_class;           // NULL until needed
    struct Package *package;      // an array's is that of its elements
    Class *nest_host;             // NULL until known: see access.h
    Class *defined_before;        // by the same loader
    Table call_sites;             // call_site.h's own
    struct ClassHistory *history; // the agents' own
    Class **interfaces;           // the direct ones
    Class **all_interfaces;       // all that it implements or extends, each once
    Field *fields;                // in the order of the class file
    Method *methods;              // likewise
    uint32_t all_interface_count;
    uint32_t fields_end;    // where a subclass's fields may begin
    uint16_t modifiers;     // what Class.getModifiers gives
    uint8_t injected_count; // fields that the VM has added, which follow the `field_count` declared ones
    bool trusted;           // the JDK's own or the VM's, and so not verified
    bool is_record;
    bool has_default_methods; // an interface that declares an instance method with a body
    uint16_t interface_count;
    uint16_t field_count;
    uint16_t method_count;
    uint32_t vtable_length;
    // Filled before any instance exists. Where selection fails (abstract, or conflicting defaults), the entry
    // is a method with ACC_ABSTRACT, and the interpreter lets select_method throw.
    Method *vtable[];
};

// The subtype test of checkcast and aastore (JVMS 6.5). Never throws or allocates.
bool class_is_assignable(const Class *from, const Class *to);
// NULL if the class itself declares none.
Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor);

// Follows only superclasses. A class is its own subclass.
bool class_is_subclass(const Class *class, const Class *super);

// Keeps `class` loaded for as long as `loader` lives. Never collects.
void loader_keep_alive(ClassLoader *loader, const Class *class);

// The class itself; but an agent that redefines one leaves copies of it behind, for the old code to use.
static inline Class *class_current(Class *class)
{
    return class->file != NULL ? widen(class->resolved[class->file->this_class]) : class;
}

// What an array holds in its last dimension; any other class itself.
static inline const Class *class_element(const Class *class)
{
    while (class->component != NULL)
        class = class->component;
    return class;
}

// Log2 of the size of a field or an element, by its descriptor's first letter.
static inline int type_size_shift(char type)
{
    switch (type) {
    case 'Z':
    case 'B':
        return 0;
    case 'C':
    case 'S':
        return 1;
    case 'J':
    case 'D':
        return 3;
    default:
        return 2;
    }
}

static inline bool class_is_interface(const Class *class)
{
    return (class->flags & ACC_INTERFACE) != 0;
}

static inline bool class_is_initialized(const Class *class)
{
    return __atomic_load_n(&class->state, __ATOMIC_ACQUIRE) == CLASS_INITIALIZED;
}
