// The natives of String, Float and Double.
#include "native/native.h"
#include "runtime/java_string.h"

static bool intern(Thread *thread, Slot *args)
{
    args[0].ref = string_intern(thread, args[0].ref);
    return true;
}

static Slot is_big_endian(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

NATIVES(string, "java/lang/String", {"intern", NULL, ONLY_INTRINSIC(intern)});
NATIVES(utf16, "java/lang/StringUTF16", {"isBigEndian", NULL, .function = is_big_endian});

// A slot is a union, so the argument already is the result.
NATIVES(float, "java/lang/Float", {"floatToRawIntBits", NULL, ONLY_INTRINSIC(intrinsic_nothing)},
        {"intBitsToFloat", NULL, ONLY_INTRINSIC(intrinsic_nothing)});
NATIVES(double, "java/lang/Double", {"doubleToRawLongBits", NULL, ONLY_INTRINSIC(intrinsic_nothing)},
        {"longBitsToDouble", NULL, ONLY_INTRINSIC(intrinsic_nothing)});
