// The runner's command line.
#include "tools/conform/options.h"

#include "classfile/class_file.h"
#include "tools/conform/files.h"
#include "tools/conform/process.h"
#include "util/user_path.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

static const char help[] =
    "Usage: minijvm-conform [OPTION]... PATH...\n"
    "       minijvm-conform --ladder --vm=COMMAND\n"
    "       minijvm-conform --grade=TESTS SUBMISSIONS\n"
    "Compiles each Java case under the paths, runs it on a reference JVM and on the VM under test,\n"
    "and compares stdout and exit status.\n"
    "\n"
    "What to run:\n"
    "  --filter=PATTERN       only cases whose name contains this shell pattern; may be repeated\n"
    "  --shard=I/N            only the I-th of N equal shares, counting from 1\n"
    "  --random=N             also N generated programs\n"
    "  --seed=S               the number of the first generated program (1)\n"
    "  --shrink=N             shrink at most N generated programs that fail (3)\n"
    "On what:\n"
    "  --vm=COMMAND           any JVM that takes -cp DIR Main (the minijvm beside this program)\n"
    "  --reference=COMMAND    the JVM that is right (the JDK's java)\n"
    "  --java-home=DIR        the JDK (JAVA_HOME, or the one that has the javac on PATH)\n"
    "The matrix, each a list with commas:\n"
    "  --release=8,11,17      releases to compile for (the JDK's own)\n"
    "  --debug-info=off,on    without and with -g (off)\n"
    "  --compiler=javac,ecj   compilers (javac); ECJ_JAR says where ecj is, if not in /usr/share/java\n"
    "  --mode=default,OPTION  options for the VM, one at a time (default); 'all' stands for\n"
    "                         default,-Xplain,-Xgcstress,-Xhot=2,-Xshare:off\n"
    "  --matrix               every value of each of these four that is not given\n"
    "Limits:\n"
    "  -j, --jobs=N           cases at once (one for each processor)\n"
    "  --timeout=SECONDS      for each run (60; 10 on the ladder)\n"
    "  --output-limit=BYTES   for each run; may end in k or m (16m)\n"
    "  --fail-fast            skip the cases or rungs after the first failure\n"
    "  --cache=DIR            for classes and reference results (~/.cache/minijvm-conform)\n"
    "Results:\n"
    "  --known-failures=FILE  names or patterns, one on a line, of tests that may fail\n"
    "  --junit=FILE           also write JUnit XML\n"
    "  --tap                  print TAP\n"
    "  -v, --verbose          list the tests that pass or are skipped too\n"
    "Instead of testing:\n"
    "  --record               write each case's NAME.expected from the reference\n"
    "  --coverage             list the instructions, pool entries and attributes that the cases contain\n"
    "For a new JVM:\n"
    "  --ladder               test one instruction after another, and say which to mend next\n"
    "  --page=FILE.html       also write its table as a page\n"
    "For a course, where each folder, zip or jar in SUBMISSIONS is a student's:\n"
    "  --grade=TESTS          a folder of NAME.expected, with NAME.stdin and NAME.args where wanted\n"
    "  --csv=FILE             write a row for each submission and test\n"
    "  --feedback=DIR         write the table of scores, and a page for each submission\n"
    "  --compiler=COMMAND     run this in the submission to make a program from each test's source\n"
    "  --main=CLASS           the class to run, if a submission has several with a main method\n"
    "  --max-steps=N          bytecodes of the submission's own in each run (1000000000)\n"
    "  --memory=BYTES         the heap of each run; may end in k, m or g (256m)\n"
    "  --allow-read=PATH      let submissions read this too; may be repeated\n"
    "  --no-sandbox           run submissions with all your rights\n"
    "\n"
    "Exits with 0 if nothing fails, 1 if something does, and 2 on misuse or if there is no case.\n";

enum {
    FILTER = 256,
    SHARD,
    RANDOM,
    SEED,
    SHRINK,
    VM,
    REFERENCE,
    JAVA_HOME,
    RELEASE,
    DEBUG_INFO,
    COMPILER,
    MODE,
    MATRIX,
    TIMEOUT,
    OUTPUT_LIMIT,
    CACHE,
    KNOWN_FAILURES,
    JUNIT,
    TAP,
    RECORD,
    COVERAGE,
    FAIL_FAST,
    LADDER,
    PAGE,
    GRADE,
    CSV,
    FEEDBACK,
    MAIN,
    MAX_STEPS,
    MEMORY,
    ALLOW_READ,
    NO_SANDBOX,
    VERSION
};

static const struct option long_options[] = {
    {"filter", required_argument, NULL, FILTER},
    {"shard", required_argument, NULL, SHARD},
    {"random", required_argument, NULL, RANDOM},
    {"seed", required_argument, NULL, SEED},
    {"shrink", required_argument, NULL, SHRINK},
    {"vm", required_argument, NULL, VM},
    {"reference", required_argument, NULL, REFERENCE},
    {"java-home", required_argument, NULL, JAVA_HOME},
    {"release", required_argument, NULL, RELEASE},
    {"debug-info", required_argument, NULL, DEBUG_INFO},
    {"compiler", required_argument, NULL, COMPILER},
    {"mode", required_argument, NULL, MODE},
    {"matrix", no_argument, NULL, MATRIX},
    {"jobs", required_argument, NULL, 'j'},
    {"timeout", required_argument, NULL, TIMEOUT},
    {"output-limit", required_argument, NULL, OUTPUT_LIMIT},
    {"cache", required_argument, NULL, CACHE},
    {"known-failures", required_argument, NULL, KNOWN_FAILURES},
    {"junit", required_argument, NULL, JUNIT},
    {"tap", no_argument, NULL, TAP},
    {"verbose", no_argument, NULL, 'v'},
    {"record", no_argument, NULL, RECORD},
    {"coverage", no_argument, NULL, COVERAGE},
    {"fail-fast", no_argument, NULL, FAIL_FAST},
    {"ladder", no_argument, NULL, LADDER},
    {"page", required_argument, NULL, PAGE},
    {"grade", required_argument, NULL, GRADE},
    {"csv", required_argument, NULL, CSV},
    {"feedback", required_argument, NULL, FEEDBACK},
    {"main", required_argument, NULL, MAIN},
    {"max-steps", required_argument, NULL, MAX_STEPS},
    {"memory", required_argument, NULL, MEMORY},
    {"allow-read", required_argument, NULL, ALLOW_READ},
    {"no-sandbox", no_argument, NULL, NO_SANDBOX},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {0},
};

Options options = {.shard_count = 1,
                   .max_steps = 1000000000,
                   .memory = 256 << 20,
                   .output_limit = 16 << 20,
                   .seed = 1,
                   .shrink_count = 3};

// The matrix as it was typed.
static struct {
    Words releases, debug_info, compilers, modes;
    bool whole;
} matrix;

static const char *compiler_text; // a command if grading, and otherwise a list for the matrix

long long parse_number(const char *option, const char *text, long long least, long long most)
{
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || number < least || number > most)
        give_up("%s takes a whole number from %lld to %lld, not '%s'", option, least, most, text);
    return number;
}

static double parse_seconds(const char *text)
{
    char *end;
    double seconds = strtod(text, &end);
    if (!(seconds > 0) || (*end != '\0' && strcmp(end, "s") != 0))
        give_up("--timeout takes a number of seconds, not '%s'", text);
    return seconds;
}

static size_t parse_size(const char *option, const char *text)
{
    static const char units[] = "kmg";
    int digits = (int)strspn(text, "0123456789");
    const char *unit =
        strlen(text + digits) == 1 ? strchr(units, tolower((unsigned char)text[digits])) : NULL;
    if (unit == NULL)
        return parse_number(option, text, 1, INT_MAX);
    return parse_number(option, text_format("%.*s", digits, text), 1, INT_MAX) << 10 * (unit - units + 1);
}

static void parse_shard(const char *text)
{
    Words parts = words_split(text, "/");
    if (parts.count != 2)
        give_up("--shard takes I/N, such as 1/4, not '%s'", text);
    options.shard_count = (int)parse_number("the N of --shard=I/N", parts.items[1], 1, INT_MAX);
    options.shard = (int)parse_number("the I of --shard=I/N", parts.items[0], 1, options.shard_count) - 1;
}

static Words split_command(const char *option, const char *text)
{
    Words command = {0};
    wordexp_t expansion;
    if (path_is_file(text)) { // even with spaces in its name
        words_add(&command, text);
    } else if (wordexp(text, &expansion, WRDE_NOCMD) == 0) {
        for (size_t i = 0; i < expansion.we_wordc; i++)
            words_add(&command, text_format("%s", expansion.we_wordv[i]));
        wordfree(&expansion);
    }
    if (command.count == 0)
        give_up("%s takes a program and its arguments, with no pipes or open quotes, not '%s'", option, text);
    return command;
}

Words parse_command(const char *option, const char *text)
{
    Words command = split_command(option, text);
    if (path_find_program(command.items[0]) == NULL)
        give_up("%s: %s is not a program that can be run", option, command.items[0]);
    return command;
}

// The source takes the place of {}, which wordexp would refuse, or else comes last.
static Words parse_compiler(const char *text)
{
    char *marked = text_format(strstr(text, "{}") != NULL ? "%s" : "%s {}", text);
    for (char *place; (place = strstr(marked, "{}")) != NULL;)
        memcpy(place, SOURCE_MARK, sizeof SOURCE_MARK - 1);
    return split_command("--compiler", marked);
}

// A command that will run in a scratch folder must still find what it names here, in a class path too.
static void anchor_paths(Words command, bool (*is_meant)(const char *path))
{
    for (size_t i = 0; i < command.count; i++) {
        Words parts = string_list_split(&permanent_arena, command.items[i], ':');
        for (size_t j = 0; j < parts.count; j++) {
            const char *part = parts.items[j];
            if ((i > 0 || strchr(part, '/') != NULL) &&
                is_meant(text_ends_with(part, "/*") ? path_parent(part) : part))
                parts.items[j] = path_absolute(part);
        }
        command.items[i] = string_list_join(&parts, &permanent_arena, ':');
    }
}

static void add_list(Words *list, const char *text)
{
    Words items = words_split(text, ", ");
    if (items.count == 0)
        give_up("a list for the matrix is empty");
    for (size_t i = 0; i < items.count; i++) {
        if (!words_contain(*list, items.items[i]))
            words_add(list, items.items[i]);
    }
}

static const char *parse_path(const char *text)
{
    char *expanded = path_expand_home(text);
    const char *path = text_format("%s", expanded);
    free(expanded);
    return path;
}

static void read_known_failures(const char *path)
{
    const char *text = file_text(path);
    if (text == NULL)
        give_up("--known-failures: there is no file %s", path);
    Words lines = words_split(text, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        int length = (int)strcspn(line, "#");
        while (length > 0 && strchr(" \t", line[length - 1]) != NULL)
            length--;
        if (length > 0)
            words_add(&options.known_failures, text_format("%.*s", length, line));
    }
}

static void take_option(int option, const char *value)
{
    // clang-format off
    switch (option) {
    case FILTER: words_add(&options.filters, text_format("*%s*", value)); break;
    case SHARD: parse_shard(value); break;
    case RANDOM: options.random_count = parse_number("--random", value, 1, 100000); break;
    case SEED: options.seed = parse_number("--seed", value, 0, LLONG_MAX); break;
    case SHRINK: options.shrink_count = (int)parse_number("--shrink", value, 0, INT_MAX); break;
    case VM: options.vm = parse_command("--vm", value); break;
    case REFERENCE: options.reference = parse_command("--reference", value); break;
    case JAVA_HOME: options.java_home = parse_path(value); break;
    case RELEASE: add_list(&matrix.releases, value); break;
    case DEBUG_INFO: add_list(&matrix.debug_info, value); break;
    case COMPILER: compiler_text = compiler_text != NULL ? text_format("%s,%s", compiler_text, value) : value; break;
    case MODE: add_list(&matrix.modes, value); break;
    case MATRIX: matrix.whole = true; break;
    case 'j': options.jobs = (int)parse_number("--jobs", value, 1, MAX_JOBS); break;
    case TIMEOUT: options.timeout = parse_seconds(value); break;
    case OUTPUT_LIMIT: options.output_limit = parse_size("--output-limit", value); break;
    case CACHE: options.cache = parse_path(value); break;
    case KNOWN_FAILURES: read_known_failures(parse_path(value)); break;
    case JUNIT: options.junit = parse_path(value); break;
    case TAP: options.tap = true; break;
    case 'v': options.verbose = true; break;
    case RECORD: options.record = true; break;
    case COVERAGE: options.coverage = true; break;
    case FAIL_FAST: options.fail_fast = true; break;
    case LADDER: options.ladder = true; break;
    case PAGE: options.page = parse_path(value); break;
    case GRADE: options.grade = parse_path(value); break;
    case CSV: options.csv = parse_path(value); break;
    case FEEDBACK: options.feedback = parse_path(value); break;
    case MAIN: options.main_class = value; break;
    case MAX_STEPS: options.max_steps = parse_number("--max-steps", value, 1, LLONG_MAX); break;
    case MEMORY: options.memory = parse_size("--memory", value); break;
    case ALLOW_READ: words_add(&options.readable, parse_path(value)); break;
    case NO_SANDBOX: options.no_sandbox = true; break;
    case 'h': fputs(help, stdout); exit(EXIT_SUCCESS);
    case VERSION: puts("minijvm-conform " MINIJVM_VERSION); exit(EXIT_SUCCESS);
    default: give_up("--help lists the options");
    }
    // clang-format on
}

// NULL if it is unset or empty.
static const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static int number_after(const char *folder, const char *file, const char *key)
{
    const char *path = path_join(folder, file);
    const char *found = path_is_file(path) ? strstr(file_text(path), key) : NULL;
    return found != NULL ? atoi(found + strlen(key)) : 0;
}

int jdk_release(const char *home)
{
    // Some of conda's builds have no file "release".
    int class_version = number_after(home, "include/classfile_constants.h", "JVM_CLASSFILE_MAJOR_VERSION");
    return class_version != 0 ? class_version - JAVA_VERSION(0)
                              : number_after(home, "release", "JAVA_VERSION=\"");
}

static void find_jdk(void)
{
    char resolved[PATH_MAX];
    options.java_home_given = options.java_home != NULL;
    const char *home = options.java_home_given ? options.java_home : environment("JAVA_HOME");
    const char *javac = home != NULL ? path_join(home, "bin/javac") : path_find_program("javac");
    if (javac == NULL)
        give_up("there is no javac on PATH: install a JDK (default-jdk-headless), or give --java-home=DIR");
    if (realpath(javac, resolved) == NULL)
        give_up("%s is not a JDK: it has no bin/javac", home);
    options.java_home = path_parent(path_parent(resolved));

    options.java_release = jdk_release(options.java_home);
    if (options.java_release < 17)
        give_up("%s is not a JDK of version 17 or later: give --java-home=DIR", options.java_home);
    // minijvm takes its class library from the same JDK.
    setenv("JAVA_HOME", options.java_home, true);
}

static void find_vms(void)
{
    if (options.reference.count == 0)
        words_add(&options.reference, path_join(options.java_home, "bin/java"));
    char self[PATH_MAX];
    const char *beside =
        realpath("/proc/self/exe", self) != NULL ? path_join(path_parent(self), "minijvm") : "";
    options.minijvm = path_is_file(beside) ? beside : "minijvm";
    if (options.vm.count > 0 || options.record || options.coverage)
        return;
    if (!path_is_file(beside))
        give_up("there is no minijvm beside this program: name the VM to test with --vm=COMMAND");
    words_add(&options.vm, beside);
}

static const char *find_ecj(void)
{
    Words jars = environment("ECJ_JAR") != NULL
                     ? WORDS(environment("ECJ_JAR"))
                     : WORDS("/usr/share/java/ecj.jar", "/usr/share/java/eclipse-jdt-core.jar");
    for (size_t i = 0; i < jars.count; i++) {
        if (path_is_file(jars.items[i]))
            return jars.items[i];
    }
    give_up("there is no %s: install ecj, name its jar in ECJ_JAR, or give --compiler=javac", jars.items[0]);
}

static bool parse_choice(const char *option, const char *text, const char *no, const char *yes)
{
    if (strcmp(text, no) != 0 && strcmp(text, yes) != 0)
        give_up("%s takes %s or %s, not '%s'", option, no, yes, text);
    return strcmp(text, yes) == 0;
}

static void fill_matrix(void)
{
    static const int long_term_releases[] = {8, 11, 17, 21, 25, INT_MAX};
    if (matrix.releases.count == 0 && matrix.whole) {
        for (const int *release = long_term_releases; *release < options.java_release; release++)
            words_add(&matrix.releases, text_format("%d", *release));
        words_add(&matrix.releases, text_format("%d", options.java_release));
    }
    if (matrix.debug_info.count == 0)
        add_list(&matrix.debug_info, matrix.whole ? "off,on" : "off");
    if (matrix.compilers.count == 0)
        add_list(&matrix.compilers, matrix.whole ? "javac,ecj" : "javac");
    if (matrix.modes.count == 0)
        add_list(&matrix.modes, matrix.whole ? "all" : "default");
}

static void expand_variants(void)
{
    size_t releases = matrix.releases.count > 0 ? matrix.releases.count : 1;
    options.variant_count = releases * matrix.debug_info.count * matrix.compilers.count;
    options.variants = lasting_allocate(options.variant_count * sizeof(Variant));
    for (size_t i = 0; i < options.variant_count; i++) {
        Variant *variant = &options.variants[i];
        if (matrix.releases.count > 0)
            variant->release = (int)parse_number(
                "with this JDK, --release", matrix.releases.items[i % releases], 8, options.java_release);
        size_t rest = i / releases;
        variant->debug_info = parse_choice(
            "--debug-info", matrix.debug_info.items[rest % matrix.debug_info.count], "off", "on");
        variant->ecj = parse_choice("--compiler", matrix.compilers.items[rest / matrix.debug_info.count],
                                    "javac", "ecj");
        if (variant->ecj)
            options.ecj_jar = find_ecj();
    }
}

static void expand_modes(void)
{
    for (size_t i = 0; i < matrix.modes.count; i++) {
        const char *mode = matrix.modes.items[i];
        if (strcmp(mode, "all") == 0)
            add_list(&matrix.modes, "default,-Xplain,-Xgcstress,-Xhot=2,-Xshare:off");
        else if (strcmp(mode, "default") == 0)
            words_add(&options.modes, "");
        else if (mode[0] == '-')
            words_add(&options.modes, mode);
        else
            give_up("--mode takes default, all, or an option for the VM such as -Xplain, not '%s'", mode);
    }
}

static const char *default_cache(void)
{
    if (environment("XDG_CACHE_HOME") != NULL)
        return path_join(environment("XDG_CACHE_HOME"), "minijvm-conform");
    if (environment("HOME") != NULL)
        return path_join(environment("HOME"), ".cache/minijvm-conform");
    give_up("HOME is not set: say where to keep compiled cases with --cache=DIR");
}

static int processor_count(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MAX_JOBS;
    return count < MAX_JOBS ? count : MAX_JOBS;
}

static bool is_among(int option, const int *list)
{
    while (*list != 0 && *list != option)
        list++;
    return *list != 0;
}

// An option that would do nothing in this kind of run is refused.
static void check_use(const struct option *option)
{
    static const int for_cases[] = {FILTER, SHARD,  RANDOM, SEED,     SHRINK, DEBUG_INFO,
                                    MODE,   MATRIX, RECORD, COVERAGE, 0};
    static const int for_grading[] = {CSV, FEEDBACK, MAIN, MAX_STEPS, MEMORY, ALLOW_READ, NO_SANDBOX, 0};
    int code = option->val;
    if (options.grade == NULL && is_among(code, for_grading))
        give_up("--%s goes only with --grade", option->name);
    if (!options.ladder && code == PAGE)
        give_up("--page goes only with --ladder");
    if (options.ladder && (is_among(code, for_cases) || is_among(code, (int[]){RELEASE, COMPILER, GRADE, 0})))
        give_up("--%s does not go with --ladder", option->name);
    if (options.grade != NULL &&
        (is_among(code, for_cases) || is_among(code, (int[]){VM, REFERENCE, FAIL_FAST, 0})))
        give_up("--%s does not go with --grade", option->name);
}

void options_parse(int argc, char **argv)
{
    bool given[VERSION + 1] = {0};
    for (int option; (option = getopt_long(argc, argv, "j:vh", long_options, NULL)) != -1;
         given[option] = true)
        take_option(option, optarg);
    for (const struct option *option = long_options; option->name != NULL; option++) {
        if (given[option->val])
            check_use(option);
    }
    for (int i = optind; i < argc; i++)
        words_add(&options.paths, argv[i]);
    if (options.ladder && options.paths.count > 0)
        give_up(
            "--ladder has its own cases, and takes no path. Put a VM's command in quotes: --vm='node vm.js'");
    if (options.grade != NULL && options.paths.count != 1)
        give_up("--grade=TESTS takes one folder, which holds all the submissions");
    if (!options.ladder && options.paths.count == 0 && options.random_count == 0)
        give_up("name a case or a folder of cases, or give --random=N; --help lists the options");
    if (compiler_text != NULL && options.grade != NULL)
        options.compiler = parse_compiler(compiler_text);
    else if (compiler_text != NULL)
        add_list(&matrix.compilers, compiler_text);
    anchor_paths(options.compiler, path_is_file); // a folder, such as ".", means the submission's
    if (!options.ladder) {
        anchor_paths(options.vm, path_exists);
        anchor_paths(options.reference, path_exists);
    }
    if (options.record + options.coverage + options.tap + (options.junit != NULL && !options.tap) > 1)
        give_up("--record and --coverage go neither together nor with --tap or --junit");
    if ((options.record || options.coverage) && options.random_count > 0)
        give_up("--record and --coverage are for cases in files, not for --random");
    options_fill_defaults();
}

void options_fill_defaults(void)
{
    find_jdk();
    find_vms();
    fill_matrix();
    expand_variants();
    expand_modes();
    if (options.record && options.variant_count > 1)
        give_up("--record writes one result for each case, so it takes one way to compile");
    if (options.grade != NULL && options.variant_count > 1)
        give_up("--grade takes one --release");
    if (options.timeout == 0)
        options.timeout = options.ladder ? 10 : 60;
    if (options.jobs == 0)
        options.jobs = processor_count();
    if (options.cache == NULL || *options.cache == '\0')
        options.cache = default_cache();
}
