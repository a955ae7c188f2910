// Uses each of the JVM's own threads, and each signal that it relies on. Its shutdown hook prints the input.
public class Probe {
    static int depth() {
        return depth() + 1;
    }

    static int length(int[] array) {
        return array.length;
    }

    public static void main(String[] args) throws Exception {
        String line = new java.util.Scanner(System.in).nextLine();
        java.lang.ref.ReferenceQueue<Object> collected = new java.lang.ref.ReferenceQueue<>();
        Object weak = new java.lang.ref.WeakReference<>(new Object(), collected);
        System.gc();
        int[] passed = {collected.remove() == weak ? 1 : 0};
        for (int i = 0; i < 100000; i++) {
            try {
                length(i == 99999 ? null : passed);
            } catch (NullPointerException expected) {
                passed[0]++;
            }
        }
        Thread deep = new Thread(null, null, "deep", 1 << 18) {
            @Override
            public void run() {
                try {
                    depth();
                } catch (StackOverflowError expected) {
                    passed[0]++;
                }
            }
        };
        deep.start();
        deep.join();
        Thread.sleep(1);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                System.out.println(passed[0] == 3 ? line : "failed");
            }
        });
    }
}
