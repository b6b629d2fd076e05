// A member of a jar that is read whole is inflated in one piece, and perhaps has been already. The JDK
// streams it through zlib, which takes three times as long.
#include "archive/zip.h"
#include "intrinsics/intrinsic.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"

#define RESOURCE "jdk/internal/loader/Resource"
#define STREAM "java/io/InputStream"

LAYOUT(inflating, "java/util/zip/ZipFile$ZipFileInflaterInputStream", "L" STREAM ";Ljava/util/zip/Inflater;Z",
       in, inf, closeRequested);
// `pos` is not above 0 until the first read. `rem` counts packed bytes, and `size` inflated ones.
LAYOUT(member, "java/util/zip/ZipFile$ZipFileInputStream", "JJJZ", pos, rem, size, closeRequested);
LAYOUT(inflater, "java/util/zip/Inflater", "ZJ", finished, bytesWritten);

enum { LARGEST_MEMBER = 4 << 20 };

// The size of the member, if `stream` inflates one and nothing has been read from it yet; else 0.
static int32_t unread_size(Ref stream)
{
    if (stream == 0 || !inflating_known() || object_class(stream) != inflating.class || !member_known() ||
        !inflater_known() || OBJECT_FIELD(bool, stream, inflating.closeRequested))
        return 0;
    Ref raw = object_get_ref(stream, inflating.in);
    int64_t size = OBJECT_FIELD(int64_t, raw, member.size);
    bool is_small = (uint64_t)(OBJECT_FIELD(int64_t, raw, member.rem) | size) <= LARGEST_MEMBER;
    return is_small && OBJECT_FIELD(int64_t, raw, member.pos) <= 0 ? (int32_t)size : 0;
}

// Reads all of such a stream into an array, from `offset`. If anything is amiss, it leaves the stream as it
// was and returns false, so that the bytecode can throw what it should.
static bool read_whole(Thread *thread, Handle stream, Handle array, int32_t offset)
{
    SCRATCH_ARENA(scratch);
    Handle raw = handle_new(thread, object_get_ref(*stream, inflating.in));
    int64_t start = OBJECT_FIELD(int64_t, *raw, member.pos);
    int32_t size = unread_size(*stream), packed_size = (int32_t)OBJECT_FIELD(int64_t, *raw, member.rem);
    Handle packed =
        handle_new(thread, *array != 0 ? array_new(thread, jdk.byte_array_class, packed_size) : 0);
    Slot count;
    const uint8_t *bytes;
    if (*packed == 0 ||
        !call_instance(thread, STREAM, "read", "([BII)I", &count, *raw, *packed, 0, packed_size) ||
        count.i != packed_size ||
        zip_inflater(&scratch, ARRAY_ELEMENTS(uint8_t, *packed), (size_t)packed_size, (size_t)size, &bytes) !=
            NULL) {
        thread->exception = 0;
        OBJECT_FIELD(int64_t, *raw, member.pos) = start;
        OBJECT_FIELD(int64_t, *raw, member.rem) = packed_size;
        OBJECT_FIELD(bool, *raw, member.closeRequested) = false;
        return false;
    }
    memcpy(ARRAY_ELEMENTS(uint8_t, *array) + offset, bytes, (size_t)size);
    Ref used = object_get_ref(*stream, inflating.inf);
    OBJECT_FIELD(bool, used, inflater.finished) = true;
    OBJECT_FIELD(int64_t, used, inflater.bytesWritten) = size;
    return true;
}

static Slot read_into(Thread *thread, Slot *args)
{
    int32_t size = unread_size(args[0].ref);
    return size > 0 && size <= args[3].i && array_has_range(args[1].ref, args[2].i, args[3].i) &&
                   read_whole(thread, &args[0].ref, &args[1].ref, args[2].i)
               ? int_result(size)
               : native_decline(thread);
}

// Null unless read_whole succeeds.
static Ref read_at_most(Thread *thread, Handle stream, int32_t most)
{
    int32_t size = unread_size(*stream);
    if (size == 0 || size > most)
        return 0;
    Handle array = handle_new(thread, array_new(thread, jdk.byte_array_class, size));
    return read_whole(thread, stream, array, 0) ? *array : 0;
}

static Slot read_new_bytes(Thread *thread, Slot *args)
{
    Ref array = read_at_most(thread, &args[0].ref, args[1].i);
    return array != 0 ? ref_result(array) : native_decline(thread);
}

static Slot get_bytes(Thread *thread, Slot *args)
{
    Slot result;
    if (!call_instance(thread, RESOURCE, "cachedInputStream", "()L" STREAM ";", &result, args[0].ref))
        return NO_RESULT;
    Handle stream = handle_new(thread, result.ref);
    Handle bytes = handle_new(thread, read_at_most(thread, stream, INT32_MAX));
    if (*bytes == 0)
        return native_decline(thread);
    call_instance(thread, STREAM, "close", "()V", NULL, *stream);
    thread->exception = 0;
    return ref_result(*bytes);
}

NATIVES(jar_resource, RESOURCE, {"getBytes", "()[B", .override = get_bytes});
NATIVES(jar_stream, STREAM, {"readNBytes", "(I)[B", .override = read_new_bytes});
NATIVES(jar_inflating, "java/util/zip/InflaterInputStream", {"read", "([BII)I", .override = read_into});
