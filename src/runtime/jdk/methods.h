// The JDK's private methods that the VM calls. Each name stands for the class, name and descriptor that
// call_static, call_instance and jdk_find_method take, and a JDK_NEW_ name for the two that call_new takes:
//
//     call_static(thread, JDK_REGISTER_FINALIZER, NULL, object)
//
// A call checks the descriptor, and throws a NoSuchMethodError that names the method. Where versions of the
// JDK differ, both forms are here, and jdk_find_method tells which one this JDK has.
#pragma once

// clang-format off
#define JDK_CLASS_TYPE "Ljava/lang/Class;"
#define JDK_OBJECT_TYPE "Ljava/lang/Object;"
#define JDK_STRING_TYPE "Ljava/lang/String;"

// Starting and ending.
#define JDK_UNSAFE_CONSTANTS "jdk/internal/misc/UnsafeConstants"
#define JDK_INIT_PHASE_1 "java/lang/System", "initPhase1", "()V"
#define JDK_INIT_PHASE_2 "java/lang/System", "initPhase2", "(ZZ)I"
#define JDK_INIT_PHASE_3 "java/lang/System", "initPhase3", "()V"
#define JDK_MODULE_WARNING "jdk/internal/module/ModuleBootstrap", "warn", "(" JDK_STRING_TYPE ")V"
#define JDK_PLATFORM_PROPERTIES "jdk/internal/util/SystemProps$Raw", "platformProperties", "()[" JDK_STRING_TYPE
#define JDK_LAUNCHER "sun/launcher/LauncherHelper"
#define JDK_PLATFORM_STRING JDK_LAUNCHER, "makePlatformString", "(Z[B)" JDK_STRING_TYPE
#define JDK_LOAD_MAIN JDK_LAUNCHER, "checkAndLoadMain", "(ZI" JDK_STRING_TYPE ")" JDK_CLASS_TYPE
#define JDK_ADD_EXPORTS_OR_OPENS JDK_LAUNCHER, "addExportsOrOpens", "(" JDK_STRING_TYPE "Z)V"
#define JDK_ENABLE_NATIVE_ACCESS "jdk/internal/module/Modules", "addEnableNativeAccessToAllUnnamed", "()V"
#define JDK_SHOW_SETTINGS JDK_LAUNCHER, "showSettings", "(Z" JDK_STRING_TYPE "JJJ)V"
#define JDK_DESCRIBE_MODULE JDK_LAUNCHER, "describeModule", "(" JDK_STRING_TYPE ")V"
#define JDK_LIST_MODULES JDK_LAUNCHER, "listModules", "()V"
#define JDK_DISPATCH_SIGNAL "jdk/internal/misc/Signal", "dispatch", "(I)V"
#define JDK_SHUT_DOWN "java/lang/Shutdown", "shutdown", "()V"

// Threads, objects and stacks.
#define JDK_NEW_SYSTEM_GROUP "java/lang/ThreadGroup", "()V"
#define JDK_ADD_TO_GROUP_17 "java/lang/ThreadGroup", "add", "(Ljava/lang/Thread;)V"
#define JDK_DISPATCH_UNCAUGHT "java/lang/Thread", "dispatchUncaughtException", "(Ljava/lang/Throwable;)V"
#define JDK_EXIT_THREAD "java/lang/Thread", "exit", "()V"
#define JDK_CONTINUATION "jdk/internal/vm/Continuation"
#define JDK_ENTER_CONTINUATION JDK_CONTINUATION, "enter", "(L" JDK_CONTINUATION ";Z)V"
#define JDK_REGISTER_FINALIZER "java/lang/ref/Finalizer", "register", "(" JDK_OBJECT_TYPE ")V"
#define JDK_OWN_STACK_TRACE "java/lang/Throwable", "getOurStackTrace", "()[Ljava/lang/StackTraceElement;"
#define JDK_WALKER "java/lang/StackStreamFactory$AbstractStackWalker"
#define JDK_DO_STACK_WALK JDK_WALKER, "doStackWalk", "(JIIII)" JDK_OBJECT_TYPE
#define JDK_INTERNAL_LOCK_21 "jdk/internal/misc/InternalLock", "lock", "()V"
#define JDK_INTERNAL_UNLOCK_21 "jdk/internal/misc/InternalLock", "unlock", "()V"

// The natives behind the standard streams, which a watcher wraps.
#define JDK_WRITE_BYTES "java/io/FileOutputStream", "writeBytes", "([BIIZ)V"
#define JDK_WRITE_BYTE "java/io/FileOutputStream", "write", "(IZ)V"
#define JDK_READ_BYTES "java/io/FileInputStream", "readBytes", "([BII)I"
#define JDK_AVAILABLE_BYTES "java/io/FileInputStream", "available0", "()I"

// Class loaders.
#define JDK_LOADER "java/lang/ClassLoader"
#define JDK_APPLICATION_LOADER "jdk/internal/loader/ClassLoaders", "appClassLoader", "()Ljava/lang/ClassLoader;"
#define JDK_NAMED_PACKAGE JDK_LOADER, "getNamedPackage", "(" JDK_STRING_TYPE "Ljava/lang/Module;)Ljava/lang/NamedPackage;"
#define JDK_CHECK_CERTIFICATES JDK_LOADER, "checkCerts", "(" JDK_STRING_TYPE "Ljava/security/CodeSource;)V"
#define JDK_CHECK_PACKAGE_ACCESS JDK_LOADER, "checkPackageAccess", "(" JDK_CLASS_TYPE "Ljava/security/ProtectionDomain;)V"
#define JDK_DEFINE_PACKAGE "jdk/internal/loader/BuiltinClassLoader", "defineOrCheckPackage", \
    "(" JDK_STRING_TYPE "Ljava/util/jar/Manifest;Ljava/net/URL;)Ljava/lang/Package;"
#define JDK_DOMAIN_OF_SOURCE "java/security/SecureClassLoader", "getProtectionDomain", \
    "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;"
#define JDK_DOMAIN_OF_CLASS_17 "java/lang/Class", "getProtectionDomain0", "()Ljava/security/ProtectionDomain;"
#define JDK_FILE_URL "jdk/internal/loader/URLClassPath", "toFileURL", "(" JDK_STRING_TYPE ")Ljava/net/URL;"
#define JDK_ENCODE_PATH "sun/net/www/ParseUtil", "encodePath", "(" JDK_STRING_TYPE ")" JDK_STRING_TYPE

// JNI.
#define JDK_FIND_NATIVE_17 JDK_LOADER, "findNative", "(Ljava/lang/ClassLoader;" JDK_STRING_TYPE ")J"
#define JDK_FIND_NATIVE JDK_LOADER, "findNative", \
    "(Ljava/lang/ClassLoader;" JDK_CLASS_TYPE JDK_STRING_TYPE JDK_STRING_TYPE ")J"
#define JDK_DIRECT_BUFFER_INTERFACE "sun/nio/ch/DirectBuffer"
#define JDK_DIRECT_BUFFER "java/nio/DirectByteBuffer"
#define JDK_INIT_DIRECT_BUFFER JDK_DIRECT_BUFFER, "<init>", "(JJ)V"
#define JDK_NEW_DIRECT_BUFFER JDK_DIRECT_BUFFER, "(JJ)V"
#define JDK_NEW_DIRECT_BUFFER_17 JDK_DIRECT_BUFFER, "(JI)V"

// Reflection.
#define JDK_CONSTANT_POOL "jdk/internal/reflect/ConstantPool"
#define JDK_NEW_PARAMETER "java/lang/reflect/Parameter", "(" JDK_STRING_TYPE "ILjava/lang/reflect/Executable;I)V"
#define JDK_ACCESSOR_FACTORY "jdk/internal/reflect/MethodHandleAccessorFactory"
#define JDK_MAKE_METHOD_ACCESSOR JDK_ACCESSOR_FACTORY, "newMethodAccessor", \
    "(Ljava/lang/reflect/Method;Z)Ljdk/internal/reflect/MethodAccessorImpl;"
#define JDK_MAKE_CONSTRUCTOR_ACCESSOR JDK_ACCESSOR_FACTORY, "newConstructorAccessor", \
    "(Ljava/lang/reflect/Constructor;)Ljdk/internal/reflect/ConstructorAccessorImpl;"
#define JDK_NEW_METHOD_ACCESSOR "jdk/internal/reflect/DirectMethodHandleAccessor", \
    "(Ljava/lang/reflect/Method;Ljava/lang/invoke/MethodHandle;Z)V"
#define JDK_NEW_CONSTRUCTOR_ACCESSOR "jdk/internal/reflect/DirectConstructorHandleAccessor", \
    "(Ljava/lang/reflect/Constructor;Ljava/lang/invoke/MethodHandle;)V"

// Method handles. JDK 17 also wants to be told the pool index of what it links.
#define JDK_HANDLE_NATIVES "java/lang/invoke/MethodHandleNatives"
#define JDK_BOOTSTRAP_TYPES JDK_OBJECT_TYPE JDK_OBJECT_TYPE JDK_OBJECT_TYPE JDK_OBJECT_TYPE
#define JDK_GIVES_INVOKER "[" JDK_OBJECT_TYPE ")Ljava/lang/invoke/MemberName;"
#define JDK_MEMBER_TYPES JDK_CLASS_TYPE "I" JDK_CLASS_TYPE JDK_STRING_TYPE JDK_OBJECT_TYPE
#define JDK_FIND_METHOD_TYPE JDK_HANDLE_NATIVES, "findMethodHandleType", \
    "(" JDK_CLASS_TYPE "[" JDK_CLASS_TYPE ")Ljava/lang/invoke/MethodType;"
#define JDK_LINK_HANDLE JDK_HANDLE_NATIVES, "linkMethodHandleConstant", "(" JDK_MEMBER_TYPES ")Ljava/lang/invoke/MethodHandle;"
#define JDK_LINK_METHOD JDK_HANDLE_NATIVES, "linkMethod", "(" JDK_MEMBER_TYPES JDK_GIVES_INVOKER
#define JDK_LINK_CALL_SITE JDK_HANDLE_NATIVES, "linkCallSite", "(" JDK_OBJECT_TYPE JDK_BOOTSTRAP_TYPES JDK_GIVES_INVOKER
#define JDK_LINK_CALL_SITE_17 JDK_HANDLE_NATIVES, "linkCallSite", "(" JDK_OBJECT_TYPE "I" JDK_BOOTSTRAP_TYPES JDK_GIVES_INVOKER
#define JDK_LINK_CONSTANT JDK_HANDLE_NATIVES, "linkDynamicConstant", "(" JDK_OBJECT_TYPE JDK_BOOTSTRAP_TYPES ")" JDK_OBJECT_TYPE
#define JDK_LINK_CONSTANT_17 JDK_HANDLE_NATIVES, "linkDynamicConstant", \
    "(" JDK_OBJECT_TYPE "I" JDK_BOOTSTRAP_TYPES ")" JDK_OBJECT_TYPE
#define JDK_STRING_OF "java/lang/StringConcatHelper", "stringOf", "(" JDK_OBJECT_TYPE ")" JDK_STRING_TYPE

// Management.
#define JDK_MEMORY_POOLS "sun/management/MemoryImpl", "getMemoryPools", "()[Ljava/lang/management/MemoryPoolMXBean;"
#define JDK_MEMORY_MANAGERS "sun/management/MemoryImpl", "getMemoryManagers", "()[Ljava/lang/management/MemoryManagerMXBean;"
#define JDK_NEW_MEMORY_POOL "sun/management/MemoryPoolImpl", "(" JDK_STRING_TYPE "ZJJ)V"
#define JDK_NEW_COLLECTOR "sun/management/GarbageCollectorImpl", "(" JDK_STRING_TYPE ")V"
#define JDK_EXTENDED_COLLECTOR "com/sun/management/internal/GarbageCollectorExtImpl"
#define JDK_NEW_EXTENDED_COLLECTOR JDK_EXTENDED_COLLECTOR, "(" JDK_STRING_TYPE ")V"
#define JDK_ANNOUNCE_COLLECTION JDK_EXTENDED_COLLECTOR, "createGCNotification", \
    "(J" JDK_THREE_STRINGS "Lcom/sun/management/GcInfo;)V"
#define JDK_NEW_COLLECTION_INFO "com/sun/management/GcInfo", "(Lcom/sun/management/internal/GcInfoBuilder;JJJ" \
    "[Ljava/lang/management/MemoryUsage;[Ljava/lang/management/MemoryUsage;[" JDK_OBJECT_TYPE ")V"
#define JDK_TRIGGER_SENSOR "sun/management/Sensor", "trigger", "(ILjava/lang/management/MemoryUsage;)V"
#define JDK_CLEAR_SENSOR "sun/management/Sensor", "clear", "()V"
#define JDK_NEW_THREAD_INFO "java/lang/management/ThreadInfo", \
    "(Ljava/lang/Thread;I" JDK_OBJECT_TYPE "Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[" JDK_OBJECT_TYPE \
    "[I[" JDK_OBJECT_TYPE ")V"
#define JDK_SNAPSHOT_LOCK_25 "jdk/internal/vm/ThreadSnapshot$ThreadLock"
#define JDK_FLAG_ORIGIN "com/sun/management/VMOption$Origin", "valueOf", \
    "(" JDK_STRING_TYPE ")Lcom/sun/management/VMOption$Origin;"
#define JDK_NEW_FLAG "com/sun/management/internal/Flag", \
    "(" JDK_STRING_TYPE JDK_OBJECT_TYPE "ZZLcom/sun/management/VMOption$Origin;)V"

// Diagnostic commands.
#define JDK_SYSTEM_PROPERTIES_TEXT "jdk/internal/vm/VMSupport", "serializePropertiesToByteArray", "()[B"
#define JDK_AGENT_PROPERTIES_TEXT "jdk/internal/vm/VMSupport", "serializeAgentPropertiesToByteArray", "()[B"
#define JDK_DUMP_THREADS_21 "jdk/internal/vm/ThreadDumper", "dumpThreads", "(" JDK_STRING_TYPE "Z)[B"
#define JDK_DUMP_THREADS_AS_JSON_21 "jdk/internal/vm/ThreadDumper", "dumpThreadsToJson", "(" JDK_STRING_TYPE "Z)[B"
#define JDK_LOAD_MODULE "jdk/internal/module/Modules", "loadModule", "(" JDK_STRING_TYPE ")Ljava/lang/Module;"
#define JDK_START_MANAGEMENT "jdk/internal/agent/Agent", "startAgent", "()V"
#define JDK_START_LOCAL_MANAGEMENT "jdk/internal/agent/Agent", "startLocalManagementAgent", "()V"
#define JDK_START_REMOTE_MANAGEMENT "jdk/internal/agent/Agent", "startRemoteManagementAgent", "(" JDK_STRING_TYPE ")V"
#define JDK_STOP_REMOTE_MANAGEMENT "jdk/internal/agent/Agent", "stopRemoteManagementAgent", "()V"
#define JDK_MANAGEMENT_STATUS "jdk/internal/agent/Agent", "getManagementAgentStatus", "()" JDK_STRING_TYPE
#define JDK_THREE_STRINGS JDK_STRING_TYPE JDK_STRING_TYPE JDK_STRING_TYPE
#define JDK_NEW_COMMAND_ARGUMENT "com/sun/management/internal/DiagnosticCommandArgumentInfo", \
    "(" JDK_THREE_STRINGS JDK_STRING_TYPE "ZZZI)V"
#define JDK_COMMAND_INFO "com/sun/management/internal/DiagnosticCommandInfo"
#define JDK_COMMAND_INFO_17 "(" JDK_THREE_STRINGS JDK_THREE_STRINGS "ZLjava/util/List;)V"
#define JDK_COMMAND_INFO_25 "(" JDK_THREE_STRINGS "ZLjava/util/List;)V"

// Where the JDK keeps the helpers that its packages share.
#define JDK_HELPER_PACKAGE "jdk/internal/util/"

// The annotations that the VM heeds in the JDK's own classes.
#define JDK_STABLE "Ljdk/internal/vm/annotation/Stable;"
#define JDK_HIDDEN "Ljdk/internal/vm/annotation/Hidden;"
#define JDK_FORCE_INLINE "Ljdk/internal/vm/annotation/ForceInline;"
#define JDK_DONT_INLINE "Ljdk/internal/vm/annotation/DontInline;"
#define JDK_CALLER_SENSITIVE "Ljdk/internal/reflect/CallerSensitive;"
#define JDK_LAMBDA_FORM "Ljava/lang/invoke/LambdaForm$Compiled;"

// What agents do to modules.
#define JDK_MODULES "jdk/internal/module/Modules"
#define JDK_MODULE_TYPE "Ljava/lang/Module;"
#define JDK_ADD_READS JDK_MODULES, "addReads", "(" JDK_MODULE_TYPE JDK_MODULE_TYPE ")V"
#define JDK_ADD_EXPORTS JDK_MODULES, "addExports", "(" JDK_MODULE_TYPE JDK_STRING_TYPE JDK_MODULE_TYPE ")V"
#define JDK_ADD_OPENS JDK_MODULES, "addOpens", "(" JDK_MODULE_TYPE JDK_STRING_TYPE JDK_MODULE_TYPE ")V"
#define JDK_ADD_USES JDK_MODULES, "addUses", "(" JDK_MODULE_TYPE JDK_CLASS_TYPE ")V"
#define JDK_ADD_PROVIDES JDK_MODULES, "addProvides", "(" JDK_MODULE_TYPE JDK_CLASS_TYPE JDK_CLASS_TYPE ")V"
#define JDK_NOTE_TRANSFORMED JDK_MODULES, "transformedByAgent", "(" JDK_MODULE_TYPE ")V"
// clang-format on
