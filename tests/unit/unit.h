// Unit tests on Check. A test file includes this header and defines tests; it needs no main and no list:
//
//     TEST(equal_text_is_the_same_symbol)
//     {
//         ck_assert_ptr_eq(symbol_of("a"), symbol_of("a"));
//     }
//
// Each test runs in its own process; CK_RUN_CASE=name picks one, and CK_FORK=no suits a debugger.
// The macros SOURCE_DIR and BUILD_DIR name the project's folders.
#pragma once

#include <check.h>
#include <stdint.h>

#define TEST(name)                                                                                           \
    static void name##_body(void);                                                                           \
    START_TEST(name)                                                                                         \
    {                                                                                                        \
        name##_body();                                                                                       \
    }                                                                                                        \
    END_TEST                                                                                                 \
    __attribute__((constructor)) static void name##_register(void)                                           \
    {                                                                                                        \
        unit_register(name);                                                                                 \
    }                                                                                                        \
    static void name##_body(void)

void unit_register(const TTest *test);

// For property tests: every test sees the same sequence, which UNIT_SEED=N in the environment changes.
uint64_t unit_random(void);
uint64_t unit_random_below(uint64_t limit);
