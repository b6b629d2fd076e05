record Point(int x, int y) {}
int norm(Point p) { return p.x() * p.x() + p.y() * p.y(); }
System.out.println(Stream.of(new Point(3, 4), new Point(1, 1)).map(p -> norm(p)).toList());
try { int zero = 0; System.out.println(1 / zero); } catch (ArithmeticException e) { System.out.println(e); }
/exit
