// Every instruction of the JVM, in the order of the opcodes (JVMS 6.5 and chapter 7). This is the middle of the
// loop in interpreter.c, which defines the macros in capitals; operand_stack.h has the pushes and pops.
//
// An instruction takes its operands from the top of the operand stack, the last one first, and leaves its
// result there. `pc` points to its opcode, and `locals` to the frame's local variables.

// Constants.

INSTRUCTION(nop) {
    NEXT(1);
}

INSTRUCTION(aconst_null) {
    push_reference(0);
    NEXT(1);
}

INSTRUCTION(iconst_m1) {
    push_int(-1);
    NEXT(1);
}

INSTRUCTION(iconst_0) {
    push_int(0);
    NEXT(1);
}

INSTRUCTION(iconst_1) {
    push_int(1);
    NEXT(1);
}

INSTRUCTION(iconst_2) {
    push_int(2);
    NEXT(1);
}

INSTRUCTION(iconst_3) {
    push_int(3);
    NEXT(1);
}

INSTRUCTION(iconst_4) {
    push_int(4);
    NEXT(1);
}

INSTRUCTION(iconst_5) {
    push_int(5);
    NEXT(1);
}

INSTRUCTION(lconst_0) {
    push_long(0);
    NEXT(1);
}

INSTRUCTION(lconst_1) {
    push_long(1);
    NEXT(1);
}

INSTRUCTION(fconst_0) {
    push_float(0);
    NEXT(1);
}

INSTRUCTION(fconst_1) {
    push_float(1);
    NEXT(1);
}

INSTRUCTION(fconst_2) {
    push_float(2);
    NEXT(1);
}

INSTRUCTION(dconst_0) {
    push_double(0);
    NEXT(1);
}

INSTRUCTION(dconst_1) {
    push_double(1);
    NEXT(1);
}

INSTRUCTION(bipush) {
    push_int((int8_t)byte_operand());
    NEXT(2);
}

INSTRUCTION(sipush) {
    push_int((int16_t)short_operand());
    NEXT(3);
}

// An int, a float and a reference are all 32 bits, so ldc need not know which it pushes.
INSTRUCTION(ldc) {
    push_int(link_constant_bits(LINK_AT(ldc, byte_operand())));
    NEXT(2);
}

INSTRUCTION(ldc_w) {
    push_int(link_constant_bits(LINK(ldc_w)));
    NEXT(3);
}

INSTRUCTION(ldc2_w) {
    const Slot *constant = widen(LINK(ldc2_w).target);
    push_long(constant->j);
    NEXT(3);
}

// Loads.

INSTRUCTION(iload) {
    push_int(locals[byte_operand()].i);
    NEXT(2);
}

INSTRUCTION(lload) {
    push_long(locals[byte_operand()].j);
    NEXT(2);
}

INSTRUCTION(fload) {
    push_float(locals[byte_operand()].f);
    NEXT(2);
}

INSTRUCTION(dload) {
    push_double(locals[byte_operand()].d);
    NEXT(2);
}

INSTRUCTION(aload) {
    push_reference(locals[byte_operand()].ref);
    NEXT(2);
}

INSTRUCTION(iload_0) {
    push_int(locals[0].i);
    NEXT(1);
}

INSTRUCTION(iload_1) {
    push_int(locals[1].i);
    NEXT(1);
}

INSTRUCTION(iload_2) {
    push_int(locals[2].i);
    NEXT(1);
}

INSTRUCTION(iload_3) {
    push_int(locals[3].i);
    NEXT(1);
}

INSTRUCTION(lload_0) {
    push_long(locals[0].j);
    NEXT(1);
}

INSTRUCTION(lload_1) {
    push_long(locals[1].j);
    NEXT(1);
}

INSTRUCTION(lload_2) {
    push_long(locals[2].j);
    NEXT(1);
}

INSTRUCTION(lload_3) {
    push_long(locals[3].j);
    NEXT(1);
}

INSTRUCTION(fload_0) {
    push_float(locals[0].f);
    NEXT(1);
}

INSTRUCTION(fload_1) {
    push_float(locals[1].f);
    NEXT(1);
}

INSTRUCTION(fload_2) {
    push_float(locals[2].f);
    NEXT(1);
}

INSTRUCTION(fload_3) {
    push_float(locals[3].f);
    NEXT(1);
}

INSTRUCTION(dload_0) {
    push_double(locals[0].d);
    NEXT(1);
}

INSTRUCTION(dload_1) {
    push_double(locals[1].d);
    NEXT(1);
}

INSTRUCTION(dload_2) {
    push_double(locals[2].d);
    NEXT(1);
}

INSTRUCTION(dload_3) {
    push_double(locals[3].d);
    NEXT(1);
}

INSTRUCTION(aload_0) {
    push_reference(locals[0].ref);
    NEXT(1);
}

INSTRUCTION(aload_1) {
    push_reference(locals[1].ref);
    NEXT(1);
}

INSTRUCTION(aload_2) {
    push_reference(locals[2].ref);
    NEXT(1);
}

INSTRUCTION(aload_3) {
    push_reference(locals[3].ref);
    NEXT(1);
}

// CHECK_INDEX also throws for an array that is null.
INSTRUCTION(iaload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_int(ARRAY_ELEMENTS(int32_t, array)[index]);
    NEXT(1);
}

INSTRUCTION(laload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_long(ARRAY_ELEMENTS(int64_t, array)[index]);
    NEXT(1);
}

INSTRUCTION(faload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_float(ARRAY_ELEMENTS(float, array)[index]);
    NEXT(1);
}

INSTRUCTION(daload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_double(ARRAY_ELEMENTS(double, array)[index]);
    NEXT(1);
}

INSTRUCTION(aaload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_reference(ARRAY_ELEMENTS(Ref, array)[index]);
    NEXT(1);
}

INSTRUCTION(baload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_int(ARRAY_ELEMENTS(int8_t, array)[index]);
    NEXT(1);
}

INSTRUCTION(caload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_int(ARRAY_ELEMENTS(uint16_t, array)[index]);
    NEXT(1);
}

INSTRUCTION(saload) {
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    push_int(ARRAY_ELEMENTS(int16_t, array)[index]);
    NEXT(1);
}

// Stores.

INSTRUCTION(istore) {
    locals[byte_operand()].i = pop_int();
    NEXT(2);
}

INSTRUCTION(lstore) {
    locals[byte_operand()].j = pop_long();
    NEXT(2);
}

INSTRUCTION(fstore) {
    locals[byte_operand()].f = pop_float();
    NEXT(2);
}

INSTRUCTION(dstore) {
    locals[byte_operand()].d = pop_double();
    NEXT(2);
}

// This also stores the return address that jsr has pushed.
INSTRUCTION(astore) {
    locals[byte_operand()].ref = pop_reference();
    NEXT(2);
}

INSTRUCTION(istore_0) {
    locals[0].i = pop_int();
    NEXT(1);
}

INSTRUCTION(istore_1) {
    locals[1].i = pop_int();
    NEXT(1);
}

INSTRUCTION(istore_2) {
    locals[2].i = pop_int();
    NEXT(1);
}

INSTRUCTION(istore_3) {
    locals[3].i = pop_int();
    NEXT(1);
}

INSTRUCTION(lstore_0) {
    locals[0].j = pop_long();
    NEXT(1);
}

INSTRUCTION(lstore_1) {
    locals[1].j = pop_long();
    NEXT(1);
}

INSTRUCTION(lstore_2) {
    locals[2].j = pop_long();
    NEXT(1);
}

INSTRUCTION(lstore_3) {
    locals[3].j = pop_long();
    NEXT(1);
}

INSTRUCTION(fstore_0) {
    locals[0].f = pop_float();
    NEXT(1);
}

INSTRUCTION(fstore_1) {
    locals[1].f = pop_float();
    NEXT(1);
}

INSTRUCTION(fstore_2) {
    locals[2].f = pop_float();
    NEXT(1);
}

INSTRUCTION(fstore_3) {
    locals[3].f = pop_float();
    NEXT(1);
}

INSTRUCTION(dstore_0) {
    locals[0].d = pop_double();
    NEXT(1);
}

INSTRUCTION(dstore_1) {
    locals[1].d = pop_double();
    NEXT(1);
}

INSTRUCTION(dstore_2) {
    locals[2].d = pop_double();
    NEXT(1);
}

INSTRUCTION(dstore_3) {
    locals[3].d = pop_double();
    NEXT(1);
}

INSTRUCTION(astore_0) {
    locals[0].ref = pop_reference();
    NEXT(1);
}

INSTRUCTION(astore_1) {
    locals[1].ref = pop_reference();
    NEXT(1);
}

INSTRUCTION(astore_2) {
    locals[2].ref = pop_reference();
    NEXT(1);
}

INSTRUCTION(astore_3) {
    locals[3].ref = pop_reference();
    NEXT(1);
}

INSTRUCTION(iastore) {
    int32_t value = pop_int();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(int32_t, array)[index] = value;
    NEXT(1);
}

INSTRUCTION(lastore) {
    int64_t value = pop_long();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(int64_t, array)[index] = value;
    NEXT(1);
}

INSTRUCTION(fastore) {
    float value = pop_float();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(float, array)[index] = value;
    NEXT(1);
}

INSTRUCTION(dastore) {
    double value = pop_double();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(double, array)[index] = value;
    NEXT(1);
}

// A String[] can pass for an Object[], so only now can it be told whether the value fits.
INSTRUCTION(aastore) {
    Ref value = pop_reference();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    THROW_IF(!array_accepts(array, value), throw_array_store(thread, object_class(value)));
    array_set_ref(array, index, value);
    NEXT(1);
}

INSTRUCTION(bastore) {
    int32_t value = pop_int();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(int8_t, array)[index] = byte_for_array(array, value);
    NEXT(1);
}

INSTRUCTION(castore) {
    int32_t value = pop_int();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(uint16_t, array)[index] = (uint16_t)value;
    NEXT(1);
}

INSTRUCTION(sastore) {
    int32_t value = pop_int();
    int32_t index = pop_int();
    Ref array = pop_reference();
    CHECK_INDEX(array, index);
    ARRAY_ELEMENTS(int16_t, array)[index] = (int16_t)value;
    NEXT(1);
}

// The stack. These move slots, whatever those hold, so pop2 drops either two ints or one long.

INSTRUCTION(pop) {
    top -= 1;
    NEXT(1);
}

INSTRUCTION(pop2) {
    top -= 2;
    NEXT(1);
}

INSTRUCTION(dup) {
    push_slot(top[-1]);
    NEXT(1);
}

INSTRUCTION(dup_x1) {
    Slot b = pop_slot(), a = pop_slot();
    push_slot(b);
    push_slot(a);
    push_slot(b);
    NEXT(1);
}

INSTRUCTION(dup_x2) {
    Slot c = pop_slot(), b = pop_slot(), a = pop_slot();
    push_slot(c);
    push_slot(a);
    push_slot(b);
    push_slot(c);
    NEXT(1);
}

INSTRUCTION(dup2) {
    Slot a = top[-2], b = top[-1];
    push_slot(a);
    push_slot(b);
    NEXT(1);
}

INSTRUCTION(dup2_x1) {
    Slot c = pop_slot(), b = pop_slot(), a = pop_slot();
    push_slot(b);
    push_slot(c);
    push_slot(a);
    push_slot(b);
    push_slot(c);
    NEXT(1);
}

INSTRUCTION(dup2_x2) {
    Slot d = pop_slot(), c = pop_slot(), b = pop_slot(), a = pop_slot();
    push_slot(c);
    push_slot(d);
    push_slot(a);
    push_slot(b);
    push_slot(c);
    push_slot(d);
    NEXT(1);
}

INSTRUCTION(swap) {
    Slot b = pop_slot(), a = pop_slot();
    push_slot(b);
    push_slot(a);
    NEXT(1);
}

// Arithmetic. Ints and longs wrap around; floats and doubles follow IEEE 754, and never throw.

INSTRUCTION(iadd) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a + b);
    NEXT(1);
}

INSTRUCTION(ladd) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a + b);
    NEXT(1);
}

INSTRUCTION(fadd) {
    float b = pop_float(), a = pop_float();
    push_float(a + b);
    NEXT(1);
}

INSTRUCTION(dadd) {
    double b = pop_double(), a = pop_double();
    push_double(a + b);
    NEXT(1);
}

INSTRUCTION(isub) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a - b);
    NEXT(1);
}

INSTRUCTION(lsub) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a - b);
    NEXT(1);
}

INSTRUCTION(fsub) {
    float b = pop_float(), a = pop_float();
    push_float(a - b);
    NEXT(1);
}

INSTRUCTION(dsub) {
    double b = pop_double(), a = pop_double();
    push_double(a - b);
    NEXT(1);
}

INSTRUCTION(imul) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a * b);
    NEXT(1);
}

INSTRUCTION(lmul) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a * b);
    NEXT(1);
}

INSTRUCTION(fmul) {
    float b = pop_float(), a = pop_float();
    push_float(a * b);
    NEXT(1);
}

INSTRUCTION(dmul) {
    double b = pop_double(), a = pop_double();
    push_double(a * b);
    NEXT(1);
}

INSTRUCTION(idiv) {
    int32_t b = pop_int(), a = pop_int();
    CHECK_DIVISOR(b);
    push_int(int_divide(a, b));
    NEXT(1);
}

INSTRUCTION(ldiv) {
    int64_t b = pop_long(), a = pop_long();
    CHECK_DIVISOR(b);
    push_long(long_divide(a, b));
    NEXT(1);
}

INSTRUCTION(fdiv) {
    float b = pop_float(), a = pop_float();
    push_float(a / b);
    NEXT(1);
}

INSTRUCTION(ddiv) {
    double b = pop_double(), a = pop_double();
    push_double(a / b);
    NEXT(1);
}

INSTRUCTION(irem) {
    int32_t b = pop_int(), a = pop_int();
    CHECK_DIVISOR(b);
    push_int(int_remainder(a, b));
    NEXT(1);
}

INSTRUCTION(lrem) {
    int64_t b = pop_long(), a = pop_long();
    CHECK_DIVISOR(b);
    push_long(long_remainder(a, b));
    NEXT(1);
}

INSTRUCTION(frem) {
    float b = pop_float(), a = pop_float();
    push_float((float)double_remainder(a, b));
    NEXT(1);
}

INSTRUCTION(drem) {
    double b = pop_double(), a = pop_double();
    push_double(double_remainder(a, b));
    NEXT(1);
}

INSTRUCTION(ineg) {
    push_int(-pop_int());
    NEXT(1);
}

INSTRUCTION(lneg) {
    push_long(-pop_long());
    NEXT(1);
}

INSTRUCTION(fneg) {
    push_float(-pop_float());
    NEXT(1);
}

INSTRUCTION(dneg) {
    push_double(-pop_double());
    NEXT(1);
}

// A shift uses only the low five bits of its distance, or six for a long.
INSTRUCTION(ishl) {
    int32_t distance = pop_int() & 31;
    push_int((uint32_t)pop_int() << distance);
    NEXT(1);
}

INSTRUCTION(lshl) {
    int32_t distance = pop_int() & 63;
    push_long((uint64_t)pop_long() << distance);
    NEXT(1);
}

INSTRUCTION(ishr) {
    int32_t distance = pop_int() & 31;
    push_int(pop_int() >> distance);
    NEXT(1);
}

INSTRUCTION(lshr) {
    int32_t distance = pop_int() & 63;
    push_long(pop_long() >> distance);
    NEXT(1);
}

INSTRUCTION(iushr) {
    int32_t distance = pop_int() & 31;
    push_int((uint32_t)pop_int() >> distance);
    NEXT(1);
}

INSTRUCTION(lushr) {
    int32_t distance = pop_int() & 63;
    push_long((uint64_t)pop_long() >> distance);
    NEXT(1);
}

INSTRUCTION(iand) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a & b);
    NEXT(1);
}

INSTRUCTION(land) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a & b);
    NEXT(1);
}

INSTRUCTION(ior) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a | b);
    NEXT(1);
}

INSTRUCTION(lor) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a | b);
    NEXT(1);
}

INSTRUCTION(ixor) {
    int32_t b = pop_int(), a = pop_int();
    push_int(a ^ b);
    NEXT(1);
}

INSTRUCTION(lxor) {
    int64_t b = pop_long(), a = pop_long();
    push_long(a ^ b);
    NEXT(1);
}

INSTRUCTION(iinc) {
    locals[byte_operand()].i += (int8_t)pc[2];
    NEXT(3);
}

// Conversions.

INSTRUCTION(i2l) {
    push_long((int64_t)pop_int());
    NEXT(1);
}

INSTRUCTION(i2f) {
    push_float((float)pop_int());
    NEXT(1);
}

INSTRUCTION(i2d) {
    push_double((double)pop_int());
    NEXT(1);
}

INSTRUCTION(l2i) {
    push_int((int32_t)pop_long());
    NEXT(1);
}

INSTRUCTION(l2f) {
    push_float((float)pop_long());
    NEXT(1);
}

INSTRUCTION(l2d) {
    push_double((double)pop_long());
    NEXT(1);
}

INSTRUCTION(f2i) {
    push_int(double_to_int(pop_float()));
    NEXT(1);
}

INSTRUCTION(f2l) {
    push_long(double_to_long(pop_float()));
    NEXT(1);
}

INSTRUCTION(f2d) {
    push_double((double)pop_float());
    NEXT(1);
}

INSTRUCTION(d2i) {
    push_int(double_to_int(pop_double()));
    NEXT(1);
}

INSTRUCTION(d2l) {
    push_long(double_to_long(pop_double()));
    NEXT(1);
}

INSTRUCTION(d2f) {
    push_float((float)pop_double());
    NEXT(1);
}

INSTRUCTION(i2b) {
    push_int((int8_t)pop_int());
    NEXT(1);
}

INSTRUCTION(i2c) {
    push_int((uint16_t)pop_int());
    NEXT(1);
}

INSTRUCTION(i2s) {
    push_int((int16_t)pop_int());
    NEXT(1);
}

// Comparisons.

INSTRUCTION(lcmp) {
    int64_t b = pop_long(), a = pop_long();
    push_int(long_compare(a, b));
    NEXT(1);
}

// Each comes in two forms, so that a compiler can choose the one with which NaN fails its test.
INSTRUCTION(fcmpl) {
    float b = pop_float(), a = pop_float();
    push_int(double_compare(a, b, -1));
    NEXT(1);
}

INSTRUCTION(fcmpg) {
    float b = pop_float(), a = pop_float();
    push_int(double_compare(a, b, 1));
    NEXT(1);
}

INSTRUCTION(dcmpl) {
    double b = pop_double(), a = pop_double();
    push_int(double_compare(a, b, -1));
    NEXT(1);
}

INSTRUCTION(dcmpg) {
    double b = pop_double(), a = pop_double();
    push_int(double_compare(a, b, 1));
    NEXT(1);
}

INSTRUCTION(ifeq) {
    BRANCH_IF(pop_int() == 0);
}

INSTRUCTION(ifne) {
    BRANCH_IF(pop_int() != 0);
}

INSTRUCTION(iflt) {
    BRANCH_IF(pop_int() < 0);
}

INSTRUCTION(ifge) {
    BRANCH_IF(pop_int() >= 0);
}

INSTRUCTION(ifgt) {
    BRANCH_IF(pop_int() > 0);
}

INSTRUCTION(ifle) {
    BRANCH_IF(pop_int() <= 0);
}

INSTRUCTION(if_icmpeq) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a == b);
}

INSTRUCTION(if_icmpne) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a != b);
}

INSTRUCTION(if_icmplt) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a < b);
}

INSTRUCTION(if_icmpge) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a >= b);
}

INSTRUCTION(if_icmpgt) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a > b);
}

INSTRUCTION(if_icmple) {
    int32_t b = pop_int(), a = pop_int();
    BRANCH_IF(a <= b);
}

INSTRUCTION(if_acmpeq) {
    Ref b = pop_reference(), a = pop_reference();
    BRANCH_IF(a == b);
}

INSTRUCTION(if_acmpne) {
    Ref b = pop_reference(), a = pop_reference();
    BRANCH_IF(a != b);
}

// Control.

INSTRUCTION(goto) {
    JUMP((int16_t)short_operand());
}

// A return address is the index of an instruction in the method's code.
INSTRUCTION(jsr) {
    SAVE_POSITION();
    subroutine_follow(frame);
    push_int(pc + 3 - body->code);
    JUMP((int16_t)short_operand());
}

INSTRUCTION(ret) {
    SAVE_POSITION();
    subroutine_follow(frame);
    JUMP(body->code + locals[byte_operand()].i - pc);
}

INSTRUCTION(tableswitch) {
    JUMP(switch_in_table(body->code, pc, pop_int()));
}

INSTRUCTION(lookupswitch) {
    JUMP(switch_in_pairs(body->code, pc, pop_int()));
}

INSTRUCTION(ireturn) {
    int32_t result = int_narrow(pop_int(), body->result_type);
    RETURN(push_int(result));
}

INSTRUCTION(lreturn) {
    int64_t result = pop_long();
    RETURN(push_long(result));
}

INSTRUCTION(freturn) {
    float result = pop_float();
    RETURN(push_float(result));
}

INSTRUCTION(dreturn) {
    double result = pop_double();
    RETURN(push_double(result));
}

INSTRUCTION(areturn) {
    Ref result = pop_reference();
    RETURN(push_reference(result));
}

INSTRUCTION(return) {
    RETURN((void)0);
}

// References. A class's static fields lie in its java.lang.Class object, its "mirror".

INSTRUCTION(getstatic) {
    Link link = LINK(getstatic);
    const Field *field = widen(link.target);
    push_field(field->class->mirror, field->offset, link.kind);
    NEXT(3);
}

INSTRUCTION(putstatic) {
    Link link = LINK(putstatic);
    const Field *field = widen(link.target);
    field_write(thread, field->class->mirror, field->offset, link.kind, pop_field_value(link.kind));
    NEXT(3);
}

INSTRUCTION(getfield) {
    Link field = LINK(getfield); // symbolic the first time, direct from then on
    Ref object = pop_reference();
    CHECK_NULL(object);
    push_field(object, field.target, field.kind);
    NEXT(3);
}

INSTRUCTION(putfield) {
    Link field = link_read(&body->links[short_operand()]);
    if (!link_serves(field, PUTFIELD_IN_CONSTRUCTOR) || frame->method->name != jdk.constructor_name)
        field = LINK(putfield);
    const Slot *value = pop_field_value(field.kind);
    Ref object = pop_reference();
    CHECK_NULL(object);
    field_write(thread, object, field.target, field.kind, value);
    NEXT(3);
}

// The receiver is the first argument, and its class decides which method runs.
INSTRUCTION(invokevirtual) {
    Link link = LINK(invokevirtual);
    if (UNLIKELY(link.kind == LINK_CALL_SITE))
        goto call_through_site;
    Ref receiver = top[-link.argument_slots].ref;
    CHECK_NULL(receiver);
    Class *class = object_class(receiver);
    CALL(SELECT(class, link), link.argument_slots);
}

// For constructors, private methods and super.method(): the receiver's class has no say.
INSTRUCTION(invokespecial) {
    Link link = LINK(invokespecial);
    Ref receiver = top[-link.argument_slots].ref;
    CHECK_NULL(receiver);
    if (UNLIKELY(link.kind == LINK_ABSTRACT)) // in an interface, it must be checked: see StandIn
        CALL(SELECT(object_class(receiver), link), link.argument_slots);
    CALL(widen(link.target), link.argument_slots);
}

INSTRUCTION(invokestatic) {
    Link link = LINK(invokestatic);
    if (UNLIKELY(link.kind == LINK_CALL_SITE))
        goto call_through_site;
    CALL(widen(link.target), link.argument_slots);
}

INSTRUCTION(invokeinterface) {
    Link link = LINK(invokeinterface);
    Ref receiver = top[-link.argument_slots].ref;
    CHECK_NULL(receiver);
    Class *class = object_class(receiver);
    CALL(SELECT(class, link), link.argument_slots);
}

INSTRUCTION(invokedynamic) {
    goto call_through_site;
}

// The object's fields are all zero. Its constructor is a separate call.
INSTRUCTION(new) {
    Class *class = LINKED_CLASS(new);
    const Object *object = object_new_quickly(thread, narrow(class), class->shape.size);
    push_reference(LIKELY(object != NULL) ? ref_at(object) : CALL_OUT(object_new(thread, class)));
    NEXT(3);
}

INSTRUCTION(newarray) {
    Class *class = class_array_of(class_primitive(bytecode_array_type(byte_operand())));
    int32_t length = pop_int();
    push_reference(CALL_OUT(array_new(thread, class, length)));
    NEXT(2);
}

INSTRUCTION(anewarray) {
    Class *class = class_array_of(LINKED_CLASS(anewarray));
    int32_t length = pop_int();
    push_reference(CALL_OUT(array_new(thread, class, length)));
    NEXT(3);
}

INSTRUCTION(arraylength) {
    Ref array = pop_reference();
    CHECK_NULL(array);
    push_int(array_length(array));
    NEXT(1);
}

INSTRUCTION(athrow) {
    Ref exception = pop_reference();
    CHECK_NULL(exception);
    SAVE_POSITION();
    thread->exception = exception;
    goto thrown;
}

// Null passes, and then the class is not even resolved.
INSTRUCTION(checkcast) {
    if (top[-1].ref != 0) {
        const Class *wanted = LINKED_CLASS(checkcast);
        Class *actual = object_class(top[-1].ref);
        THROW_IF(!class_is_subtype(actual, wanted), throw_class_cast(thread, actual, wanted));
    }
    NEXT(3);
}

INSTRUCTION(instanceof) {
    const Class *wanted = top[-1].ref != 0 ? LINKED_CLASS(instanceof) : NULL;
    Ref object = pop_reference();
    push_int(object != 0 && class_is_subtype(object_class(object), wanted));
    NEXT(3);
}

INSTRUCTION(monitorenter) {
    Ref object = pop_reference();
    CHECK_NULL(object);
    frame->monitors++;
    if (!monitor_try_enter(thread, object))
        CALL_OUT(monitor_enter_or_yield(thread, object, (Resumption){pc + 1, top}));
    NEXT(1);
}

INSTRUCTION(monitorexit) {
    Ref object = pop_reference();
    CHECK_NULL(object);
    // JVMS 2.11.10: a method may not exit more monitors than it has entered. Only one that never does gets
    // `counts`, which is as well, since a frame that optimised code has left does not know its number.
    THROW_IF(frame->monitors + (frame->lock != 0) <= 0 && body->counts == NULL,
             throw_new(thread, "java/lang/IllegalMonitorStateException", NULL));
    if (!monitor_try_exit(thread, object))
        CALL_OUT(monitor_exit(thread, object));
    frame->monitors--;
    NEXT(1);
}

// Extended.

// The instruction that follows has a two-byte index of a local in place of a one-byte one.
INSTRUCTION(wide) {
    Opcode opcode = pc[1];
    Slot *local = &locals[read_u2(pc + 2)];
    if (opcode == BC_iinc) {
        local->i += (int16_t)read_u2(pc + 4);
        NEXT(6);
    } else if (opcode == BC_ret) {
        SAVE_POSITION();
        subroutine_follow(frame);
        JUMP(body->code + local->i - pc);
    } else if (opcode == BC_lload || opcode == BC_dload) {
        push_long(local->j);
    } else if (opcode == BC_lstore || opcode == BC_dstore) {
        local->j = pop_long();
    } else if (bytecode_is_load(opcode)) {
        push_slot(*local);
    } else {
        *local = pop_slot();
    }
    NEXT(4);
}

INSTRUCTION(multianewarray) {
    Class *class = LINKED_CLASS(multianewarray);
    int dimensions = pc[3];
    top -= dimensions;
    push_reference(CALL_OUT(array_new_from_slots(thread, class, top, dimensions)));
    NEXT(4);
}

INSTRUCTION(ifnull) {
    BRANCH_IF(pop_reference() == 0);
}

INSTRUCTION(ifnonnull) {
    BRANCH_IF(pop_reference() != 0);
}

INSTRUCTION(goto_w) {
    JUMP((int32_t)read_u4(pc + 1));
}

INSTRUCTION(jsr_w) {
    SAVE_POSITION();
    subroutine_follow(frame);
    push_int(pc + 5 - body->code);
    JUMP((int32_t)read_u4(pc + 1));
}
