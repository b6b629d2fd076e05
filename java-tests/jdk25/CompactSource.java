// Checks a compact source file: an instance main with no arguments, fields, and the IO class.
int calls;

String greet(String name) { return "hello " + name + " " + ++calls; }

void main() {
    IO.println(List.of("a", "b").stream().map(this::greet).toList());
    IO.println(getClass().getName() + " " + IO.readln());
}
