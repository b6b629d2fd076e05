// Tries an untested JDK in a child process, where a crash does no harm.
#include "launcher/trial_boot.h"

#include "launcher/boot.h"
#include "launcher/messages.h"
#include "runtime/threads/thread_list.h"

#include <sys/wait.h>
#include <unistd.h>

static bool is_tested(int release)
{
    return release == OLDEST_RELEASE || release == 21 || release == NEWEST_KNOWN_RELEASE;
}

static void *boot_and_exit(void *options)
{
    _exit(boot_vm(options) == NULL);
}

bool trial_boot_passes(const JdkHome *home)
{
    if (is_tested(home->release))
        return true;
    Options options = {.arena.scratch = true, .jdk = *home, .program = "", .class_path = "", .command = ""};
    pid_t child = fork();
    if (child == 0)
        threads_run_main(0, boot_and_exit, &options);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status == 0)
        return true;
    remark("Error: minijvm " MINIJVM_VERSION
           " cannot start on JDK %s in %s. It is tested on JDK 17, 21 and 25.",
           home->version, home->path);
    JdkHome other;
    for (int release = NEWEST_KNOWN_RELEASE; release >= OLDEST_RELEASE; release--) {
        if (is_tested(release) && jdk_home_find_release(&options.arena, release, &other) &&
            other.release == release) {
            remark("Hint: JDK %d is installed: add --java-home=%s", release, other.path);
            break;
        }
    }
    arena_release(&options.arena);
    return false;
}
