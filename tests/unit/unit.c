// The main function of every unit test executable.
#include "unit.h"

#include <errno.h>
#include <stdlib.h>

enum { HANG_SECONDS = 300 };

static Suite *suite;
static unsigned short random_state[3];

void unit_register(const TTest *test)
{
    if (suite == NULL)
        suite = suite_create(program_invocation_short_name);
    TCase *test_case = tcase_create(test->name);
    tcase_set_timeout(test_case, HANG_SECONDS);
    tcase_add_test(test_case, test);
    suite_add_tcase(suite, test_case);
}

uint64_t unit_random(void)
{
    uint64_t high = (uint32_t)jrand48(random_state);
    return high << 32 | (uint32_t)jrand48(random_state);
}

uint64_t unit_random_below(uint64_t limit)
{
    return unit_random() % limit;
}

int main(void)
{
    const char *seed_text = getenv("UNIT_SEED");
    unsigned long seed = seed_text != NULL ? strtoul(seed_text, NULL, 0) : 1;
    random_state[1] = (unsigned short)seed;
    random_state[2] = (unsigned short)(seed >> 16);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
