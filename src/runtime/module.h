// Run-time modules and packages (JVMS 5.3.6). The JDK keeps its own copy, which reflection consults; this one
// is for access checks at link time. Nothing here throws or collects.
#pragma once

#include "runtime/class.h"

typedef struct Module {
    Symbol name;     // NULL for a loader's unnamed module
    Symbol version;  // may be NULL
    Symbol location; // jrt:/java.base; may be NULL
    ClassLoader *loader;
    uint64_t id; // never used again, so it may name a module whose loader is gone
    Ref object;  // its java.lang.Module; null early in the boot
    bool open;
    bool reads_all_unnamed;
    Table reads;         // of ids
    struct Module *next; // the named modules of a loader follow its unnamed one
} Module;

// Two classes are in the same run-time package when they have the same Package.
typedef struct Package {
    Symbol name; // java/lang, or the empty text
    Module *module;
    bool has_classes; // other than those that a snapshot holds ready, and nothing has asked for
    bool exported_to_all;
    bool exported_to_unnamed;
    const void *known_origin; // direct loading has told the JDK that it comes from there
    Table exported_to;        // of module ids
} Package;

// The one module that exists before the module system does.
extern Module base_module;

// Gives a zeroed module its loader and its id.
void module_start(Module *module, ClassLoader *loader);
// Adds a named module to its loader's. False if the loader has one of that name already.
bool module_enlist(Module *module);
// Ties a module to its java.lang.Module.
void module_set_object(Module *module, Ref object);
// NULL if the VM has not been told of it.
Module *module_of_object(Ref object);

// Finds the loader's package, or makes it in `module`.
Package *package_in(ClassLoader *loader, Symbol name, Module *module);
// The package part of a class's name.
Symbol package_name_of(Arena *arena, Symbol class_name);
// The loader's package that a class of this name would be in, or NULL if it has none yet.
Package *package_for_class(const ClassLoader *loader, Symbol class_name);

void module_add_reads(Module *reader, const Module *read);
void package_export_to(Package *package, const Module *module);
bool module_reads(const Module *reader, const Module *read);
bool package_is_exported_to(const Package *package, const Module *module);

// Writes only once, as that may copy a page of the snapshot.
static inline void package_note_use(Package *package)
{
    if (!package->has_classes)
        package->has_classes = true;
}

static inline Module *class_module(const Class *class)
{
    return class->package->module;
}
