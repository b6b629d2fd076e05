// Chooses the runs of operations that get a handler of their own, from what -Xcount wrote for some programs.
//
//     choose_runs RUN_COUNT FILE... > fused_runs.def
//
// It covers the code with the runs that it has, joins the neighbours between which most dispatches remain,
// and repeats. Every program weighs the same, and counts are damped, so that the choice suits code that it
// has not seen more than the few hottest loops. For files after a `--`, it only reports.
#include "optimizer/emit/operation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPERATIONS = 1 << 23,
    MOST_RUNS = 8000,
    MOST_PROGRAMS = 512,
    PAIR_TABLE_SIZE = 1 << 20,
    ROUNDS = 40
};

static const double DAMPING = 0.35;

typedef struct {
    double began;
    double went_on; // to the next operation, without a jump
    double weight;  // of one execution
    double dispatched;
} Counts;

typedef struct {
    const char *name;
    uint32_t first;
    uint32_t count;
    bool trains;
} Program;

typedef struct {
    uint32_t key; // see run_step_key
    double gain;
    double best_program; // the largest part of the gain that one program has
    double this_program;
    const Program *program;
} Pair;

static PlacedOperation operations[MOST_OPERATIONS];
static Counts counts[MOST_OPERATIONS];
static uint32_t operation_count;
static Program programs[MOST_PROGRAMS];
static uint32_t program_count;
static Run runs[MOST_RUNS];
static double run_gains[MOST_RUNS];
static uint32_t run_count;
static Pair pairs[PAIR_TABLE_SIZE];

static _Noreturn void fail(const char *what, const char *subject)
{
    (void)fprintf(stderr, "choose_runs: %s: %s\n", what, subject);
    exit(EXIT_FAILURE);
}

static void read_program(const char *path, bool trains)
{
    FILE *file = fopen(path, "r");
    if (file == NULL || program_count == MOST_PROGRAMS)
        fail("cannot read", path);
    uint32_t first = operation_count;
    double total = 0;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        char *rest = line;
        double began = strtod(rest, &rest);
        double went_on = strtod(rest, &rest);
        unsigned long variant = strtoul(rest, &rest, 10);
        if (began == 0)
            continue;
        if (variant >= variant_count || operation_count == MOST_OPERATIONS)
            fail("too long, or not from this build", path);
        operations[operation_count] =
            (PlacedOperation){.variant = variant, .goes_on = (float)fmin(1, went_on / began)};
        counts[operation_count++] = (Counts){began, went_on, pow(began, DAMPING - 1), 0};
        total += pow(began, DAMPING);
    }
    for (uint32_t i = first; i < operation_count; i++)
        counts[i].weight /= total;
    programs[program_count++] = (Program){path, first, operation_count - first, trains};
    free(line);
    (void)fclose(file);
}

static Run run_of(Variant handler)
{
    return handler < variant_count ? (Run){{handler}, 1} : runs[handler - variant_count];
}

static void add_to_pair(const Program *program, uint32_t key, double gain)
{
    uint32_t place = (key * 0x9e3779b1U >> 12) % PAIR_TABLE_SIZE;
    while (pairs[place].key != key && pairs[place].key != 0)
        place = (place + 1) % PAIR_TABLE_SIZE;
    Pair *pair = &pairs[place];
    pair->key = key;
    pair->gain += gain;
    pair->this_program = (pair->program == program ? pair->this_program : 0) + gain;
    pair->program = program;
    pair->best_program = fmax(pair->best_program, pair->this_program);
}

// Follows the executions through the runs. Returns the share of operations that are dispatched.
static double simulate(const Program *program)
{
    uint32_t end = program->first + program->count;
    double executed = 0;
    double dispatched = 0;
    for (uint32_t i = program->first; i < end; i++)
        counts[i].dispatched = fmax(0, counts[i].began - (i > program->first ? counts[i - 1].went_on : 0));
    for (uint32_t i = program->first; i < end; i++) {
        uint32_t next = i + run_of(operations[i].handler).length;
        double flow = counts[i].dispatched;
        executed += counts[i].began;
        dispatched += flow;
        for (uint32_t inside = i; inside < next; inside++) {
            flow *= operations[inside].goes_on;
            if (program->trains && inside + 1 < next)
                run_gains[operations[i].handler - variant_count] +=
                    flow * counts[inside + 1].weight / (next - i - 1);
        }
        if (next == end || flow == 0)
            continue;
        counts[next].dispatched += flow;
        if (program->trains && next - i + run_of(operations[next].handler).length <= MAX_RUN_LENGTH)
            add_to_pair(program, run_step_key(operations[i].handler, operations[next].handler),
                        flow * counts[next].weight);
    }
    return dispatched / executed;
}

static void cover_programs(bool reports)
{
    static RunTable table;
    memset(&table, 0, sizeof table);
    memset(pairs, 0, sizeof pairs);
    memset(run_gains, 0, sizeof run_gains);
    if (!run_table_fill(&table, variant_count, runs, run_count))
        fail("too many runs", "ask for fewer");
    for (const Program *program = programs; program < programs + program_count; program++) {
        run_table_cover(&table, operations + program->first, program->count);
        double share = simulate(program);
        if (reports)
            (void)fprintf(stderr, "%.2f dispatches for each operation in %s\n", share, program->name);
    }
}

// What only one program gains says little about others.
static double pair_worth(const Pair *pair)
{
    return pair->gain - 0.98 * pair->best_program;
}

static int compare_pairs(const void *first, const void *second)
{
    double difference = pair_worth(second) - pair_worth(first);
    return (difference > 0) - (difference < 0);
}

static bool has_run(const Run *run)
{
    for (uint32_t i = 0; i < run_count; i++) {
        if (memcmp(&runs[i], run, sizeof *run) == 0)
            return true;
    }
    return false;
}

static void add_best_pairs(uint32_t wanted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < PAIR_TABLE_SIZE; i++) {
        if (pairs[i].key != 0)
            pairs[count++] = pairs[i];
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    for (uint32_t i = 0; i < count && run_count < wanted; i++) {
        Run joined = run_of((pairs[i].key >> 16) - 1);
        Run second = run_of(pairs[i].key & UINT16_MAX);
        memcpy(joined.variants + joined.length, second.variants, second.length * sizeof(Variant));
        joined.length += second.length;
        if (!has_run(&joined))
            runs[run_count++] = joined;
    }
}

static int compare_gains(const void *first, const void *second)
{
    double difference = run_gains[*(const uint32_t *)second] - run_gains[*(const uint32_t *)first];
    return (difference > 0) - (difference < 0);
}

// The most used first, so that a build with fewer runs has the best ones.
static void print_runs(void)
{
    static uint32_t order[MOST_RUNS];
    for (uint32_t i = 0; i < run_count; i++)
        order[i] = i;
    qsort(order, run_count, sizeof *order, compare_gains);
    puts("// The runs of operations that have a handler of their own. Made by bench/choose-runs.");
    for (uint32_t i = 0; i < run_count; i++) {
        const Run *run = &runs[order[i]];
        for (int step = 0; step < run->length; step++)
            printf("%s%s", step == 0 ? "RUN(\"" : " ", variant_names[run->variants[step]]);
        puts("\")");
    }
}

int main(int argc, char **argv)
{
    unsigned long wanted = argc < 3 ? 0 : strtoul(argv[1], NULL, 10);
    if (wanted == 0 || wanted > MOST_RUNS)
        fail("usage", "choose_runs RUN_COUNT FILE... [-- FILE...]");
    bool trains = true;
    for (int i = 2; i < argc; i++) {
        if (strcmp(argv[i], "--") == 0)
            trains = false;
        else
            read_program(argv[i], trains);
    }
    for (int round = 1; round <= ROUNDS; round++) {
        cover_programs(false);
        add_best_pairs(wanted * round * round / ROUNDS / ROUNDS);
    }
    cover_programs(true);
    print_runs();
    return EXIT_SUCCESS;
}
