// The launcher's errors, help and version.
#include "launcher/messages.h"

#include "launcher/tools.h"
#include "util/terminal.h"

static void say(const char *format, va_list arguments)
{
    Arena arena = {.scratch = true};
    fprintf(stderr, "%s\n", terminal_escaped(&arena, arena_vformat(&arena, format, arguments)));
    arena_release(&arena);
}

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return false;
}

void remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void print_help(FILE *out)
{
    fputs("Usage: minijvm [options] CLASS [args...]               run a class\n"
          "       minijvm [options] -jar FILE.jar [args...]       run a jar\n"
          "       minijvm [options] -m MODULE[/CLASS] [args...]   run a module\n"
          "       minijvm [options] FILE.java [args...]           compile and run a source file\n"
          "       minijvm [-cp PATH] --list|--hex|--check TARGET...\n"
          "       minijvm --home[=DIR]                            print a JAVA_HOME that runs on minijvm\n"
          "\n"
          "Running, as with java:\n"
          "  -cp, --class-path PATH   folders and jars, with : between them; lib/* is every jar in lib\n"
          "  -p, --module-path PATH   folders of modules; see also --add-modules, --add-opens and kin\n"
          "  -DNAME=VALUE             set a system property\n"
          "  -ea, -da                 enable or disable assertions; add :CLASS or :PACKAGE... to choose\n"
          "  -Xmx64m, -Xms8m, -Xss2m  the heap's limit, its first size, and the size of each stack\n"
          "  -verbose:class, :gc      report each class that is loaded, or each collection\n"
          "  --enable-preview         allow the JDK's preview features\n"
          "  @FILE                    read more arguments from FILE\n"
          "  --java-home=DIR          the JDK whose class library to use\n"
          "  -version, --help\n"
          "\n"
          "Reading class files (a TARGET is a class name, a .class or .java file, a folder or a jar):\n"
          "  --list                   print them as javap -v -p does; with -c as javap -c does\n"
          "  --list --method=NAME     print one method; add --types for the types at each instruction\n"
          "  --hex[=FILE.html]        show every byte with its meaning\n"
          "  --check                  verify them without running them\n"
          "\n",
          out);
    fputs(tools_help(), out);
    fputs("\n"
          "Diagnosing the VM:\n"
          "  -Xplain                  run on the bytecode interpreter alone\n"
          "  -Xhot=N                  optimise a method after N runs\n"
          "  -Xgcstress               collect, and move objects, at every allocation\n"
          "  -Xshare:off              boot afresh, without the start-up snapshot\n"
          "  -Xcount=FILE             write how often each run of operations was executed\n"
          "\n"
          "See `man minijvm` for the rest.\n",
          out);
}

void print_version(const Options *options)
{
    FILE *out = options->to_stdout ? stdout : stderr;
    fprintf(out, options->to_stdout ? "openjdk %s\n" : "openjdk version \"%s\"\n", options->jdk.version);
    fprintf(out, "Class library: %s\n", options->jdk.path);
    fputs("minijvm " MINIJVM_VERSION " (64-Bit, interpreted mode)\n", out);
    fflush(out);
}
