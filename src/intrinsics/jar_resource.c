// What a URLClassLoader reads from a jar is inflated in one piece, and perhaps has been already. The JDK
// streams it through zlib, which takes three times as long.
#include "archive/zip.h"
#include "intrinsics/intrinsic.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"

#define RESOURCE "jdk/internal/loader/Resource"
#define STREAM "java/io/InputStream"

LAYOUT(resource, RESOURCE, "L" STREAM ";", cis);
LAYOUT(inflating, "java/util/zip/ZipFile$ZipFileInflaterInputStream", "L" STREAM ";", in);
// `pos` is not above 0 until the first read. `rem` counts packed bytes, and `size` inflated ones.
LAYOUT(member, "java/util/zip/ZipFile$ZipFileInputStream", "JJJ", pos, rem, size);

enum { LARGEST_MEMBER = 4 << 20 };

// Null, perhaps with an exception pending, unless the member is whole and sound.
static Ref inflate_member(Thread *thread, Handle raw, int32_t packed_size, int32_t size)
{
    SCRATCH_ARENA(scratch);
    Handle packed = handle_new(thread, array_new(thread, jdk.byte_array_class, packed_size));
    Slot count;
    const uint8_t *bytes;
    if (*packed == 0 ||
        !call_instance(thread, STREAM, "read", "([BII)I", &count, *raw, *packed, 0, packed_size) ||
        count.i != packed_size ||
        zip_inflater(&scratch, ARRAY_ELEMENTS(uint8_t, *packed), (size_t)packed_size, (size_t)size, &bytes) !=
            NULL)
        return 0;
    Ref array = array_new(thread, jdk.byte_array_class, size);
    if (array != 0)
        memcpy(ARRAY_ELEMENTS(uint8_t, array), bytes, (size_t)size);
    return array;
}

static Slot get_bytes(Thread *thread, Slot *args)
{
    Slot result;
    if (!call_instance(thread, RESOURCE, "cachedInputStream", "()L" STREAM ";", &result, args[0].ref))
        return NO_RESULT;
    if (result.ref == 0 || !resource_known() || !inflating_known() || !member_known() ||
        object_class(result.ref) != inflating.class)
        return native_decline(thread);
    Handle stream = handle_new(thread, result.ref);
    Handle raw = handle_new(thread, object_get_ref(*stream, inflating.in));
    int64_t packed_size = OBJECT_FIELD(int64_t, *raw, member.rem),
            size = OBJECT_FIELD(int64_t, *raw, member.size);
    if (OBJECT_FIELD(int64_t, *raw, member.pos) > 0 || (uint64_t)(packed_size | size) > LARGEST_MEMBER)
        return native_decline(thread);

    Handle bytes = handle_new(thread, inflate_member(thread, raw, (int32_t)packed_size, (int32_t)size));
    thread->exception = 0;
    call_instance(thread, STREAM, "close", "()V", NULL, *stream);
    thread->exception = 0;
    if (*bytes != 0)
        return ref_result(*bytes);
    object_set_ref(args[0].ref, resource.cis, 0); // so the bytecode starts afresh, and throws what it should
    return native_decline(thread);
}

NATIVES(jar_resource, RESOURCE, {"getBytes", "()[B", .override = get_bytes});
