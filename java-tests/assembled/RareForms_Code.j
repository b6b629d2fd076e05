; Each public method takes an int and an object to lock.
.class public RareForms_Code
.super java/lang/Object

.field static staticZ Z
.field static staticB B
.field static staticC C
.field static staticS S
.field ownZ Z
.field ownB B
.field ownC C
.field ownS S

.method public <init>()V
    .limit stack 8
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static farJumps(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    goto_w Start
Sub:
    astore_2
    iinc 0 7
    ret 2
Done:
    nop
    iload_0
    ireturn
Start:
    iload_0
    ldc_w 98815
    if_icmpeq Done
    jsr Sub
    nop
    nop
    jsr Sub
    goto_w Done
.end method

.method public static shortInts(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    iload_0
    dup
    istore_0
    iload_0
    iadd
    dup
    istore_1
    iload_1
    iadd
    dup
    istore_2
    iload_2
    iadd
    dup
    istore_3
    iload_3
    iadd
    ireturn
.end method

.method public static shortLongs(ILjava/lang/Object;)J
    .limit stack 8
    .limit locals 8
    iload_0
    i2l
    dup2
    lstore_0
    lload_0
    ladd
    dup2
    lstore_1
    lload_1
    ladd
    dup2
    lstore_2
    lload_2
    ladd
    dup2
    lstore_3
    lload_3
    ladd
    lreturn
.end method

.method public static shortFloats(ILjava/lang/Object;)F
    .limit stack 8
    .limit locals 8
    iload_0
    i2f
    dup
    fstore_0
    fload_0
    fadd
    dup
    fstore_1
    fload_1
    fadd
    dup
    fstore_2
    fload_2
    fadd
    dup
    fstore_3
    fload_3
    fadd
    freturn
.end method

.method public static shortDoubles(ILjava/lang/Object;)D
    .limit stack 8
    .limit locals 8
    iload_0
    i2d
    dup2
    dstore_0
    dload_0
    dadd
    dup2
    dstore_1
    dload_1
    dadd
    dup2
    dstore_2
    dload_2
    dadd
    dup2
    dstore_3
    dload_3
    dadd
    dreturn
.end method

.method public static shortReferences(ILjava/lang/Object;)Ljava/lang/Object;
    .limit stack 8
    .limit locals 8
    iload_0
    invokestatic java/lang/String/valueOf(I)Ljava/lang/String;
    astore_0
    aload_0
    astore_1
    aload_1
    astore_2
    aload_2
    astore_3
    aload_3
    areturn
.end method

.method public static wideLocals(ILjava/lang/Object;)D
    .limit stack 8
    .limit locals 307
    aload_1
    astore 300
    iload_0
    istore 301
    iinc 301 -30000
    iload 301
    i2l
    lstore 302
    lload 302
    l2f
    fstore 304
    fload 304
    f2d
    dstore 305
    aload 300
    pop
    dload 305
    dreturn
.end method

.method static asZ(I)Z
    .limit stack 8
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asB(I)B
    .limit stack 8
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asC(I)C
    .limit stack 8
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asS(I)S
    .limit stack 8
    .limit locals 1
    iload_0
    ireturn
.end method

.method public static narrowedReturns(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    iconst_0
    iload_0
    invokestatic RareForms_Code/asZ(I)Z
    iadd
    iload_0
    invokestatic RareForms_Code/asB(I)B
    iadd
    iload_0
    invokestatic RareForms_Code/asC(I)C
    iadd
    iload_0
    invokestatic RareForms_Code/asS(I)S
    iadd
    ireturn
.end method

.method public static narrowedFields(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    new RareForms_Code
    dup
    invokespecial RareForms_Code/<init>()V
    astore_2
    iconst_0
    iload_0
    putstatic RareForms_Code/staticZ Z
    getstatic RareForms_Code/staticZ Z
    iadd
    aload_2
    iload_0
    putfield RareForms_Code/ownZ Z
    aload_2
    getfield RareForms_Code/ownZ Z
    iadd
    iload_0
    putstatic RareForms_Code/staticB B
    getstatic RareForms_Code/staticB B
    iadd
    aload_2
    iload_0
    putfield RareForms_Code/ownB B
    aload_2
    getfield RareForms_Code/ownB B
    iadd
    iload_0
    putstatic RareForms_Code/staticC C
    getstatic RareForms_Code/staticC C
    iadd
    aload_2
    iload_0
    putfield RareForms_Code/ownC C
    aload_2
    getfield RareForms_Code/ownC C
    iadd
    iload_0
    putstatic RareForms_Code/staticS S
    getstatic RareForms_Code/staticS S
    iadd
    aload_2
    iload_0
    putfield RareForms_Code/ownS S
    aload_2
    getfield RareForms_Code/ownS S
    iadd
    ireturn
.end method

.method public static narrowedElements(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    iconst_0
    iconst_1
    newarray boolean
    dup
    iconst_0
    iload_0
    bastore
    iconst_0
    baload
    iadd
    iconst_1
    newarray byte
    dup
    iconst_0
    iload_0
    bastore
    iconst_0
    baload
    iadd
    iconst_1
    newarray char
    dup
    iconst_0
    iload_0
    castore
    iconst_0
    caload
    iadd
    iconst_1
    newarray short
    dup
    iconst_0
    iload_0
    sastore
    iconst_0
    saload
    iadd
    ireturn
.end method

.method public static exitUnowned(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    aload_1
    monitorexit
    iload_0
    ireturn
.end method

.method public static synchronized releaseOwnMonitor(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    ldc "RareForms_Code"
    invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
    monitorexit
    iload_0
    ireturn
.end method

.method public static crossedMonitors(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    aload_1
    monitorenter
    ldc "lock"
    monitorenter
    aload_1
    monitorexit
    ldc "lock"
    monitorexit
    iload_0
    ireturn
.end method

.method public static handlerByFalling(ILjava/lang/Object;)I
    .limit stack 8
    .limit locals 8
    .catch java/lang/ArithmeticException from Try to Handler using Handler
Try:
    iconst_1
    iload_0
    iconst_1
    iand
    idiv
    istore_0
    aconst_null
Handler:
    ifnonnull Caught
    iload_0
    ireturn
Caught:
    iconst_m1
    ireturn
.end method

.method public static synchronized returnLocked(ILjava/lang/Object;)I
    .limit stack 2
    .limit locals 2
    aload_1
    monitorenter
    iload_0
    iconst_2
    if_icmpne Done
    aload_1
    monitorexit
Done:
    iload_0
    ireturn
.end method

.method public static throwLocked(ILjava/lang/Object;)I
    .limit stack 3
    .limit locals 2
    aload_1
    monitorenter
    iload_0
    iload_0
    iconst_2
    isub
    idiv
    aload_1
    monitorexit
    ireturn
.end method
