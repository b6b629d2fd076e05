// Each rule of the verifier, by type inference (version 49) and by type checking (52), beside its nearest legal neighbour.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

public class VerifierRules {
    /**
     * CODE | METHOD MAX_STACK MAX_LOCALS | INSTRUCTIONS | HANDLER | STACK MAP | VARIABLE RANGE, in T, which extends Object. CODE is what
     * minijvm calls the fault, or "-" for none; with a slash, the first is for version 49. A number is one byte, @N is a branch
     * offset, and a name with a slash or a bracket is a pool index. A line that ends in ! is for version 49 alone.
     */
    static final String CASES = """
            bad-instruction | f()V 0 0 | 203 return
            bad-instruction | f()V 1 0 | return sipush 0
            bad-instruction | f()V 1 1 | wide iadd 0 0 return
            bad-instruction | f()V 1 0 | iconst_0 tableswitch 0 0 0 0 0 15 0 0 0 1 0 0 0 0 return
            -/bad-instruction | f()V 1 1 | jsr @4 return astore_0 ret 0
            bad-operand | f()V 1 0 | iconst_1 newarray 3 return
            - | f()V 1 0 | iconst_1 newarray 4 return
            bad-operand | f()V 2 0 | iconst_1 iconst_1 multianewarray [I 2 return
            bad-operand | f()V 2 0 | multianewarray [I 0 return
            - | f()V 2 0 | iconst_1 multianewarray [[I 1 return
            bad-operand | f()V 1 0 | aconst_null invokeinterface java/lang/Runnable..run:()V 2 0 return
            bad-operand | f()V 1 0 | aconst_null invokeinterface java/lang/Runnable..run:()V 1 1 return
            - | f(Ljava/lang/String;)V 1 1 | aload_0 invokeinterface java/lang/Runnable..run:()V 1 0 return
            bad-operand | f()V 1 0 | iconst_0 lookupswitch 0 0 0 0 0 27 0 0 0 2 0 0 0 5 0 0 0 27 0 0 0 4 0 0 0 27 return | | 00011c
            bad-constant | f()V 1 0 | getstatic java/lang/String return
            bad-constant | f()V 1 0 | new [I return
            bad-constant | f()V 2 0 | ldc2_w java/lang/String return
            bad-constant | f()V 1 0 | aconst_null invokevirtual java/lang/Runnable..run:()V return
            bad-constant/- | f()V 0 0 | invokestatic java/lang/Runnable..run:()V return
            bad-target | f()V 1 0 | goto @4 bipush 0 return
            bad-target | f()V 0 0 | goto @-1
            bad-handler | f()V 1 0 | bipush 0 return athrow | 1 2 3 | 000143 java/lang/Throwable
            - | f()V 1 0 | bipush 0 return athrow | 0 2 3 | 000143 java/lang/Throwable
            bad-catch-type | f()V 1 0 | nop return return | 0 1 2 java/lang/String | 000142 java/lang/String
            falls-off | f()V 0 0 | nop
            max-locals | f()V 1 1 | iconst_0 istore_1 return
            max-locals | f()V 2 1 | lconst_0 lstore_0 return
            max-stack | f()V 1 0 | lconst_0 return
            max-stack | f()V 1 0 | iconst_0 dup return
            stack-underflow | f()V 2 0 | iconst_0 iadd return
            stack-underflow | f()V 2 0 | iconst_0 swap return
            stack-underflow | f()V 2 0 | invokestatic java/lang/Math.abs:(I)I return
            stack-height | f(I)V 1 1 | iload_0 ifeq @4 iconst_0 return | | 000105
            stack-merge/frame-mismatch | f(I)V 2 1 | iconst_0 iload_0 ifeq @5 pop fconst_0 return | | 00014701
            unset-local | f()V 1 1 | iload_0 return
            unset-local | f(I)V 1 2 | iload_0 ifeq @5 iconst_0 istore_1 iload_1 return | | 000106
            unset-local | f(J)V 2 2 | iconst_0 istore_1 lload_0 return
            unset-local | f()V 1 1 | iconst_0 istore_0 return iload_0 return | 0 2 3 | 000143 java/lang/Throwable
            wrong-type | f()V 2 0 | iconst_0 fconst_0 iadd return
            wrong-type | f(F)V 0 1 | iinc 0 1 return
            wrong-type | f([I)V 2 1 | aload_0 iconst_0 faload return
            - | f([Z)V 2 1 | aload_0 iconst_0 baload return
            wrong-type | f(Ljava/lang/String;)V 1 1 | aload_0 athrow
            wrong-type | f(Ljava/lang/Object;)V 1 1 | aload_0 arraylength return
            wrong-type | f(Ljava/lang/Object;)V 1 1 | aload_0 invokevirtual java/lang/String.length:()I return
            wrong-type | f([I)[Ljava/lang/Object; 1 1 | aload_0 areturn
            - | f([[I)[Ljava/lang/Cloneable; 1 1 | aload_0 areturn
            split-value | f()V 2 0 | lconst_0 pop return
            split-value | f()V 5 0 | lconst_0 iconst_0 dup2 return
            split-value | f(J)V 1 2 | iload_1 return
            wrong-return | f()I 0 0 | return
            wrong-return | f()J 1 0 | iconst_0 ireturn
            uninitialized | f()V 1 0 | new java/lang/Object invokevirtual java/lang/Object.hashCode:()I return
            uninitialized | <init>()V 1 1 | aload_0 invokevirtual java/lang/Object.hashCode:()I return
            bad-constructor | f()V 1 0 | new java/lang/String invokespecial java/lang/Object.<init>:()V return
            bad-constructor | f(Ljava/lang/Object;)V 1 1 | aload_0 invokespecial java/lang/Object.<init>:()V return
            bad-constructor | f()V 1 0 | new java/lang/Object invokevirtual java/lang/Object.<init>:()V return
            bad-constructor | <init>()V 1 1 | aload_0 invokespecial java/lang/String.<init>:()V return
            missing-super | <init>()V 0 1 | return
            - | <init>()V 1 1 | aload_0 invokespecial java/lang/Object.<init>:()V return
            - | <init>()V 1 1 | aconst_null athrow
            bad-special-call | f()V 1 0 | aconst_null invokespecial java/lang/String.length:()I return
            protected-access | f(Ljava/lang/String;)V 1 1 | aload_0 invokevirtual java/lang/Object.finalize:()V return
            - | f(LT;)V 1 1 | aload_0 invokevirtual java/lang/Object.finalize:()V return
            - | f([I)V 1 1 | aload_0 invokevirtual java/lang/Object.clone:()Ljava/lang/Object; return
            bad-subroutine | f(I)V 0 1 | ret 0 !
            bad-subroutine | f()V 1 1 | jsr @4 return astore_0 jsr @-1 ret 0 !
            bad-subroutine | f()V 1 1 | jsr @5 ret 0 astore_0 ret 0 !
            wrong-type | f()V 1 1 | jsr @4 return astore_0 aload_0 athrow !
            -/bad-variable-range | f()V 1 1 | bipush 0 return | | | 1 2
            -/missing-frame | f()V 0 0 | goto @3 return
            -/missing-frame | f()V 0 0 | return return
            -/frame-mismatch | f(I)V 0 1 | goto @3 return | | 0001ff00030001020000
            -/bad-frame | f()V 0 0 | goto @3 return | | 000102
            -/bad-frame | f()V 0 0 | goto @3 return | | 000203
            -/bad-frame | f()V 0 0 | goto @3 return | | 0001fa0003
            """;

    static final List<String> OPCODES = List.of("""
            nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 lconst_1 fconst_0
            fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w iload lload fload dload aload iload_0
            iload_1 iload_2 iload_3 lload_0 lload_1 lload_2 lload_3 fload_0 fload_1 fload_2 fload_3 dload_0 dload_1
            dload_2 dload_3 aload_0 aload_1 aload_2 aload_3 iaload laload faload daload aaload baload caload saload
            istore lstore fstore dstore astore istore_0 istore_1 istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3
            fstore_0 fstore_1 fstore_2 fstore_3 dstore_0 dstore_1 dstore_2 dstore_3 astore_0 astore_1 astore_2 astore_3
            iastore lastore fastore dastore aastore bastore castore sastore pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1
            dup2_x2 swap iadd ladd fadd dadd isub lsub fsub dsub imul lmul fmul dmul idiv ldiv fdiv ddiv irem lrem frem
            drem ineg lneg fneg dneg ishl lshl ishr lshr iushr lushr iand land ior lor ixor lxor iinc i2l i2f i2d l2i l2f
            l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle if_icmpeq
            if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch
            ireturn lreturn freturn dreturn areturn return getstatic putstatic getfield putfield invokevirtual
            invokespecial invokestatic invokeinterface invokedynamic new newarray anewarray arraylength athrow checkcast
            instanceof monitorenter monitorexit wide multianewarray ifnull ifnonnull goto_w jsr_w
            """.split("\\s"));

    public static void main(String[] args) throws IOException {
        for (String line : CASES.split("\n")) {
            String[] parts = (line.replace("!", "") + " | | | ").split(" *\\| *", -1);
            String[] codes = parts[0].split("/");
            String verdicts = judge(new Assembler().assemble(49, parts), codes[0]);
            if (!line.endsWith("!"))
                verdicts += " " + judge(new Assembler().assemble(52, parts), codes[codes.length - 1]);
            System.out.println(verdicts + ": " + line);
        }
    }

    static String judge(byte[] bytes, String code) {
        try {
            new ClassLoader() {
                final Class<?> defined = defineClass("T", bytes, 0, bytes.length);
            }.defined.getFields(); // reflection links
            return code.equals("-") ? "accepted" : "WRONGLY ACCEPTED";
        } catch (LinkageError error) {
            boolean explains = System.getProperty("java.vm.name").contains("minijvm");
            String message = error.getMessage();
            if (code.equals("-") || explains && !(message.contains("[" + code + "]") && message.contains("fix:")))
                return "UNEXPECTED " + error;
            return error.getClass().getSimpleName();
        }
    }

    static class Bytes extends DataOutputStream {
        Bytes() {
            super(new ByteArrayOutputStream());
        }

        Bytes shorts(int... values) throws IOException {
            for (int value : values)
                writeShort(value);
            return this;
        }

        Bytes attribute(int name, Bytes contents) throws IOException {
            shorts(name).writeInt(contents.size());
            write(contents.array());
            return this;
        }

        byte[] array() {
            return ((ByteArrayOutputStream) out).toByteArray();
        }
    }

    static class Assembler {
        final Bytes pool = new Bytes();
        int poolCount = 1;

        int entry(int tag, int... indexes) throws IOException {
            pool.write(tag);
            pool.shorts(indexes);
            return poolCount++;
        }

        int text(String text) throws IOException {
            pool.write(1);
            pool.writeUTF(text);
            return poolCount++;
        }

        /** A class, or CLASS.NAME:DESCRIPTOR for a method, with two dots if the class is an interface. */
        int reference(String word) throws IOException {
            String[] parts = word.split("\\.+|:");
            int owner = entry(7, text(parts[0]));
            if (parts.length == 1)
                return owner;
            return entry(word.contains("..") ? 11 : 10, owner, entry(12, text(parts[1]), text(parts[2])));
        }

        Bytes instructions(String text) throws IOException {
            Bytes code = new Bytes();
            for (String word : text.split(" ")) {
                if (OPCODES.contains(word))
                    code.write(OPCODES.indexOf(word));
                else if (word.startsWith("@"))
                    code.shorts(Integer.parseInt(word.substring(1)));
                else if (Character.isDigit(word.charAt(0)))
                    code.write(Integer.parseInt(word));
                else
                    code.shorts(reference(word));
            }
            return code;
        }

        Bytes code(String[] limits, String[] parts) throws IOException {
            Bytes instructions = instructions(parts[2]);
            Bytes code = new Bytes().shorts(Integer.parseInt(limits[1]), Integer.parseInt(limits[2]), 0, instructions.size());
            code.write(instructions.array());
            code.shorts(parts[3].isEmpty() ? 0 : 1);
            if (!parts[3].isEmpty()) {
                String[] handler = parts[3].split(" ");
                for (int i = 0; i < 3; i++)
                    code.shorts(Integer.parseInt(handler[i]));
                code.shorts(handler.length > 3 ? reference(handler[3]) : 0);
            }
            if (!parts[5].isEmpty()) {
                String[] range = parts[5].split(" ");
                Bytes table = new Bytes().shorts(1, Integer.parseInt(range[0]), Integer.parseInt(range[1]), text("x"), text("I"), 0);
                return code.shorts(1).attribute(text("LocalVariableTable"), table);
            }
            if (parts[4].isEmpty())
                return code.shorts(0);
            String[] words = parts[4].split(" ");
            Bytes map = new Bytes();
            map.write(HexFormat.of().parseHex(words[0]));
            if (words.length > 1) {
                map.write(7); // an object of the class that follows
                map.shorts(reference(words[1]));
            }
            return code.shorts(1).attribute(text("StackMapTable"), map);
        }

        byte[] assemble(int version, String[] parts) throws IOException {
            String[] method = parts[1].split(" ");
            int split = method[0].indexOf('(');
            Bytes body = new Bytes().shorts(0x21, reference("T"), reference("java/lang/Object"), 0, 0, 1);
            body.shorts(method[0].startsWith("<") ? 0 : 8, text(method[0].substring(0, split)), text(method[0].substring(split)), 1);
            body.attribute(text("Code"), code(method, parts)).shorts(0);
            Bytes file = new Bytes().shorts(0xcafe, 0xbabe, 0, version, poolCount);
            file.write(pool.array());
            file.write(body.array());
            return file.array();
        }
    }
}
