// The VMs that are timed, and the JDKs that they come from.
#include "contender.h"

#include "tools/conform/cache.h"
#include "tools/conform/files.h"
#include "tools/conform/options.h"

#include <stdlib.h>

enum { OLDEST_RELEASE = 17, NEWEST_RELEASE = 99 };

// By release.
static const char *jdk_homes[NEWEST_RELEASE + 1];

static void find_jdks(void)
{
    static const char folder[] = "/usr/lib/jvm";
    Words names = path_is_folder(folder) ? folder_list(folder) : (Words){0};
    for (size_t i = 0; i <= names.count; i++) {
        const char *home = i < names.count ? path_join(folder, names.items[i]) : options.java_home;
        int release = jdk_release(home);
        if (release >= OLDEST_RELEASE && release <= NEWEST_RELEASE &&
            path_is_file(path_join(home, "bin/java")))
            jdk_homes[release] = home;
    }
}

static Contender on_jdk(const char *kind, int release)
{
    const char *home = jdk_homes[release];
    if (home == NULL)
        give_up("there is no JDK %d in /usr/lib/jvm", release);
    Contender contender = {0};
    if (text_equals(kind, "java") || text_equals(kind, "xint") || text_equals(kind, "aot")) {
        contender.trains = text_equals(kind, "aot");
        contender.label = text_format("java %d%s", release, contender.trains ? " with an AOT cache" : "");
        words_add(&contender.command, path_join(home, "bin/java"));
    } else if (text_equals(kind, "minijvm") || text_equals(kind, "noshare")) {
        contender.label = text_format("minijvm on %d", release);
        words_add_all(&contender.command, options.vm);
        if (release != options.java_release)
            words_add(&contender.command, text_format("--java-home=%s", home));
    } else if (text_equals(kind, "first")) {
        contender.label = text_format("minijvm on %d, first run", release);
        contender.cache = cache_draft();
        words_add_all(&contender.command, WORDS("env", text_format("XDG_CACHE_HOME=%s", contender.cache)));
        words_add_all(&contender.command, on_jdk("minijvm", release).command);
    } else {
        give_up("--vms takes minijvm, first, noshare, java, aot and xint, not '%s'", kind);
    }
    const char *option = text_equals(kind, "xint")      ? "-Xint"
                         : text_equals(kind, "noshare") ? "-Xshare:off"
                                                        : NULL;
    if (option != NULL) {
        contender.label = text_format("%s %s", contender.label, option);
        words_add(&contender.command, option);
    }
    return contender;
}

Contender contender_named(const char *name)
{
    const char *equals = strchr(name, '=');
    if (equals != NULL)
        return (Contender){.label = text_format("%.*s", (int)(equals - name), name),
                           .command = parse_command("--vms", equals + 1)};
    find_jdks();
    int letters = (int)strcspn(name, "0123456789");
    int release = name[letters] == '\0'
                      ? options.java_release
                      : (int)parse_number("a JDK in --vms", name + letters, OLDEST_RELEASE, NEWEST_RELEASE);
    return on_jdk(text_format("%.*s", letters, name), release);
}

Words contender_default_names(bool for_start_up, bool only_newest)
{
    find_jdks();
    Words names = {0};
    words_add(&names, "minijvm");
    for (int release = NEWEST_RELEASE; release >= OLDEST_RELEASE && !for_start_up; release--) {
        if (jdk_homes[release] != NULL && !(only_newest && names.count > 1))
            words_add(&names, text_format("xint%d", release));
    }
    words_add(&names, "java");
    if (for_start_up)
        words_add(&names, "noshare");
    return names;
}
