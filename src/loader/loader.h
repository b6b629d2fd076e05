// Creation and loading of classes (JVMS 5.3). Unless it says otherwise, a function here may run Java code and
// collect, and returns NULL with an exception pending. Names have slashes. The caller keeps `loader` alive.
#pragma once

#include "archive/class_path.h"
#include "archive/image.h"
#include "runtime/module.h"
#include "runtime/object.h"
#include "util/string_list.h"

// --patch-module.
typedef struct ModulePatch {
    const char *module;
    ClassPath *path;
    const struct ModulePatch *next;
} ModulePatch;

// The launcher fills these in, once in each process.
typedef struct {
    const Image *image;
    ClassPath *class_path;      // NULL leaves the search of the class path to the JDK
    ClassPath *boot_class_path; // may be NULL
    const ModulePatch *patches;
    StringList assertions; // see assertion_rule_parse
    bool system_assertions;
    bool maps_classes; // for the boot: the image has the classes that it needs side by side
    void (*report_class)(const char *name, const char *source); // -verbose:class, or NULL
} LoaderOptions;

extern LoaderOptions loader_options;

// NULL until the JDK has made them.
extern ClassLoader *platform_loader;
extern ClassLoader *application_loader;

// The first step of a boot: makes the bootstrap loader and fills in `jdk`. Runs no Java code.
void loader_load_well_known(Thread *thread);
// Part of that: mirrors for the classes that were defined before java.lang.Class could be used.
void loader_add_early_mirrors(Thread *thread);

// NULL unless that named module is patched.
ClassPath *loader_patch_of(const Module *module);

static inline ClassLoader *loader_of_roots(RootSet *roots)
{
    return (ClassLoader *)((char *)roots - offsetof(ClassLoader, roots));
}

// The VM's side of a java.lang.ClassLoader, or of null. Never throws or collects.
ClassLoader *loader_of_object(Ref object);

// The class or array class that `name` stands for in `loader`. Throws NoClassDefFoundError.
Class *loader_load(Thread *thread, ClassLoader *loader, Symbol name);
// The same, as Class.forName wants it: throws ClassNotFoundException.
Class *loader_load_for_name(Thread *thread, ClassLoader *loader, Symbol name);
// A bootstrap class, or NULL with no exception if there is none.
Class *loader_find_bootstrap(Thread *thread, Symbol name);
// The file of a bootstrap class, loaded or not; NULL if there is none. Never loads, throws or collects.
const ClassFile *loader_peek_bootstrap_file(Arena *arena, Symbol name);
// The type at `*descriptor`, primitive types and void included. Moves `*descriptor` past it.
Class *loader_load_type(Thread *thread, ClassLoader *loader, const char **descriptor);

// The first four are ClassLoader.defineClass0's.
enum {
    DEFINE_NESTMATE = 1, // joins the nest of `lookup`
    DEFINE_HIDDEN = 2,
    DEFINE_STRONG = 4,        // a hidden class that lives as long as its loader
    DEFINE_ANNOTATIONS = 8,   // the VM heeds @Hidden and the like
    DEFINE_TRUSTED = 16,      // made by the VM, and not verified
    DEFINE_BORROW_BYTES = 32, // the bytes outlive the class, so they are not copied
    DEFINE_OR_FIND = 64,      // if another thread defines it first, that class will do
    DEFINE_TRANSFORMED = 128, // agents have seen the bytes already
};

typedef struct ClassDefinition {
    ClassLoader *loader; // may be NULL if `lookup` is set
    Symbol name;         // what it must be called, or NULL. A hidden class takes this name, with a suffix.
    const void *bytes;   // not in the Java heap
    size_t length;
    unsigned flags;
    Class *lookup;            // or NULL; gives the loader and the protection domain where those are NULL
    Handle protection_domain; // these three may be NULL
    Handle class_data;
    const char *source; // where the bytes are from, such as a URL
} ClassDefinition;

// JVMS 5.3.5. The class is not linked yet.
Class *loader_define(Thread *thread, const ClassDefinition *definition);

// How many classes have ever been defined, and how many of them are gone.
uint64_t loader_loaded_count(void);
uint64_t loader_unloaded_count(void);

typedef struct {
    enum { ASSERTIONS_EVERYWHERE, ASSERTIONS_IN_PACKAGE, ASSERTIONS_IN_CLASS } scope;
    bool enables;
    const char *name; // with dots
    size_t length;
} AssertionRule;

// From "+" or "-", followed by nothing, "p.Main", "p..." or "...".
AssertionRule assertion_rule_parse(const char *text);
// Whether -ea and its kin enable assertions in the class. Never throws or collects.
bool loader_assertion_status(const Class *class);
