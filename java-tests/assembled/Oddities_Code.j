; One odd method for each line that Oddities prints.
.class public Oddities_Code
.super java/lang/Object

.method public static exitWithoutEnter(LOddities;)V
    .limit stack 6
    .limit locals 2
    aload_0
    monitorexit
    return
.end method

.method public static unlockOutOfOrder(LOddities;)I
    .limit stack 6
    .limit locals 2
    aload_0
    monitorenter
    ldc "lock"
    monitorenter
    aload_0
    monitorexit
    ldc "lock"
    monitorexit
    iconst_1
    ireturn
.end method

.method public static wideStaticBoolean(LOddities;)I
    .limit stack 6
    .limit locals 2
    iconst_2
    putstatic Oddities/flag Z
    getstatic Oddities/flag Z
    ireturn
.end method

.method public static wideStaticByte(LOddities;)I
    .limit stack 6
    .limit locals 2
    sipush 511
    putstatic Oddities/small B
    getstatic Oddities/small B
    ireturn
.end method

.method public static wideChar(LOddities;)I
    .limit stack 6
    .limit locals 2
    aload_0
    iconst_m1
    putfield Oddities/letter C
    aload_0
    getfield Oddities/letter C
    ireturn
.end method

.method public static wideVolatileBoolean(LOddities;)I
    .limit stack 6
    .limit locals 2
    aload_0
    bipush 6
    putfield Oddities/shared Z
    aload_0
    getfield Oddities/shared Z
    ireturn
.end method

.method public static wideBooleanElement(LOddities;)I
    .limit stack 6
    .limit locals 2
    iconst_1
    newarray boolean
    dup
    iconst_0
    bipush 7
    bastore
    iconst_0
    baload
    ireturn
.end method

.method public static wideShortElement(LOddities;)I
    .limit stack 6
    .limit locals 2
    iconst_1
    newarray short
    dup
    iconst_0
    ldc 98304
    sastore
    iconst_0
    saload
    ireturn
.end method

.method public static wideBooleanArgument(LOddities;)I
    .limit stack 6
    .limit locals 2
    sipush 256
    invokestatic Oddities/show(Z)I
    ireturn
.end method

.method public static wideResult(LOddities;)B
    .limit stack 6
    .limit locals 2
    sipush 384
    ireturn
.end method

.method public static wideResultOfCall(LOddities;)I
    .limit stack 6
    .limit locals 2
    aload_0
    invokestatic Oddities_Code/wideResult(LOddities;)B
    ireturn
.end method

.method public static wideCharForLibrary(LOddities;)Ljava/lang/Object;
    .limit stack 6
    .limit locals 2
    ldc 65601
    invokestatic java/lang/String/valueOf(C)Ljava/lang/String;
    invokevirtual java/lang/String/length()I
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    areturn
.end method

.method public static notAnImplementer(LOddities;)V
    .limit stack 6
    .limit locals 2
    aload_0
    invokeinterface java/lang/Runnable/run()V 1
    return
.end method

.method public static nonImplementerAsArgument(LOddities;)I
    .limit stack 6
    .limit locals 2
    ldc "text"
    aload_0
    invokevirtual java/lang/String/contentEquals(Ljava/lang/CharSequence;)Z
    ireturn
.end method

.method public static nonImplementerInArray(LOddities;)V
    .limit stack 6
    .limit locals 2
    iconst_1
    anewarray java/lang/Runnable
    iconst_0
    aload_0
    aastore
    return
.end method

.method public static nonImplementerTested(LOddities;)I
    .limit stack 6
    .limit locals 2
    aload_0
    invokestatic Oddities_Code/isRunnable(Ljava/lang/Runnable;)Z
    ireturn
.end method

.method public static newOfInterface(LOddities;)V
    .limit stack 6
    .limit locals 2
    new java/lang/Runnable
    return
.end method

.method public static newOfAbstractClass(LOddities;)V
    .limit stack 6
    .limit locals 2
    new java/lang/Number
    return
.end method

.method public static castNullToMissingClass(LOddities;)I
    .limit stack 6
    .limit locals 2
    aconst_null
    checkcast Missing
    instanceof Missing
    ireturn
.end method

.method public static laterLengthNegative(LOddities;)V
    .limit stack 6
    .limit locals 2
    iconst_0
    iconst_m1
    multianewarray [[I 2
    return
.end method

.method public static writeOthersFinal(LOddities;)V
    .limit stack 6
    .limit locals 2
    aconst_null
    putstatic java/lang/System/out Ljava/io/PrintStream;
    return
.end method

.method public static missingFieldOfNull(LOddities;)I
    .limit stack 6
    .limit locals 2
    aconst_null
    getfield Oddities/missing I
    ireturn
.end method

.method public static fallIntoHandler(LOddities;)I
    .limit stack 6
    .limit locals 2
    .catch all from Start to Handler using Handler
    aconst_null
Start:
    nop
Handler:
    pop
    iconst_1
    ireturn
.end method

.method static isRunnable(Ljava/lang/Runnable;)Z
    .limit stack 1
    .limit locals 1
    aload_0
    instanceof java/lang/Runnable
    ireturn
.end method
