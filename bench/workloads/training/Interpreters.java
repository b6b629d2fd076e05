// A parser, a tree walker, a visitor, a stack machine and a tape machine.
import java.util.*;

public class Interpreters {
    interface Visitor<R> { R number(Literal n); R variable(Variable v); R binary(Binary b); }
    abstract static class Expression {
        abstract long value(long[] variables);
        abstract <R> R accept(Visitor<R> visitor);
    }

    static class Literal extends Expression {
        final long number;
        Literal(long number) { this.number = number; }
        long value(long[] variables) { return number; }
        <R> R accept(Visitor<R> visitor) { return visitor.number(this); }
    }

    static class Variable extends Expression {
        final int index;
        Variable(int index) { this.index = index; }
        long value(long[] variables) { return variables[index]; }
        <R> R accept(Visitor<R> visitor) { return visitor.variable(this); }
    }

    enum Operator { ADD, SUBTRACT, MULTIPLY }
    static class Binary extends Expression {
        final Operator operator;
        final Expression left, right;
        Binary(Operator operator, Expression left, Expression right) { this.operator = operator; this.left = left; this.right = right; }
        long value(long[] variables) {
            long a = left.value(variables), b = right.value(variables);
            switch (operator) {
                case ADD: return a + b;
                case SUBTRACT: return a - b;
                default: return a * b;
            }
        }
        <R> R accept(Visitor<R> visitor) { return visitor.binary(this); }
    }

    static class Parser {
        private final String source = "(a + 12) * (b - 3 * a) + 450 * (c + (a - b) * 7) - c * c + 1000";
        private int position;
        private char peek() {
            while (position < source.length() && source.charAt(position) == ' ') position++;
            return position < source.length() ? source.charAt(position) : 0;
        }
        private boolean take(char c) { if (peek() != c) return false; position++; return true; }
        Expression sum() {
            for (Expression e = product(); ; )
                if (take('+')) e = new Binary(Operator.ADD, e, product());
                else if (take('-')) e = new Binary(Operator.SUBTRACT, e, product());
                else return e;
        }
        Expression product() { Expression e = atom(); return take('*') ? new Binary(Operator.MULTIPLY, e, product()) : e; }
        Expression atom() {
            if (take('(')) { Expression e = sum(); take(')'); return e; }
            if (!Character.isDigit(peek())) return new Variable(source.charAt(position++) - 'a');
            long number = 0;
            while (Character.isDigit(peek())) number = number * 10 + source.charAt(position++) - '0';
            return new Literal(number);
        }
    }

    static int parseMany(int count) {
        int sums = 0;
        for (int i = 0; i < count; i++) if (new Parser().sum() instanceof Binary b && b.operator == Operator.ADD) sums++;
        return sums;
    }

    static long walk(int count) {
        Expression e = new Parser().sum();
        long[] variables = {1, 2, 3};
        for (int i = 0; i < count; i++) variables[i % 3] = e.value(variables) % 1009;
        return variables[0];
    }

    static int visit(int count) {
        Expression e = new Parser().sum();
        Visitor<Integer> size = new Visitor<>() {
            public Integer number(Literal n) { return 1; }
            public Integer variable(Variable v) { return v.index; }
            public Integer binary(Binary b) { return b.left.accept(this) + b.right.accept(this); }
        };
        int total = 0;
        while (--count >= 0) total += e.accept(size);
        return total;
    }

    static class Machine {
        static final int PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, XOR = 4, LESS = 5, BRANCH = 6, HALT = 7;
        private final int[] stack = new int[16], memory = new int[4];
        private int top, pc;
        private void push(int value) { stack[top++] = value; }
        private int pop() { return stack[--top]; }
        int run(int limit) {
            int[] code = {LOAD, 1, LOAD, 0, XOR, PUSH, 3, ADD, STORE, 1, LOAD, 0, PUSH, 1, ADD, STORE, 0, LOAD, 0, PUSH, limit, LESS, BRANCH, 0, HALT};
            while (true) {
                switch (code[pc++]) {
                    case PUSH -> push(code[pc++]);
                    case LOAD -> push(memory[code[pc++]]);
                    case STORE -> memory[code[pc++]] = pop();
                    case ADD -> push(pop() + pop());
                    case XOR -> { top--; stack[top - 1] ^= stack[top]; }
                    case LESS -> push(pop() > pop() ? 1 : 0);
                    case BRANCH -> pc = pop() != 0 ? code[pc] : pc + 1;
                    default -> { return memory[1]; }
                }
            }
        }
    }

    static int tape(String program) {
        char[] code = program.toCharArray();
        int[] partner = new int[code.length];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < code.length; i++) if (code[i] == '[') open.push(i); else if (code[i] == ']') partner[i] = open.pop();
        byte[] cells = new byte[16];
        int steps = 0;
        for (int pc = 0, at = 0; pc < code.length; pc++, steps++) {
            switch (code[pc]) {
                case '+': cells[at]++; break;
                case '-': cells[at]--; break;
                case '>': at++; break;
                case '<': at--; break;
                case ']': if (cells[at] != 0) pc = partner[pc]; break;
            }
        }
        return steps;
    }

    public static void main(String[] args) {
        System.out.println(parseMany(8000));
        System.out.println(walk(50000));
        System.out.println(visit(30000));
        System.out.println(new Machine().run(250000));
        System.out.println(tape("++++++++[>++++++++[>++++++++[>++++++++[>++++++++[>++++++++[>+>++<<-]<-]<-]<-]<-]<-]"));
    }
}
