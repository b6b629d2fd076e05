// BigInteger's arithmetic on GMP, which is loaded once a program has shown that it needs it.
#include "intrinsics/intrinsic.h"

#include <dlfcn.h>
#include <gmp.h>
#include <pthread.h>
#include <stdlib.h>

#define BIG "Ljava/math/BigInteger;"

LAYOUT(big, "java/math/BigInteger", "I[I" BIG, signum, mag, ZERO);

// An intrinsic holds up collections. For longer numbers the JDK divides the work, and comes back with parts.
enum { MAX_WORDS = 1 << 15, MAX_MODULUS_WORDS = 256, CALLS_BEFORE_LOADING = 200, SMALL_WORDS = 8 };

// clang-format off
#define GMP_FUNCTIONS(X) \
    X(init) X(clear) X(limbs_write) X(limbs_finish) X(add) X(sub) X(mul) X(tdiv_q) X(tdiv_r) X(tdiv_qr) \
    X(mod) X(gcd) X(powm) X(mul_2exp) X(fdiv_q_2exp) X(get_str) X(set_si)
// clang-format on

static struct {
#define MEMBER(name) __typeof__(mpz_##name) *name;
    GMP_FUNCTIONS(MEMBER)
    pthread_key_t workspace_key;
    bool ready;
} gmp;

// Each thread keeps its operands and results, so that most operations call no allocator.
typedef struct {
    mpz_t operands[3], results[2];
} Workspace;

static __thread Workspace *workspace;

static void free_workspace(void *memory)
{
    for (size_t i = 0; i < sizeof(Workspace) / sizeof(mpz_t); i++)
        gmp.clear(((mpz_t *)memory)[i]);
    free(memory);
}

static void load_gmp(void)
{
    void *library = dlopen("libgmp.so.10", RTLD_LAZY);
    bool complete = library != NULL;
#define FIND(name) complete = complete && (gmp.name = dlsym(library, "__gmpz_" #name)) != NULL;
    GMP_FUNCTIONS(FIND)
    gmp.ready = complete && pthread_key_create(&gmp.workspace_key, free_workspace) == 0;
}

static int32_t words_of(Ref number)
{
    return array_length(object_get_ref(number, big.mag));
}

// Loading takes as long as a few hundred operations on small numbers, which is all that many programs do.
static bool make_workspace(Ref number)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static __thread int calls;
    if (!big_known() || (words_of(number) <= SMALL_WORDS && calls < CALLS_BEFORE_LOADING && ++calls != 0))
        return false;
    pthread_once(&once, load_gmp);
    if (!gmp.ready || (workspace = malloc(sizeof(Workspace))) == NULL)
        return false;
    for (size_t i = 0; i < sizeof(Workspace) / sizeof(mpz_t); i++)
        gmp.init(((mpz_t *)workspace)[i]);
    pthread_setspecific(gmp.workspace_key, workspace);
    return true;
}

// The JDK keeps 32-bit words, the most significant first. GMP's limbs, read as such words, are the reverse.
_Static_assert(GMP_NUMB_BITS == 64 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a limb is two words");

static void reverse_words(uint8_t *restrict to, const uint8_t *restrict from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + 4 * i, from + 4 * (count - 1 - i), 4);
}

static void import(mpz_t to, Ref number)
{
    int32_t length = words_of(number), limb_count = (length + 1) / 2;
    mp_limb_t *limbs = gmp.limbs_write(to, limb_count);
    limbs[limb_count - 1] = 0;
    reverse_words((uint8_t *)limbs, ARRAY_ELEMENTS(uint8_t, object_get_ref(number, big.mag)), (size_t)length);
    gmp.limbs_finish(to, (mp_size_t)limb_count * OBJECT_FIELD(int32_t, number, big.signum));
}

// Null where that takes a collection.
static Ref export(Thread *thread, const mpz_t from)
{
    if (mpz_sgn(from) == 0)
        return object_get_ref(big.class->mirror, big.ZERO);
    int32_t limb_count = abs(from->_mp_size);
    const mp_limb_t *limbs = from->_mp_d;
    int32_t length = 2 * limb_count - (limbs[limb_count - 1] >> 32 == 0);
    Ref magnitude = array_try_new(thread, primitive_array_class('I'), length);
    Ref number = magnitude == 0 ? 0 : object_try_new(thread, big.class);
    if (number == 0)
        return 0;
    reverse_words(ARRAY_ELEMENTS(uint8_t, magnitude), (const uint8_t *)limbs, (size_t)length);
    OBJECT_FIELD(int32_t, number, big.signum) = mpz_sgn(from);
    OBJECT_FIELD(Ref, number, big.mag) = magnitude;
    return number;
}

// Takes the first `count` arguments. With an operand of zero the JDK throws, or is done at once.
static bool take_operands(const Slot *args, int count)
{
    if (workspace == NULL && !make_workspace(args[0].ref))
        return false;
    for (int i = 0; i < count; i++)
        if (object_class(args[i].ref) != big.class || !range_fits(words_of(args[i].ref) - 1, 1, MAX_WORDS))
            return false;
    for (int i = 0; i < count; i++)
        import(workspace->operands[i], args[i].ref);
    return true;
}

static bool is_positive(Ref number)
{
    return big_known() && number != 0 && OBJECT_FIELD(int32_t, number, big.signum) > 0;
}

// Taking an operand reads all of it. The JDK reads next to nothing of a divisor that is the longer, or of a
// number that is shifted nearly away.
static bool is_long_division(const Slot *args)
{
    return big_known() && args[1].ref != 0 && words_of(args[0].ref) >= words_of(args[1].ref) / 2;
}

static bool keeps_much(const Slot *args)
{
    return big_known() && args[1].i > 0 && args[1].i / 32 <= words_of(args[0].ref) / 4 * 3 + SMALL_WORDS;
}

#define A workspace->operands[0]
#define B workspace->operands[1]
#define C workspace->operands[2]
#define RESULT workspace->results[0]

// `condition` looks at the arguments before they are taken.
#define OPERATION(name, operand_count, condition, ...)                                                       \
    INTRINSIC(name)                                                                                          \
    {                                                                                                        \
        if (!(condition) || !take_operands(args, operand_count))                                             \
            return false;                                                                                    \
        __VA_ARGS__;                                                                                         \
        return give_new(args, export(thread, RESULT));                                                       \
    }

OPERATION(add, 2, true, gmp.add(RESULT, A, B))
OPERATION(subtract, 2, true, gmp.sub(RESULT, A, B))
OPERATION(multiply, 2, true, gmp.mul(RESULT, A, args[0].ref == args[1].ref ? A : B))
OPERATION(multiply_by_long, 1, true, gmp.set_si(B, args[1].j), gmp.mul(RESULT, A, B))
OPERATION(square, 1, true, gmp.mul(RESULT, A, A))
OPERATION(divide, 2, is_long_division(args), gmp.tdiv_q(RESULT, A, B))
OPERATION(remainder_of, 2, is_long_division(args), gmp.tdiv_r(RESULT, A, B))
OPERATION(modulo, 2, is_long_division(args) && is_positive(args[1].ref), gmp.mod(RESULT, A, B))
OPERATION(gcd, 2, true, gmp.gcd(RESULT, A, B))
OPERATION(modular_power, 3,
          is_positive(args[1].ref) && is_positive(args[2].ref) &&
              words_of(args[1].ref) <= MAX_MODULUS_WORDS && words_of(args[2].ref) <= MAX_MODULUS_WORDS,
          gmp.powm(RESULT, A, B, C))
OPERATION(shift_left, 1, args[1].i > 0 && args[1].i < 32 * MAX_WORDS, gmp.mul_2exp(RESULT, A, args[1].i))
OPERATION(shift_right, 1, keeps_much(args), gmp.fdiv_q_2exp(RESULT, A, args[1].i))

INTRINSIC(divide_and_remainder)
{
    if (!is_long_division(args) || !take_operands(args, 2))
        return false;
    gmp.tdiv_qr(RESULT, workspace->results[1], A, B);
    Ref pair = array_try_new(thread, class_array_of(big.class), 2);
    for (int i = 0; pair != 0 && i < 2; i++)
        if ((ARRAY_ELEMENTS(Ref, pair)[i] = export(thread, workspace->results[i])) == 0)
            return false;
    return give_new(args, pair);
}

INTRINSIC(to_string)
{
    int radix = args[1].i;
    if (radix < 2 || radix > 36 || !take_operands(args, 1))
        return false;
    char *digits = gmp.get_str(NULL, radix, A);
    bool given = give_text(thread, args, text_latin1((uint8_t *)digits, (int32_t)strlen(digits)));
    free(digits);
    return given;
}

// The inner loop of long division, which BigDecimal reaches without BigInteger's methods:
// mulsub(int[] from, int[] factor, int multiplier, int length, int offset) gives the borrow.
INTRINSIC(multiply_subtract)
{
    int32_t length = args[4].i, start = args[5].i + 1;
    if (!array_has_range(args[1].ref, start, length) || !array_has_range(args[2].ref, 0, length))
        return false;
    uint32_t *from = ARRAY_ELEMENTS(uint32_t, args[1].ref) + start;
    const uint32_t *factor = ARRAY_ELEMENTS(uint32_t, args[2].ref);
    uint64_t multiplier = (uint32_t)args[3].i, borrow = 0;
    for (int32_t i = length - 1; i >= 0; i--) {
        uint64_t product = factor[i] * multiplier + borrow;
        borrow = (product >> 32) + (from[i] < (uint32_t)product);
        from[i] -= (uint32_t)product;
    }
    return give_int(args, (int32_t)borrow);
}

NATIVES(mutable_big_integer, "java/math/MutableBigInteger",
        {"mulsub", "([I[IIII)I", .intrinsic = multiply_subtract});

NATIVES(big_integer, "java/math/BigInteger", {"add", "(" BIG ")" BIG, .intrinsic = add},
        {"subtract", "(" BIG ")" BIG, .intrinsic = subtract},
        {"multiply", "(" BIG ")" BIG, .intrinsic = multiply},
        {"multiply", "(" BIG "Z)" BIG, .intrinsic = multiply},
        {"multiply", "(" BIG "ZZI)" BIG, .intrinsic = multiply},
        {"multiply", "(J)" BIG, .intrinsic = multiply_by_long}, {"square", NULL, .intrinsic = square},
        {"divide", "(" BIG ")" BIG, .intrinsic = divide},
        {"remainder", "(" BIG ")" BIG, .intrinsic = remainder_of},
        {"mod", "(" BIG ")" BIG, .intrinsic = modulo}, {"gcd", "(" BIG ")" BIG, .intrinsic = gcd},
        {"modPow", "(" BIG BIG ")" BIG, .intrinsic = modular_power},
        {"shiftLeft", "(I)" BIG, .intrinsic = shift_left},
        {"shiftRight", "(I)" BIG, .intrinsic = shift_right},
        {"divideAndRemainder", "(" BIG ")[" BIG, .intrinsic = divide_and_remainder},
        {"toString", "(I)" STRING, .intrinsic = to_string});
