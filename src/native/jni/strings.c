// JNI: strings. Foreign code always gets a copy, since most strings are not stored as UTF-16.
#include "native/jni/env.h"

#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "util/utf8.h"

#include <stdlib.h>
#include <string.h>

static jstring new_string(JNIEnv *env UNUSED, const jchar *units, jsize length)
{
    JNI_ENTRY;
    if (length < 0) {
        throw_new(thread, "java/lang/NegativeArraySizeException", "%d", length);
        return NULL;
    }
    return jni_local(thread, string_from_utf16(thread, units, (size_t)length));
}

static jstring new_string_utf(JNIEnv *env UNUSED, const char *text)
{
    JNI_ENTRY;
    return text == NULL ? NULL : jni_local(thread, string_from_text(thread, text));
}

static jsize get_length(JNIEnv *env UNUSED, jstring string)
{
    JNI_ENTRY;
    return string_length(jni_ref(string));
}

static void copy_units(Ref string, jsize start, jsize length, jchar *units)
{
    for (jsize i = 0; i < length; i++)
        units[i] = string_char_at(string, start + i);
}

static const jchar *get_chars(JNIEnv *env UNUSED, jstring string, jboolean *is_copy)
{
    JNI_ENTRY;
    jsize length = string_length(jni_ref(string));
    jchar *units = calloc((size_t)length + 1, sizeof(jchar));
    if (units == NULL) {
        throw_out_of_memory(thread, "No native memory for a copy of a string");
        return NULL;
    }
    copy_units(jni_ref(string), 0, length, units);
    if (is_copy != NULL)
        *is_copy = JNI_TRUE;
    return units;
}

static void release_chars(JNIEnv *env UNUSED, jstring string UNUSED, const jchar *units)
{
    free((void *)units);
}

static Buffer encode(Ref string)
{
    Buffer text = {0};
    string_append_utf8(&text, string);
    buffer_append_byte(&text, 0);
    return text;
}

static const char *get_utf_chars(JNIEnv *env UNUSED, jstring string, jboolean *is_copy)
{
    JNI_ENTRY;
    if (is_copy != NULL)
        *is_copy = JNI_TRUE;
    return string == NULL ? NULL : encode(jni_ref(string)).bytes;
}

static void release_utf_chars(JNIEnv *env UNUSED, jstring string UNUSED, const char *text)
{
    free((void *)text);
}

static jlong get_utf_length_as_long(JNIEnv *env UNUSED, jstring string)
{
    JNI_ENTRY;
    Buffer text = encode(jni_ref(string));
    jlong length = (jlong)text.length - 1;
    buffer_free(&text);
    return length;
}

static jsize get_utf_length(JNIEnv *env, jstring string)
{
    jlong length = get_utf_length_as_long(env, string);
    return length < INT32_MAX ? (jsize)length : INT32_MAX - 1;
}

static bool check_region(Thread *thread, Ref string, jsize start, jsize length)
{
    return (start >= 0 && length >= 0 && start <= string_length(string) - length) ||
           throw_new(thread, "java/lang/StringIndexOutOfBoundsException", NULL);
}

static void get_region(JNIEnv *env UNUSED, jstring string, jsize start, jsize length, jchar *units)
{
    JNI_ENTRY;
    if (check_region(thread, jni_ref(string), start, length))
        copy_units(jni_ref(string), start, length, units);
}

static void get_utf_region(JNIEnv *env UNUSED, jstring string, jsize start, jsize length, char *bytes)
{
    JNI_ENTRY;
    if (!check_region(thread, jni_ref(string), start, length) || bytes == NULL)
        return;
    for (jsize i = 0; i < length; i++)
        bytes += utf8_encode_unit(string_char_at(jni_ref(string), start + i), bytes);
    *bytes = 0;
}

void jni_add_strings(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    functions->NewString = new_string;
    functions->NewStringUTF = new_string_utf;
    functions->GetStringLength = get_length;
    functions->GetStringChars = functions->GetStringCritical = get_chars;
    functions->ReleaseStringChars = functions->ReleaseStringCritical = release_chars;
    functions->GetStringUTFChars = get_utf_chars;
    functions->ReleaseStringUTFChars = release_utf_chars;
    functions->GetStringUTFLength = get_utf_length;
    functions->GetStringRegion = get_region;
    functions->GetStringUTFRegion = get_utf_region;
    table->slots[JNI_SLOT_UTF_LENGTH_AS_LONG] = get_utf_length_as_long;
}
