import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class Tell {
    enum Colour { RED, GREEN, BLUE }

    static int runs;
    /** Which of two threads first hashes a shared object changes the hashes that each draws later. */
    static boolean hasRaced;

    static Object inThread(Callable<Object> work) throws Exception {
        FutureTask<Object> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "other", 1 << 18);
        thread.start();
        thread.join();
        return task.get();
    }

    static int depth() {
        return depth() + 1;
    }

    static Object tell(String deed, Scanner in) throws Exception {
        hasRaced |= deed.equals("finalisers") || deed.equals("signals");
        switch (deed) {
            case "hashes":
                Set<Object> objects = new HashSet<>(List.of(new Object(), new Object(), Colour.RED, Colour.BLUE));
                return List.of(hasRaced ? "" : objects, Map.of("a", 1, "b", 2, "c", 3), Set.of(1, 2, 3, 4, 5));
            case "random":
                return new Random(1).nextInt();
            case "prototypes":
                System.setProperty("seen", System.getProperty("seen", "") + runs++);
                Locale.setDefault(Locale.getDefault() == Locale.FRANCE ? Locale.JAPAN : Locale.FRANCE);
                return System.getProperty("seen") + Locale.getDefault() + Tell.class.getClassLoader().getName();
            case "finalisers":
                CountDownLatch cleaned = new CountDownLatch(1);
                Cleaner.create().register(new Object(), cleaned::countDown);
                System.gc();
                return cleaned.await(15, TimeUnit.SECONDS);
            case "hooks":
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                return "";
            case "threads":
                return inThread(() -> Thread.currentThread().getName() + Set.of(1, 2, 3));
            case "timers":
                return new LinkedBlockingQueue<>().poll(5, TimeUnit.MILLISECONDS);
            case "input":
                return System.in.available() + " " + (in.hasNext() ? in.next() : "");
            case "descriptors":
                return new File("left").createNewFile() + " " + new File("/proc/self/fd/9").exists();
            case "garbage":
                return IntStream.range(0, 300).mapToObj(size -> new int[100_000 + size]).mapToLong(it -> it.length).sum();
            case "recursion":
                try {
                    return inThread(Tell::depth);
                } catch (ExecutionException overflow) {
                    return overflow.getCause();
                }
            case "signals":
                return new ProcessBuilder("sh", "-c", "kill -USR1 $$").start().waitFor();
            default:
                return "";
        }
    }

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        String deeds = in.nextLine();
        for (String deed : deeds.split(" ")) {
            System.out.println(tell(deed, in));
        }
        System.out.println("done");
        if (deeds.endsWith("exit")) System.exit(3);
        if (deeds.endsWith("throw")) throw new IllegalStateException();
    }
}
