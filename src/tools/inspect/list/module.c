// --list: the attributes of module-info.class.
#include "tools/inspect/flags.h"
#include "tools/inspect/list/listing.h"

// A module or package, and the flags that follow it. Leaves the line open.
static void say_with_flags(Listing *listing, const Part *index)
{
    const Part *flags = index->next;
    flags_append_names(&listing->piece, flags->item->detail, flags->value, " ");
    say(listing, flags->value != 0 ? "#%d,%x\t// %v %b" : "#%d,%x\t// %v", index->value, flags->value,
        index->value);
}

static void list_with_version(Listing *listing, const Part *index)
{
    uint32_t version = index->next->next->value;
    say_with_flags(listing, index);
    say(listing, version != 0 ? "\n#%d\t// %v\n" : "\n#%d\n", version, version);
}

static void list_indexes(Listing *listing, const Part *table, const char *format)
{
    listing->indent++;
    FOR_EACH_ROW(row, table)
    say(listing, format, row->value, row->value);
    listing->indent--;
}

static void list_packages(Listing *listing, const Part *table)
{
    SAY_HEADING(listing, "%d\t// %s\n", table->value, table->item->name);
    FOR_EACH_ROW(row, table)
    {
        const Part *friends = part_at(row, 3);
        say_with_flags(listing, row->first);
        say(listing, friends->value > 0 ? " to ... %d\n" : "\n", friends->value);
        list_indexes(listing, friends, "#%d\t// ... to %v\n");
    }
    listing->indent--;
}

void list_module(Listing *listing, const Part *attribute)
{
    SAY_HEADING(listing, "Module:\n");
    list_with_version(listing, part_named(attribute, "module_name_index"));
    SAY_HEADING(listing, "%d\t// requires\n", part_value(attribute, "requires_count"));
    FOR_EACH_ROW(row, part_named(attribute, "requires"))
    list_with_version(listing, row->first);
    listing->indent--;
    list_packages(listing, part_named(attribute, "exports"));
    list_packages(listing, part_named(attribute, "opens"));
    say(listing, "%d\t// uses\n", part_value(attribute, "uses_count"));
    list_indexes(listing, part_named(attribute, "uses_index"), "#%d\t// %v\n");
    SAY_HEADING(listing, "%d\t// provides\n", part_value(attribute, "provides_count"));
    FOR_EACH_ROW(row, part_named(attribute, "provides"))
    {
        uint32_t service = part_value(row, "provides_index");
        say(listing, "#%d\t// %v with ... %d\n", service, service, part_value(row, "provides_with_count"));
        list_indexes(listing, part_named(row, "provides_with_index"), "#%d\t// ... with %v\n");
    }
    listing->indent -= 2;
}

void list_module_packages(Listing *listing, const Part *attribute)
{
    say(listing, "ModulePackages:\n");
    list_indexes(listing, part_named(attribute, "package_index"), "#%d\t// %n\n");
}

void list_module_hashes(Listing *listing, const Part *attribute)
{
    uint32_t algorithm = part_value(attribute, "algorithm_index");
    SAY_HEADING(listing, "ModuleHashes:\n");
    say(listing, "algorithm: #%d\t// %u\n%d\t// hashes\n", algorithm, algorithm,
        part_value(attribute, "hashes_count"));
    FOR_EACH_ROW(row, part_named(attribute, "hashes"))
    {
        uint32_t module = part_value(row, "module_name_index");
        const Part *hash = part_named(row, "hash");
        say(listing, "#%d\t// %n\nhash_length: %d\nhash: [", module, module, hash->length);
        for (uint32_t i = 0; i < hash->length; i++)
            say(listing, "%02x", listing->file->bytes[hash->offset + i]);
        say(listing, "]\n");
    }
    listing->indent--;
}

void list_module_target(Listing *listing, const Part *attribute)
{
    uint32_t platform = part_value(attribute, "target_platform_index");
    SAY_HEADING(listing, "ModuleTarget:\n");
    say(listing, platform != 0 ? "target_platform: #%d\t// %u\n" : "target_platform: #%d\n", platform,
        platform);
    listing->indent--;
}

void list_module_resolution(Listing *listing, const Part *attribute)
{
    uint32_t flags = part_value(attribute, "resolution_flags");
    flags_append_names(&listing->piece, FLAGS_RESOLUTION, flags, " ");
    SAY_HEADING(listing, "ModuleResolution:\n");
    say(listing, "%x\t//  %b\n", flags);
    listing->indent--;
}
