; Three short methods whose frames are far larger than their code needs.
.class public LargeFrames_Code
.super java/lang/Object
.implements java/util/function/IntUnaryOperator

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public applyAsInt(I)I
    .limit stack 2
    .limit locals 1000
    iload_1
    istore 999
    iload_1
    invokestatic LargeFrames_Code/outer(I)I
    iload 999
    iadd
    ireturn
.end method

.method static outer(I)I
    .limit stack 9000
    iload_0
    invokestatic LargeFrames_Code/inner(I)I
    iconst_3
    imul
    ireturn
.end method

.method static inner(I)I
    .limit stack 9000
    iload_0
    ifge Positive
    iload_0
    ineg
    ireturn
Positive:
    iload_0
    ireturn
.end method
