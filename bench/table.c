// Prints measurements as Markdown.
#include "table.h"

#include <math.h>
#include <stdio.h>

static void print_measurement(Measurement measurement, const Measurement *first)
{
    if (measurement.fault != NULL) {
        printf(" %s | |", measurement.fault);
        return;
    }
    double milliseconds = measurement.seconds * 1000;
    printf(" %.*f", milliseconds < 100 ? 1 : 0, milliseconds);
    if (first != NULL && first->fault == NULL)
        printf(" (%.2fx)", measurement.seconds / first->seconds);
    printf(" | %.0f |", measurement.peak_megabytes);
}

// A mean that left out the workloads that failed would flatter, so there is none then.
static Measurement geometric_mean(const Row *rows, size_t row_count, size_t column)
{
    double seconds = 0, megabytes = 0;
    for (size_t i = 0; i < row_count; i++) {
        const Measurement *measurement = &rows[i].measurements[column];
        if (measurement->fault != NULL)
            return (Measurement){.fault = "none"};
        seconds += log(measurement->seconds);
        megabytes += log(measurement->peak_megabytes);
    }
    return (Measurement){exp(seconds / (double)row_count), exp(megabytes / (double)row_count), NULL};
}

static void print_row(const Row *row, size_t contender_count)
{
    printf("| %s |", row->name);
    for (size_t i = 0; i < contender_count; i++)
        print_measurement(row->measurements[i], i > 0 ? &row->measurements[0] : NULL);
    putchar('\n');
}

void table_print(const char *title, const Row *rows, size_t row_count, const Contender *contenders,
                 size_t contender_count)
{
    printf("\n| %s |", title);
    for (size_t i = 0; i < contender_count; i++)
        printf(" %s, ms | MB |", contenders[i].label);
    printf("\n|---|");
    for (size_t i = 0; i < contender_count; i++)
        printf("--:|--:|");
    putchar('\n');
    for (size_t i = 0; i < row_count; i++)
        print_row(&rows[i], contender_count);

    Row means = {.name = "**Geometric mean**"};
    for (size_t i = 0; i < contender_count; i++)
        means.measurements[i] = geometric_mean(rows, row_count, i);
    if (row_count > 1)
        print_row(&means, contender_count);
    fflush(stdout);
}
