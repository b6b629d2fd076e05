// Guesses the member or class that a faulty reference was meant to name.
#include "tools/inspect/check/nearest.h"

#include "util/c_string.h"
#include "util/spelling.h"

const char *nearest_describe(Arena *arena, const KnownClass *owner, const MemberInfo *member)
{
    return arena_format(arena, "%s%s.%s%s%s", member->flags & ACC_PRIVATE ? "private " : "",
                        owner->name->text, member->name->text, member->descriptor->text[0] == '(' ? "" : ":",
                        member->descriptor->text);
}

// How much two descriptors share at their start and their end. The start counts for more, since a wrong
// result is a likelier slip than wrong arguments. Of two that share as much, the one with less left over is
// nearer.
static long likeness(Symbol first, Symbol second)
{
    long shorter = first->length < second->length ? first->length : second->length, start = 0, end = 0;
    while (start < shorter && first->text[start] == second->text[start])
        start++;
    while (start + end < shorter &&
           first->text[first->length - 1 - end] == second->text[second->length - 1 - end])
        end++;
    return 4 * start + 2 * end - labs((long)first->length - (long)second->length);
}

const char *nearest_member(Arena *arena, KnownClasses types, MemberRef wanted)
{
    bool is_method = wanted.descriptor->text[0] == '(';
    LIST(struct Candidate {
        const KnownClass *owner;
        const MemberInfo *member;
    })
    candidates = {0};
    StringList names = {0};
    for (size_t i = 0; i < types.count; i++) {
        const ClassFile *file = types.items[i]->file;
        const MemberInfo *members = is_method ? file->methods : file->fields;
        for (size_t j = 0; j < (is_method ? file->method_count : file->field_count); j++) {
            if (members[j].name == NULL || members[j].descriptor == NULL)
                continue;
            LIST_ADD_IN(arena, candidates) = (struct Candidate){types.items[i], &members[j]};
            LIST_ADD_IN(arena, names) = members[j].name->text;
        }
    }
    const char *name = spelling_nearest(wanted.name->text, &names);
    const struct Candidate *best = NULL;
    for (size_t i = 0; name != NULL && i < candidates.count; i++) {
        const struct Candidate *candidate = &candidates.items[i];
        if (text_equals(names.items[i], name) &&
            (best == NULL || likeness(candidate->member->descriptor, wanted.descriptor) >
                                 likeness(best->member->descriptor, wanted.descriptor)))
            best = candidate;
    }
    return best != NULL ? nearest_describe(arena, best->owner, best->member) : NULL;
}

// A class of the same simple name in one of the packages that a small compiler uses.
const char *nearest_class(ClassLibrary *library, Arena *arena, Symbol name)
{
    static const char *const packages[] = {"java/lang/",          "java/io/", "java/util/", "java/math/",
                                           "java/util/function/", ""};
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        const char *other = arena_format(arena, "%s%s", packages[i], basename(name->text));
        if (library_find(library, symbol_of(other)) != NULL)
            return other;
    }
    return NULL;
}
