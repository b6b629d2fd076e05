// minijvm-bench: times the workloads on minijvm and on the installed JDKs, side by side.
#include "table.h"
#include "tools.h"
#include "tools/conform/compile.h"
#include "tools/conform/files.h"
#include "tools/conform/process.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char help[] =
    "Usage: bench/run [OPTION]... [GROUP]...\n"
    "Times workloads on several VMs in turns, checks their output, and prints Markdown tables.\n"
    "A GROUP is a folder of bench/workloads, or any path to Java programs (programs apps startup);\n"
    "'tools' and 'large-tools' are the real tools of bench/tools; 'all' is programs apps unseen\n"
    "features startup.\n"
    "\n"
    "  --vms=LIST         with commas; ratios are to the first. Each is minijvm, first (minijvm\n"
    "                     with an empty cache), noshare (minijvm -Xshare:off), java, xint (java\n"
    "                     -Xint) or aot (java with an AOT cache, the better of plain and C1 alone),\n"
    "                     with a JDK's release at its end if you like (xint25); or LABEL=COMMAND\n"
    "  --repeat=N         runs of each, of which the median counts (3; for startup, 21)\n"
    "  --quick            one run of each (for startup, 7), and only the newest JDK's java -Xint\n"
    "  --filter=PATTERN   only workloads whose name contains this; may be repeated\n"
    "  --scale=N          multiplies each workload's work\n"
    "  --java-home=DIR    the JDK for the VMs that name none\n"
    "  --timeout=SECONDS  for each run (300)\n";

static const struct option long_options[] = {
    {"vms", required_argument, NULL, 'v'},
    {"repeat", required_argument, NULL, 'r'},
    {"quick", no_argument, NULL, 'q'},
    {"filter", required_argument, NULL, 'f'},
    {"scale", required_argument, NULL, 's'},
    {"java-home", required_argument, NULL, 'j'},
    {"timeout", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

// Every JDK must be able to run the same classes.
static const Variant variant = {.release = 17};

static Words vm_names;
static int repeats;
static const char *scale;
static bool quick;
static bool any_row, any_fault;

static Words parse_arguments(int argc, char **argv)
{
    options.timeout = 300;
    for (int option; (option = getopt_long(argc, argv, "h", long_options, NULL)) != -1;) {
        // clang-format off
        switch (option) {
        case 'v': words_add_all(&vm_names, words_split(optarg, ",")); break;
        case 'r': repeats = (int)parse_number("--repeat", optarg, 1, 10000); break;
        case 'q': quick = true; break;
        case 'f': words_add(&options.filters, text_format("*%s*", optarg)); break;
        case 's': scale = text_format("%lld", parse_number("--scale", optarg, 1, 1000000)); break;
        case 'j': options.java_home = optarg; break;
        case 't': options.timeout = (double)parse_number("--timeout", optarg, 1, 1000000); break;
        case 'h': fputs(help, stdout); exit(EXIT_SUCCESS);
        default: give_up("--help lists the options");
        }
        // clang-format on
    }
    if (vm_names.count > MAX_CONTENDERS)
        give_up("--vms takes at most %d", MAX_CONTENDERS);
    Words groups = {(const char **)argv + optind, argc - optind, 0};
    if (words_contain(groups, "all"))
        return words_split("programs apps unseen features startup", " ");
    return groups.count > 0 ? groups : words_split("programs apps startup", " ");
}

static const char *jar_of(const Case *workload, const Compiled *compiled)
{
    static const char name[] = "program.jar";
    Key key = compiled->key;
    key_add_text(&key, name);
    const char *entry;
    if (!cache_find(key, &entry)) {
        const char *draft = cache_draft();
        Run run = process_run(WORDS(path_join(options.java_home, "bin/jar"), "cfe", path_join(draft, name),
                                    workload->main_class, "-C", compiled->classes, "."),
                              NULL);
        if (run.ending != RUN_EXITED || run.status != 0)
            give_up("jar failed: %s", buffer_text(&run.err));
        run_free(&run);
        cache_commit(draft, entry);
    }
    return path_join(entry, name);
}

static size_t prepare_rows(Row *rows, const Case *workloads, bool from_jar)
{
    size_t count = 0;
    for (const Case *workload = workloads; workload != NULL; workload = workload->next) {
        Compiled compiled = compile_case(workload, variant);
        if (compiled.errors != NULL)
            give_up("%s does not compile: %s", workload->name, compiled.errors);
        if (compiled.skip != NULL) {
            printf("\nLeft out: %s %s.\n", workload->name, compiled.skip);
            continue;
        }
        Row *row = &rows[count++];
        *row = (Row){.name = basename(workload->name)};
        words_add_all(&row->arguments, workload->vm_options);
        words_add_all(&row->arguments, from_jar ? WORDS("-jar", jar_of(workload, &compiled))
                                                : WORDS("-cp", compile_class_path(workload, compiled.classes),
                                                        workload->main_class));
        if (scale != NULL)
            words_add(&row->arguments, scale);
    }
    return count;
}

static void run_rows(const char *title, Row *rows, size_t count, Words default_names, int runs, int warm_ups)
{
    Words names = vm_names.count > 0 ? vm_names : default_names;
    Contender contenders[MAX_CONTENDERS];
    size_t contender_count = 0;
    for (; contender_count < names.count && contender_count < MAX_CONTENDERS; contender_count++)
        contenders[contender_count] = contender_named(names.items[contender_count]);

    runs = repeats > 0 ? repeats : runs * (quick ? 1 : 3);
    for (size_t i = 0; i < count; i++) {
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "%s: %zu of %zu\r", title, i + 1, count);
        measure_row(&rows[i], contenders, contender_count, runs, warm_ups);
        for (size_t j = 0; j < contender_count; j++)
            any_fault |= rows[i].measurements[j].fault != NULL;
    }
    if (count > 0)
        table_print(text_format("%s, median of %d", title, runs), rows, count, contenders, contender_count);
    any_row |= count > 0;
}

static void run_table(const char *title, const Case *workloads, bool start_up, bool from_jar)
{
    size_t count = 1;
    for (const Case *workload = workloads; workload != NULL; workload = workload->next)
        count++;
    Row *rows = lasting_allocate(count * sizeof *rows);
    count = prepare_rows(rows, workloads, from_jar);
    run_rows(title, rows, count, contender_default_names(start_up, quick), start_up ? 7 : 1, start_up);
}

// The runs count from the third on.
static void run_tools(const char *list)
{
    size_t count;
    Row *rows = tools_read(list, &count);
    tools_enter_folder();
    run_rows(text_format("tools, %s", list), rows, count, WORDS("minijvm", "aot25", "first", "java25"), 1, 2);
    tools_leave_folder();
}

static void run_group(const char *group)
{
    if (text_equals(group, "tools")) {
        run_tools("tuned");
        run_tools("unseen");
        return;
    }
    if (text_equals(group, "large-tools")) {
        run_tools("large");
        return;
    }
    const char *folder = path_join(SOURCE_DIR "/bench/workloads", group);
    bool start_up = text_equals(group, "startup");
    options.paths = (Words){0};
    if (start_up)
        words_add(&options.paths, SOURCE_DIR "/examples/JavapTest.java");
    words_add(&options.paths, path_is_folder(folder) ? folder : group);
    const Case *workloads = cases_find();
    run_table(start_up ? "startup, from a folder" : group, workloads, start_up, false);
    if (start_up)
        run_table("startup, from a jar", workloads, true, true);
}

int main(int argc, char **argv)
{
    Words groups = parse_arguments(argc, argv);
    options_fill_defaults();
    process_set_up();
    cache_open();
    puts("Whole-process wall time and peak resident memory. In brackets: how many times as long as the first "
         "VM.");
    for (size_t i = 0; i < groups.count; i++)
        run_group(groups.items[i]);
    if (!any_row)
        give_up("found no workload to run");
    return any_fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
