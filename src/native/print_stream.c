// The shim behind System.out.print and println. The library's path is five layers deep and ends in one write
// for each call; while the layers are the usual ones and hold nothing back, the shim makes that write itself.
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/jdk/layout.h"
#include "runtime/observer.h"
#include "runtime/text/characters.h"
#include "runtime/threads/monitor.h"

#include <errno.h>
#include <unistd.h>

#define STRING "Ljava/lang/String;"
#define OUTPUT_STREAM "Ljava/io/OutputStream;"

LAYOUT(stream, "java/io/PrintStream", OUTPUT_STREAM "ZZLjava/io/OutputStreamWriter;", out, autoFlush, trouble,
       charOut);
LAYOUT(buffered, "java/io/BufferedOutputStream", OUTPUT_STREAM "I", out, count);
LAYOUT(writer, "java/io/OutputStreamWriter", "Lsun/nio/cs/StreamEncoder;", se);
LAYOUT(encoder, "sun/nio/cs/StreamEncoder", "Ljava/nio/charset/Charset;Z", cs, haveLeftoverChar);
// JDK 21 locks this in place of the stream, when it is not null.
LAYOUT(locking_stream, "java/io/PrintStream", "Ljdk/internal/misc/InternalLock;", lock);

enum { LONGEST_WRITE = 8192 }; // as the library's buffers

typedef struct {
    int fd;
    size_t size;
    uint8_t bytes[LONGEST_WRITE];
} Output;

static bool is_named(Ref object, const char *class_name)
{
    return object != 0 && strcmp(object_class(object)->name->text, class_name) == 0;
}

// Lone surrogates and characters outside the charset are the encoder's business.
static bool encode(Output *output, Text text, bool utf8)
{
    if (text.length > (int32_t)(LONGEST_WRITE - output->size) / 3)
        return false;
    int32_t ascii = text_count_below(text, 0x80);
    uint8_t *next = output->bytes + text_put(text_latin1(output->bytes, 0), (int32_t)output->size,
                                             text_slice(text, 0, ascii));
    for (int32_t i = ascii; i < text.length; i++) {
        uint16_t c = text_at(text, i);
        if (!utf8 || (c >= 0xd800 && c <= 0xdfff))
            return false;
        if (c >= 0x800)
            *next++ = 0xe0 | c >> 12;
        if (c >= 0x80)
            *next++ = c >= 0x800 ? 0x80 | (c >> 6 & 0x3f) : 0xc0 | c >> 6;
        *next++ = c >= 0x80 ? 0x80 | (c & 0x3f) : c;
    }
    output->size = (size_t)(next - output->bytes);
    return true;
}

static bool prepare(Output *output, Ref self, Text text, bool ends_line)
{
    Ref buffer = object_get_ref(self, stream.out);
    if (object_class(buffer) != buffered.class || OBJECT_FIELD(int32_t, buffer, buffered.count) != 0)
        return false;
    Ref sink = object_get_ref(buffer, buffered.out);
    if (object_class(sink) != jdk.file_output_class && !is_named(sink, "java/lang/System$Out"))
        return false;
    output->fd =
        OBJECT_FIELD(int32_t, object_get_ref(sink, jdk.file_output_descriptor), jdk.descriptor_number);
    output->size = 0;
    Ref coder = object_get_ref(object_get_ref(self, stream.charOut), writer.se);
    Ref charset = object_get_ref(coder, encoder.cs);
    bool utf8 = is_named(charset, "sun/nio/cs/UTF_8");
    return (output->fd == STDOUT_FILENO || output->fd == STDERR_FILENO) &&
           !OBJECT_FIELD(uint8_t, coder, encoder.haveLeftoverChar) &&
           (utf8 || is_named(charset, "sun/nio/cs/US_ASCII") || is_named(charset, "sun/nio/cs/ISO_8859_1")) &&
           encode(output, text, utf8) &&
           (!ends_line ||
            encode(output, text_of(object_get_ref(jdk.system_class->mirror, jdk.system_line_separator)),
                   utf8));
}

// False if nothing could be written: the library then meets the same error, and deals with it.
static bool send(Thread *thread, Handle self, const Output *output)
{
    size_t sent = 0;
    OBSERVE(io, thread, output->fd, output->bytes, output->size);
    thread_enter_safe(thread);
    while (sent < output->size) {
        ssize_t count = write(output->fd, output->bytes + sent, output->size - sent);
        if (count < 0 && errno != EINTR)
            break;
        sent += count < 0 ? 0 : (size_t)count;
    }
    thread_leave_safe(thread);
    if (sent != 0 && sent != output->size)
        OBJECT_FIELD(uint8_t, *self, stream.trouble) = true;
    return sent != 0;
}

// `string` is NULL for a line end alone.
static Slot print(Thread *thread, Handle self, Handle string, bool ends_line)
{
    // A virtual thread must be able to leave its carrier while it waits for the stream, and from C it cannot.
    if (thread->mounted != 0 || !stream_known() || !buffered_known() || !writer_known() || !encoder_known() ||
        object_class(*self) != stream.class || !OBJECT_FIELD(uint8_t, *self, stream.autoFlush) ||
        object_class(object_get_ref(*self, stream.out)) != buffered.class)
        return native_decline(thread);
    bool has_lock = locking_stream_known() && object_get_ref(*self, locking_stream.lock) != 0;
    if (has_lock &&
        !call_instance(thread, JDK_INTERNAL_LOCK_21, NULL, object_get_ref(*self, locking_stream.lock)))
        return NO_RESULT;
    if (!has_lock && !monitor_try_enter(thread, *self))
        monitor_enter(thread, *self);

    Output output;
    bool done = prepare(&output, *self, string != NULL ? text_of(*string) : TEXT_LITERAL(""), ends_line) &&
                send(thread, self, &output);

    bool unlocked = has_lock ? call_instance(thread, JDK_INTERNAL_UNLOCK_21, NULL,
                                             object_get_ref(*self, locking_stream.lock))
                             : monitor_try_exit(thread, *self) || monitor_exit(thread, *self);
    return done || !unlocked ? NO_RESULT : native_decline(thread);
}

// print(Object) passes on a null from toString, and the library throws.
static Slot write_string(Thread *thread, Slot *args)
{
    return args[1].ref == 0 ? native_decline(thread) : print(thread, &args[0].ref, &args[1].ref, false);
}

static Slot write_line(Thread *thread, Slot *args)
{
    return args[1].ref == 0 ? native_decline(thread) : print(thread, &args[0].ref, &args[1].ref, true);
}

static Slot new_line(Thread *thread, Slot *args)
{
    return print(thread, &args[0].ref, NULL, true);
}

// Every print and println but those of a char[] ends in one of these.
NATIVES(print_stream, "java/io/PrintStream", {"write", "(" STRING ")V", .override = write_string},
        {"writeln", "(" STRING ")V", .override = write_line}, {"newLine", "()V", .override = new_line});
