// The C side of ForeignTour.java: one function for each way in which values travel.
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t count;
    float weight;
    double length;
} Mixed; // an integer register and a vector register

typedef struct {
    double length;
    int64_t count;
} Reversed;

typedef struct {
    float x, y, z;
} Floats;

typedef struct {
    int64_t first, second;
} Pair;

typedef struct {
    uint8_t bytes[3];
} Odd;

typedef struct {
    int64_t words[5];
} Large; // in memory

typedef union {
    int64_t bits;
    double number;
} Either;

// Each is called with a value, passes it to Java, and returns what Java returns.
#define RELAY(Type)                                                                                          \
    Type relay_##Type(Type (*java)(int, Type), Type value)                                                   \
    {                                                                                                        \
        return java(1, value);                                                                               \
    }
RELAY(Mixed)
RELAY(Reversed)
RELAY(Floats)
RELAY(Pair)
RELAY(Odd)
RELAY(Large)
RELAY(Either)

double weigh(Mixed mixed, Either either, Large large)
{
    return (double)mixed.count + mixed.weight + mixed.length + either.number + (double)large.words[4];
}

int16_t narrow(bool flag, int8_t byte, uint16_t character)
{
    return (int16_t)(flag ? byte * character : 0);
}

// More of each kind than there are registers.
#define CROWD_TYPES                                                                                          \
    int, double, long, float, int, double, long, float, int, double, long, float, int, double, long, float,  \
        int, double, long, float

double call_with_crowd(double (*java)(CROWD_TYPES))
{
    return java(1, 2.5, 3, 4.5F, 5, 6.5, 7, 8.5F, 9, 10.5, 11, 12.5F, 13, 14.5, 15, 16.5F, -17, 18.5, -19,
                20.5F);
}

void fill(int32_t *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = i * i;
}

static void *count_to_three(void *java)
{
    for (int i = 1; i <= 3; i++)
        ((void (*)(int))java)(i);
    return NULL;
}

void call_from_new_thread(void *java)
{
    pthread_t thread = 0;
    if (pthread_create(&thread, NULL, count_to_three, java) == 0)
        pthread_join(thread, NULL);
}
