// The role of each system property in a start from a snapshot.
#include "snapshot/properties.h"

#include "archive/folder.h"
#include "snapshot/snapshot.h"
#include "util/c_string.h"

const char *const placeholder_keys[] = {"user.dir",         "java.class.path", "java.library.path",
                                        "sun.java.command", "java.io.tmpdir",  "user.home",
                                        "user.name"};

// The first that matches decides. A key that ends in a dot stands for all that begin so.
static const struct {
    const char *key;
    PropertyRole role;
} roles[] = {
    {"java.class.path", PROPERTY_PLACEHOLDER},
    {"java.library.path", PROPERTY_PLACEHOLDER},
    {"sun.java.command", PROPERTY_PLACEHOLDER},
    {"user.home", PROPERTY_PLACEHOLDER},
    {"user.name", PROPERTY_PLACEHOLDER},

    {"file.encoding", PROPERTY_KEYED},
    {"stdin.encoding", PROPERTY_KEYED},
    {"stdout.encoding", PROPERTY_KEYED},
    {"stderr.encoding", PROPERTY_KEYED},
    {"sun.stdout.encoding", PROPERTY_KEYED},
    {"sun.stderr.encoding", PROPERTY_KEYED},
    {"user.language", PROPERTY_KEYED},
    {"user.country", PROPERTY_KEYED},
    {"user.region", PROPERTY_KEYED},
    {"user.script", PROPERTY_KEYED},
    {"user.variant", PROPERTY_KEYED},
    {"sun.io.useCanonCaches", PROPERTY_KEYED},
    {"sun.io.useCanonPrefixCache", PROPERTY_KEYED},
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
    {"java.naming.", PROPERTY_LATE},
    {"java.net.", PROPERTY_LATE},
    {"java.rmi.", PROPERTY_LATE},
    {"java.security.auth.", PROPERTY_LATE},
    {"java.security.egd", PROPERTY_LATE},
    {"java.security.krb5.", PROPERTY_LATE},
    {"java.security.properties", PROPERTY_LATE},
    {"java.time.", PROPERTY_LATE},
    {"java.util.Arrays.useLegacyMergeSort", PROPERTY_LATE},
    {"java.util.concurrent.", PROPERTY_LATE},
    {"java.util.logging.", PROPERTY_LATE},
    {"java.util.prefs.", PROPERTY_LATE},
    {"java.xml.", PROPERTY_LATE},
    {"jdk.attach.", PROPERTY_LATE},
    {"jdk.http.", PROPERTY_LATE},
    {"jdk.httpclient.", PROPERTY_LATE},
    {"jdk.httpserver.", PROPERTY_LATE},
    {"jdk.jndi.", PROPERTY_LATE},
    {"jdk.lang.Process.", PROPERTY_LATE},
    {"jdk.tls.", PROPERTY_LATE},
    {"jdk.virtualThreadScheduler.", PROPERTY_LATE},
    {"jdk.xml.", PROPERTY_LATE},
    {"sun.awt.", PROPERTY_LATE},
    {"sun.java2d.", PROPERTY_LATE},
    {"sun.misc.unsafe.memory.access", PROPERTY_LATE},
    {"sun.net.client.", PROPERTY_LATE},
    {"sun.net.http.", PROPERTY_LATE},
    {"sun.net.inetaddr.", PROPERTY_LATE},
    {"sun.rmi.", PROPERTY_LATE},
    {"sun.security.", PROPERTY_LATE},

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
    const char *temporary = property_value(property, "java.io.tmpdir");
    if (temporary != NULL && is_folder(temporary)) // otherwise the boot may warn of it
        return PROPERTY_PLACEHOLDER;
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
    for (size_t i = 0; i <= PLACEHOLDER_COMMAND; i++)
        string_list_add(&neutral, arena, arena_format(arena, "%s=/", placeholder_keys[i]));
    return neutral;
}
