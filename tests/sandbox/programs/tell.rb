require "timeout"

def depth(left) = left.zero? ? 0 : depth(left - 1) + 1

def tell(deed)
  case deed
  when "hashes" then [Object.new.object_id, { Object.new => 1, "a" => 2 }.values]
  when "random" then [rand(1000), (1..9).to_a.shuffle]
  when "prototypes" then Integer.instance_variable_set(:@runs, Integer.instance_variable_get(:@runs).to_i + 1)
  when "finalisers" then ObjectSpace.define_finalizer(($kept ||= []).push(Object.new).last, proc { puts "finalised" }).first
  when "hooks" then at_exit { puts "hook" } && ""
  when "threads" then Thread.new { Thread.list.size > 1 }.value
  when "timers" then (Timeout.timeout(0.01) { loop {} } rescue $!.class)
  when "input" then [$stdin.pos, gets]
  when "descriptors" then [Dir.children("."), File.write("left", "x")]
  when "garbage" then 300.times.sum { Array.new(50_000).size }
  when "recursion" then depth(20_000)
  when "signals" then Queue.new.tap { |queue| trap("USR1") { queue << 1 } && Process.kill("USR1", $$) }.pop
  end
end

deeds = gets.split
deeds.each { |deed| p tell(deed) }
puts "done"
exit 3 if deeds.last == "exit"
raise "thrown" if deeds.last == "throw"
