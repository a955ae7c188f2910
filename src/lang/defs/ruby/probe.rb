# Uses threads that must be interrupted, a signal and the collector. Its exit handler prints the input.
line = gets
passed = Queue.new
trap("USR1") { passed << :signal }
Process.kill("USR1", Process.pid)
passed.pop
Thread.new { GC.start }.join
sleeper = Thread.new { sleep }
Thread.pass until sleeper.stop?
sleeper.kill.join
at_exit { print line }
