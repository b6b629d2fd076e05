; Two mistakes of a student's compiler. The manual shows what --check says of them.
.class public Sum
.super java/lang/Object

.method public static twice(I)I
    .limit stack 2
    .limit locals 2
    iload_0
    ifle Done
    iload_0
    iload_0
    iadd
    istore_1
Done:
    iload_1
    ireturn
.end method

.method public static half(I)F
    .limit stack 2
    .limit locals 1
    fconst_2
    iload_0
    fdiv
    freturn
.end method
