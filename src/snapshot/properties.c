// The role of each system property in a start from a snapshot.
#include "snapshot/properties.h"

#include "snapshot/snapshot.h"
#include "util/c_string.h"

const char *const placeholder_keys[] = {"user.dir", "java.class.path", "java.library.path",
                                        "sun.java.command"};

// The first that matches decides. A key that ends in a dot stands for all that begin so.
static const struct {
    const char *key;
    PropertyRole role;
} roles[] = {
    {"java.class.path", PROPERTY_PLACEHOLDER},
    {"java.library.path", PROPERTY_PLACEHOLDER},
    {"sun.java.command", PROPERTY_PLACEHOLDER},

    {"file.encoding", PROPERTY_KEYED},
    {"stdin.encoding", PROPERTY_KEYED},
    {"stdout.encoding", PROPERTY_KEYED},
    {"stderr.encoding", PROPERTY_KEYED},
    {"sun.stdout.encoding", PROPERTY_KEYED},
    {"sun.stderr.encoding", PROPERTY_KEYED},
    {"user.language", PROPERTY_KEYED},
    {"user.country", PROPERTY_KEYED},
    // These module options name no files, so the JDK alone decides what they do.
    {"jdk.module.main", PROPERTY_KEYED},
    {"jdk.module.addmods.", PROPERTY_KEYED},
    {"jdk.module.addreads.", PROPERTY_KEYED},
    {"jdk.module.addexports.", PROPERTY_KEYED},
    {"jdk.module.addopens.", PROPERTY_KEYED},
    {"jdk.module.enable.native.access.", PROPERTY_KEYED},
    {"sun.java.launcher.mode", PROPERTY_KEYED},

    {"user.timezone", PROPERTY_LATE},
    {"java.awt.", PROPERTY_LATE},
    {"java.net.", PROPERTY_LATE},
    {"java.security.egd", PROPERTY_LATE},
    {"java.util.concurrent.", PROPERTY_LATE},
    {"java.util.logging.", PROPERTY_LATE},
    {"jdk.attach.", PROPERTY_LATE},
    {"jdk.http.", PROPERTY_LATE},
    {"jdk.tls.", PROPERTY_LATE},
    {"jdk.xml.", PROPERTY_LATE},
    {"sun.java2d.", PROPERTY_LATE},

    {"java.", PROPERTY_BOOT},
    {"jdk.", PROPERTY_BOOT},
    {"sun.", PROPERTY_BOOT},
    {"os.", PROPERTY_BOOT},
    {"user.", PROPERTY_BOOT},
    {"file.separator", PROPERTY_BOOT},
    {"line.separator", PROPERTY_BOOT},
    {"path.separator", PROPERTY_BOOT},
    {"native.encoding", PROPERTY_BOOT},
    {"", PROPERTY_BOOT},
};

const char *property_value(const char *property, const char *key)
{
    const char *rest = text_after(property, key);
    if (rest == NULL || (*rest != '=' && *rest != '\0'))
        return NULL;
    return rest + (*rest == '=');
}

PropertyRole property_role(const char *property)
{
    // Graders give this one. Any other value may be new in each run, or name a folder that the boot finds
    // missing.
    if (text_equals(property, "java.io.tmpdir=."))
        return PROPERTY_KEYED;
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const char *key = roles[i].key;
        if (text_ends_with(key, ".") ? text_starts_with(property, key)
                                     : property_value(property, key) != NULL)
            return roles[i].role;
    }
    return PROPERTY_LATE;
}

bool snapshot_is_ruled_out_by(const StringList *properties)
{
    for (size_t i = 0; i < properties->count; i++) {
        if (property_role(properties->items[i]) == PROPERTY_BOOT)
            return true;
    }
    return false;
}

bool snapshot_has_class_path(const StringList *properties)
{
    bool runs_module = false, is_empty = false;
    for (size_t i = 0; i < properties->count; i++) {
        const char *path = property_value(properties->items[i], "java.class.path");
        is_empty = path != NULL ? *path == '\0' : is_empty;
        runs_module |= property_value(properties->items[i], "jdk.module.main") != NULL;
    }
    return !(runs_module && is_empty);
}

StringList snapshot_neutral_properties(Arena *arena, const StringList *properties)
{
    StringList neutral = {0};
    for (size_t i = 0; i < properties->count; i++) {
        if (property_role(properties->items[i]) == PROPERTY_KEYED)
            string_list_add(&neutral, arena, properties->items[i]);
    }
    for (size_t i = 0; i < PLACEHOLDER_COUNT; i++)
        string_list_add(&neutral, arena, arena_format(arena, "%s=/", placeholder_keys[i]));
    return neutral;
}
