import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

/** A program: it reads the count, a line for each command, and then the least length. */
public class Main {
    static int shared(String a, String b) {
        return Arrays.mismatch(a.toCharArray(), b.toCharArray());
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] commands = new String[Integer.parseInt(in.readLine())];
        for (int i = 0; i < commands.length; i++) commands[i] = in.readLine();
        int least = Integer.parseInt(in.readLine());

        String[] ordered = commands.clone();
        Arrays.sort(ordered);
        StringBuilder out = new StringBuilder().append(commands.length).append('\n');
        for (String command : commands) {
            int at = Arrays.binarySearch(ordered, command), needed = least;
            if (at > 0) needed = Math.max(needed, shared(command, ordered[at - 1]) + 1);
            if (at + 1 < ordered.length) needed = Math.max(needed, shared(command, ordered[at + 1]) + 1);
            out.append(command, 0, Math.min(needed, command.length())).append('\n');
        }
        System.out.print(out);
    }
}
