// The text of --list as it is written: lines that are indented, and have their comments in one column.
#pragma once

#include "tools/inspect/views.h"

typedef struct {
    ListRequest request;
    Arena *arena;
    const ClassFile *file;
    const Part *method; // the one being listed
    int indent;         // in steps of two columns; it takes effect at the start of a line
    Buffer text;        // not yet written
    size_t line_start;
    Buffer piece; // for the caller to fill, and `%b` to take
} Listing;

// Like printf with flags '-' and '0' and a width. A tab moves to the comment column; a line loses the spaces
// at its end.
//     %d %x %X %c %s   as usual             %b   `piece`, which is then emptied
//     %v   a pool entry's value             %t   the same with its kind, as beside an instruction
//     %u   a Utf8 entry, without escapes    %n   a Class, Module or Package entry's name, with dots
void say(Listing *listing, const char *format, ...);
// Says it, and indents what follows; the caller undoes that.
#define SAY_HEADING(listing, ...) (say(listing, __VA_ARGS__), (listing)->indent++)
// Writes what is left, and frees the buffers.
void listing_finish(Listing *listing);

// The lister, by topic. Each takes the part for a whole attribute, unless it says otherwise.
void list_attributes(Listing *listing, const Part *owner);
// Takes a field or a record component: its type and name, and the line with its descriptor, indented.
void list_variable(Listing *listing, const Part *variable);
// Takes a table of Class entries.
void list_class_names(Listing *listing, const Part *table);
// The attribute may be cut short.
void list_code(Listing *listing, const Part *attribute);
void list_frames(Listing *listing, const Part *attribute);
void list_lines(Listing *listing, const Part *attribute);
void list_local_variables(Listing *listing, const Part *attribute);
void list_character_ranges(Listing *listing, const Part *attribute);
void list_annotations(Listing *listing, const Part *attribute);
void list_parameter_annotations(Listing *listing, const Part *attribute);
void list_annotation_default(Listing *listing, const Part *attribute);
void list_module(Listing *listing, const Part *attribute);
void list_module_packages(Listing *listing, const Part *attribute);
void list_module_hashes(Listing *listing, const Part *attribute);
void list_module_target(Listing *listing, const Part *attribute);
void list_module_resolution(Listing *listing, const Part *attribute);

// An attribute's name, and the nth part of its contents.
static inline uint32_t attribute_name(const Part *attribute)
{
    return attribute->first->value;
}

static inline const Part *attribute_part(const Part *attribute, int position)
{
    return part_at(attribute, position + 2);
}
