import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Runtime {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] args) throws InterruptedException {
        String deed = new Scanner(System.in).next();
        List<byte[]> held = new ArrayList<>();
        if (deed.equals("recurse")) descend(1_000_000);
        for (int i = 0; i < 8 && deed.equals("threads"); i++) {
            Thread thread = new Thread(() -> descend(1000));
            thread.start();
            thread.join();
        }
        // A gigabyte in all; churn keeps only 64 MiB of it at a time.
        for (int i = 0; i < 4096 && (deed.equals("churn") || deed.equals("hoard")); i++) {
            held.add(new byte[1 << 18]);
            if (deed.equals("churn") && held.size() > 256) held.remove(0);
        }
        System.out.println("done");
    }
}
