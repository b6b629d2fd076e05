# The lessons, compiled with their local variables' names. Each source is copied beside its classes, where a
# trace looks for it.
find_package(Java 17 REQUIRED COMPONENTS Development)
file(GLOB example_sources CONFIGURE_DEPENDS examples/*.java)
add_custom_command(
  OUTPUT JavapTest.class
  COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -g --release 17 -encoding UTF-8 -d . ${example_sources}
  COMMAND ${CMAKE_COMMAND} -E copy ${example_sources} .
  DEPENDS ${example_sources}
  COMMENT "Compiling the examples")
add_custom_target(examples ALL DEPENDS JavapTest.class)
