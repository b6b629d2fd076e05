// Sorts HotSpot's options into mere tuning, and those whose absence a user would notice.
#include "launcher/options/hotspot_flags.h"

#include "util/basics.h"

#include <fnmatch.h>

#define NO_LOG "minijvm has none of HotSpot's logs and reports; try -verbose:gc, -verbose:class or --profile"
#define NO_ARCHIVE "minijvm writes no such archive; it keeps a start-up snapshot by itself"
#define NO_CRASH_REPORT "if minijvm crashes, it only prints its stacks on stderr"

typedef struct {
    const char *pattern;
    const char *loss; // NULL for tuning
} Flag;

// The first that matches decides.
static const Flag flags[] = {
    {"-noverify", "minijvm verifies every class that is not the JDK's own"},
    {"-Xverify:none", "minijvm verifies every class that is not the JDK's own"},
    {"-XX:-BytecodeVerificationRemote", "minijvm verifies every class that is not the JDK's own"},
    {"--illegal-access=*", "the JDK dropped it in 17; use --add-opens"},
    {"--finalization=disabled", "minijvm always runs finalizers"},
    {"-splash:*", "minijvm shows no splash screen"},
    {"-Xcheck:jni", "minijvm has no extra checks of JNI calls"},
    {"-XX:+CheckJNICalls", "minijvm has no extra checks of JNI calls"},
    {"-XX:+RestoreMXCSROnJNICalls", "minijvm restores the floating-point state only after a library loads"},
    {"-XX:+ShowHiddenFrames", "minijvm's stack traces never show hidden frames"},
    {"-XX:+HeapDump*", "minijvm dumps the heap only when it runs out, or when jcmd asks"},
    {"-XX:AllocateHeapAt=*", "minijvm's heap is always in ordinary memory"},
    {"-XX:OnError=*", NO_CRASH_REPORT},
    {"-XX:ErrorFile=*", NO_CRASH_REPORT},
    {"-XX:+ShowMessageBoxOnError", NO_CRASH_REPORT},
    {"-Xshare:dump", NO_ARCHIVE},
    {"-XX:ArchiveClassesAtExit=*", NO_ARCHIVE},
    {"-XX:DumpLoadedClassList=*", NO_ARCHIVE},
    {"-XX:AOTCacheOutput=*", NO_ARCHIVE},
    {"-XX:AOTMode=@(record|create)", NO_ARCHIVE},
    {"-Xlog:@(disable|async*|*=off)", NULL},
    {"-XX:NativeMemoryTracking=off", NULL},
    {"-Xlog?(:*|gc:*)", NO_LOG},
    {"-verbose:@(jni|module)", NO_LOG},
    {"-XX:+@(*Print*|Trace*|Log*|*DTrace*|PerfDataSaveToFile)", NO_LOG},
    {"-XX:@(NativeMemoryTracking|LogFile)=*", NO_LOG},

    {"-XX:@([+-]?*|?*=*)", NULL},
    {"-@(server|client|verify|verifyremote|noclassgc|-finalization=enabled)", NULL},
    {"-X@(int|mixed|comp|batch|noclassgc|debug|noagent|future|mn*|verify*)", NULL},
};

static const Flag *find_flag(const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (fnmatch(flags[i].pattern, argument, FNM_EXTMATCH) == 0)
            return &flags[i];
    }
    return NULL;
}

bool hotspot_flag_is_known(const char *argument)
{
    return find_flag(argument) != NULL;
}

const char *hotspot_flag_loss(const char *argument)
{
    return find_flag(argument)->loss;
}
