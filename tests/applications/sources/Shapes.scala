object Shapes {
  sealed trait Shape
  case class Square(side: Int) extends Shape
  case class Box(width: Int, height: Int) extends Shape

  def area(shape: Shape): Int = shape match {
    case Square(side) => side * side
    case Box(width, height) => width * height
  }

  def main(args: Array[String]): Unit = println(List(Square(3), Box(2, 5)).map(shape => shape -> area(shape)).toMap)
}
