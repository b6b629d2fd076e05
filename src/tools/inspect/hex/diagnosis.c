// Finds the field to blame for a fault, and asks the verifier about a file that has none.
//
// A fault often shows far from its cause: a wrong length makes the next tag meaningless, and a misspelt
// "Code" leaves a method with no code. So the cause is sought by experiment. Each byte of each suspect field
// is given other values in turn, and a field is to blame if that makes the file sound. Where several would
// do, the best repair gives what a compiler would write: code that passes the verifier, attributes that can
// be read, and no pool entry that is unused or there twice.
#include "tools/inspect/hex/diagnosis.h"

#include "tools/inspect/check/checker.h"
#include "tools/inspect/instruction_text.h"
#include "util/list.h"

#include <limits.h>

enum {
    WORK_LIMIT = 200 << 20, // bytes of trial files, which take a few tenths of a second to check
    UNVERIFIED_COST = 1 << 16,
    NO_REPAIR = INT_MAX,
    TRIED = INT_MAX,
};

// Enough to mend a name, a descriptor, and the words that the format checks look for.
static const char trial_letters[] = "a()[L;IVCode<cint>";

typedef struct {
    const Part *part;
    const Part *parent;
    uint32_t distance; // from the fault; or TRIED
} Suspect;

typedef struct {
    ClassLibrary *library;
    const TargetClass *target;
    const Anatomy *anatomy;
    uint8_t *bytes;         // a copy to experiment on
    LIST(Suspect) suspects; // in the file's order
    size_t work;
    struct {
        int cost;
        const Suspect *suspect;
        uint32_t offset;
        uint8_t byte;
        int count; // of the values for that byte that are as good
    } best;
} Search;

// Notes each pool entry that the part names, and returns how many of its attributes are mere bytes.
static int survey(const Part *parent, const ClassFile *file, bool *used)
{
    int unread = 0;
    for (const Part *part = parent->first; part != NULL; part = part->next) {
        if (part->item->kind == ITEM_INDEX && part->value < file->pool_count)
            used[part->value] = true;
        if (part->item->kind == ITEM_INSTRUCTION) {
            Instruction instruction = bytecode_decode(file->bytes + parent->offset, part->value);
            if (instruction_uses_pool(&instruction) && instruction.index < file->pool_count)
                used[instruction.index] = true;
        }
        unread += survey(part, file, used) +
                  (part->item->kind == ITEM_BYTES && parent->item->kind == ITEM_STRUCTURE);
    }
    return unread;
}

// How far the file, as it now is in `search->bytes`, is from what a compiler would write.
static int cost_of_repair(const Search *search, Arena *arena)
{
    TargetClass trial = {search->target->location, search->bytes, search->target->length, arena};
    ClassFileOptions options = {.newest_version = UINT8_MAX, .preview = true};
    if (class_file_load(arena, trial.bytes, trial.length, &options, &(ClassFileError){0}) == NULL)
        return NO_REPAIR;
    Anatomy anatomy = anatomy_of(arena, trial.bytes, trial.length);
    if (anatomy.fault != NULL || !anatomy.vm_accepts)
        return NO_REPAIR;
    bool *used = ARENA_NEW(arena, bool, anatomy.file->pool_count);
    int cost = survey(anatomy.root, anatomy.file, used);
    Table texts = {0};
    for (uint32_t index = 1; index < anatomy.file->pool_count; index++) {
        Symbol text = pool_utf8(anatomy.file, index);
        cost += pool_tag(anatomy.file, index) != CONSTANT_None &&
                (!used[index] || (text != NULL && table_get(&texts, text) != NULL));
        if (text != NULL)
            table_put(&texts, arena, text, used);
    }
    // Verifying takes longest, so it is left out where it could not matter.
    if (cost <= search->best.cost && checker_first_fault(search->library, &trial) != NULL)
        cost += UNVERIFIED_COST;
    return cost;
}

static void try_value(Search *search, const Suspect *suspect, uint32_t offset, uint8_t byte)
{
    Arena arena = {.scratch = true};
    search->bytes[offset] = byte;
    int cost = cost_of_repair(search, &arena);
    search->bytes[offset] = search->target->bytes[offset];
    search->work += search->target->length;
    arena_release(&arena);
    if (cost < search->best.cost)
        search->best = (__typeof__(search->best)){cost, suspect, offset, byte, 1};
    else if (cost == search->best.cost && offset == search->best.offset)
        search->best.count++;
}

static bool goes_on(const Search *search)
{
    return search->best.cost > 0 && search->work < WORK_LIMIT;
}

// A number's last byte comes first, and the values nearest to the one found.
static void try_field(Search *search, const Suspect *suspect)
{
    const Part *part = suspect->part;
    ItemKind kind = part->item->kind;
    uint32_t last = part->offset + part->length - 1;
    // No index, count or length can be much larger than the file.
    uint32_t highest = kind == ITEM_FLAGS || kind == ITEM_BITS ? UINT8_MAX : search->target->length >> 8;
    for (uint32_t offset = last; offset >= part->offset && offset <= last && goes_on(search); offset--) {
        for (size_t i = 0; kind == ITEM_TEXT && i < strlen(trial_letters); i++)
            try_value(search, suspect, offset, trial_letters[i]);
        for (int i = 1; kind != ITEM_TEXT && i <= UINT8_MAX; i++) {
            uint8_t byte = search->bytes[offset] + (i % 2 != 0 ? -(i + 1) / 2 : i / 2);
            if (offset == last || byte <= highest)
                try_value(search, suspect, offset, byte);
        }
    }
}

static int compare_with_offset(const void *offset, const void *suspect)
{
    return (int)(*(const uint32_t *)offset - ((const Suspect *)suspect)->part->offset);
}

// If the field is an index, the entry that it names is nearly as suspect.
static void suspect_named_entry(Search *search, const Suspect *index)
{
    const ClassFile *file = search->anatomy->file;
    if (index->part->item->kind != ITEM_INDEX || pool_tag(file, index->part->value) == CONSTANT_None)
        return;
    Suspect *end = search->suspects.items + search->suspects.count;
    Suspect *tag = bsearch(&file->pool_offsets[index->part->value], search->suspects.items,
                           search->suspects.count, sizeof *tag, compare_with_offset);
    for (Suspect *field = tag; field != NULL && field < end && field->parent == tag->parent; field++) {
        if (field->distance != TRIED && field->distance > index->distance + 1)
            field->distance = index->distance + 1;
    }
}

// Nearest is the fault's own field; then come the counts and lengths of all that encloses it, the rest of the
// structure that is at fault, and the other fields by how far off they are.
static uint32_t distance_from_fault(const Anatomy *anatomy, const Part *part)
{
    uint32_t fault = anatomy->fault_offset;
    const Part *next = part->next;
    if (fault - part->offset < part->length)
        return 0;
    if (part->item->kind == ITEM_NUMBER && next != NULL &&
        (next->item->kind == ITEM_POOL || (next->first != NULL && fault - next->offset <= next->length)))
        return 1;
    return part->offset - fault < anatomy->fault_length ? 2 : 2 + abs((int)(part->offset - fault));
}

static void gather_suspects(Search *search, const Part *parent)
{
    for (const Part *part = parent->first; part != NULL; part = part->next) {
        if (part->item->size > 0 || part->item->kind == ITEM_TEXT)
            LIST_ADD_IN(search->target->arena, search->suspects) =
                (Suspect){part, parent, distance_from_fault(search->anatomy, part)};
        else if (part->item->kind != ITEM_CODE)
            gather_suspects(search, part);
    }
}

// NULL when all have been tried.
static Suspect *nearest_suspect(const Search *search)
{
    Suspect *nearest = NULL;
    for (Suspect *each = search->suspects.items; each < search->suspects.items + search->suspects.count;
         each++) {
        if (each->distance < (nearest != NULL ? nearest->distance : TRIED))
            nearest = each;
    }
    return nearest;
}

static const char *number_text(Arena *arena, const Item *item, uint32_t value)
{
    if (item->kind == ITEM_FLAGS || item->kind == ITEM_BITS)
        return arena_format(arena, "0x%0*x", 2 * item->size, value);
    return arena_format(arena, "%s%u", item->kind == ITEM_INDEX ? "#" : "", value);
}

static const char *repair_text(const Search *search)
{
    Arena *arena = search->target->arena;
    const Part *part = search->best.suspect->part;
    uint8_t found = search->bytes[search->best.offset];
    if (part->item->kind == ITEM_TEXT)
        return arena_format(arena, "this text has the byte 0x%02x where another is needed, such as '%c'",
                            found, search->best.byte);
    uint32_t bytes_after = part->offset + part->length - 1 - search->best.offset;
    uint32_t needed = part->value ^ (uint32_t)(found ^ search->best.byte) << 8 * bytes_after;
    return arena_format(arena,
                        search->best.count == 1 ? "%s is %s where %s is needed"
                                                : "%s is %s where another value is needed, such as %s",
                        part->item->name != NULL ? part->item->name
                                                 : search->best.suspect->parent->item->name,
                        number_text(arena, part->item, part->value), number_text(arena, part->item, needed));
}

static void find_cause(ClassLibrary *library, const TargetClass *target, Anatomy *anatomy)
{
    Search search = {library, target, anatomy, arena_copy(target->arena, target->bytes, target->length),
                     .best.cost = NO_REPAIR};
    gather_suspects(&search, anatomy->root);
    for (Suspect *suspect; goes_on(&search) && (suspect = nearest_suspect(&search)) != NULL;
         suspect->distance = TRIED) {
        try_field(&search, suspect);
        suspect_named_entry(&search, suspect);
    }
    if (search.best.cost == NO_REPAIR)
        return;
    const Part *part = search.best.suspect->part;
    bool shows_here = anatomy->fault_offset - part->offset < part->length;
    anatomy->fault =
        arena_format(target->arena, "%s. As it is%s: %s", repair_text(&search),
                     shows_here ? "" : arena_format(target->arena, ", at offset 0x%x", anatomy->fault_offset),
                     anatomy->fault);
    anatomy->fault_offset = part->item->kind == ITEM_TEXT ? search.best.offset : part->offset;
    anatomy->fault_length = 0;
}

Anatomy diagnosis_of(ClassLibrary *library, const TargetClass *target)
{
    Anatomy anatomy = anatomy_of(target->arena, target->bytes, target->length);
    if (anatomy.fault != NULL && !anatomy.vm_accepts)
        find_cause(library, target, &anatomy);
    const VerifyFault *fault =
        anatomy.fault == NULL && anatomy.vm_accepts ? checker_first_fault(library, target) : NULL;
    if (fault != NULL) {
        int length = (int)strcspn(fault->message, "\n");
        anatomy.fault = arena_format(target->arena, "the verifier rejects %.*s", length, fault->message);
        anatomy.fault_details = fault->message + length + (fault->message[length] != '\0');
        anatomy.fault_offset = fault->offset;
    }
    return anatomy;
}
