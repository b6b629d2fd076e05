Point = Struct.new(:x, :y)
puts (1..2000).map { |n| Point.new(n, n * n) }.select { |point| point.y.odd? }.sum(&:y)
puts 'the cat and the dog'.scan(/\w+/).group_by(&:size).inspect
fiber = Fiber.new { 3.times { |n| Fiber.yield n } }
puts Array.new(3) { fiber.resume }.inspect
puts java.util.TreeSet.new(%w[b a]).to_a.inspect
puts File.stat('/').directory?
