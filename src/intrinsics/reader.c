// BufferedReader.readLine, for a line that lies whole in the reader's buffer.
#include "intrinsics/intrinsic.h"
#include "runtime/threads/monitor.h"

LAYOUT(reader, "java/io/BufferedReader", OBJECT "Ljava/io/Reader;[CIIZ", lock, in, cb, nChars, nextChar,
       skipLF);

// Null where the JDK's code must run: to fill the buffer, to skip the second half of a "\r\n", or to throw.
static Ref take_line(Thread *thread, Ref self)
{
    if (object_get_ref(self, reader.in) == 0 || OBJECT_FIELD(bool, self, reader.skipLF))
        return 0;
    Text buffer = text_of_chars(object_get_ref(self, reader.cb));
    int32_t start = OBJECT_FIELD(int32_t, self, reader.nextChar);
    int32_t filled = OBJECT_FIELD(int32_t, self, reader.nChars);
    const uint16_t *chars = (const uint16_t *)buffer.bytes;
    int32_t end = start;
    while (end < filled && (chars[end] > '\r' || (chars[end] != '\n' && chars[end] != '\r')))
        end++;
    Ref line = end < filled ? string_try_new(thread, text_slice(buffer, start, end - start)) : 0;
    if (line != 0) {
        OBJECT_FIELD(int32_t, self, reader.nextChar) = end + 1;
        OBJECT_FIELD(bool, self, reader.skipLF) = chars[end] == '\r';
    }
    return line;
}

INTRINSIC(read_line)
{
    if (!reader_known())
        return false;
    Ref lock = object_get_ref(args[0].ref, reader.lock);
    // In JDK 21 the lock may be an InternalLock, which is not used as a monitor.
    if (lock == 0 || object_class(lock)->package != reader.class->package || !monitor_try_enter(thread, lock))
        return false;
    Ref line = take_line(thread, args[0].ref);
    if (!monitor_try_exit(thread, lock))
        monitor_exit(thread, lock);
    return give_new(args, line);
}

NATIVES(reader, "java/io/BufferedReader", {"readLine", "()" STRING, .intrinsic = read_line});
