// Uses each of the JVM's own threads, and each signal that it relies on. Its shutdown hook prints the input.
fun depth(): Int = depth() + 1

fun length(array: IntArray?) = array!!.size

fun main() {
    val line = readLine()
    val collected = java.lang.ref.ReferenceQueue<Any>()
    val weak = java.lang.ref.WeakReference(Any(), collected)
    System.gc()
    check(collected.remove() === weak)
    check((0..100000).count { runCatching { length(if (it == 100000) null else IntArray(1)) }.isFailure } == 1)
    var overflowed = false
    Thread(null, { overflowed = runCatching { depth() }.isFailure }, "deep", 1L shl 18).apply { start() }.join()
    Thread.sleep(1)
    Runtime.getRuntime().addShutdownHook(Thread { println(if (overflowed) line else "failed") })
}
