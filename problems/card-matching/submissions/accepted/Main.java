import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Scanner;

/** Tries every card as the next to turn, and remembers each state's answer. */
public class Main {
    // Cells are numbered 0 to 15 in reading order, and a set of cards has one bit for each cell.
    private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    private final int[] partner = new int[16];
    private final Map<Integer, Integer> known = new HashMap<>();

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int[][] board = new int[4][4];
        for (int[] row : board) {
            Arrays.setAll(row, column -> input.nextInt());
        }
        System.out.println(new Main().fewestKeys(board, input.nextInt(), input.nextInt()));
    }

    private int fewestKeys(int[][] board, int r, int c) {
        int cards = 0;
        for (int a = 0; a < 16; a++) {
            for (int b = 0; b < 16; b++) {
                if (a != b && board[a / 4][a % 4] != 0 && board[a / 4][a % 4] == board[b / 4][b % 4]) {
                    partner[a] = b;
                    cards |= 1 << a;
                }
            }
        }
        return clear(cards, r * 4 + c);
    }

    private int clear(int cards, int cursor) {
        if (cards == 0) {
            return 0;
        }
        Integer remembered = known.get(cards * 16 + cursor);
        if (remembered != null) {
            return remembered;
        }
        int[] approach = distances(cards, cursor);
        int best = Integer.MAX_VALUE;
        for (int first = 0; first < 16; first++) {
            if (has(cards, first)) {
                int second = partner[first];
                int walk = approach[first] + distances(cards, first)[second];
                best = Math.min(best, walk + 2 + clear(cards ^ (1 << first) ^ (1 << second), second));
            }
        }
        known.put(cards * 16 + cursor, best);
        return best;
    }

    /** The fewest moves from one cell to every other. */
    private static int[] distances(int cards, int start) {
        int[] keys = new int[16];
        Arrays.fill(keys, -1);
        keys[start] = 0;
        Queue<Integer> queue = new ArrayDeque<>();
        queue.add(start);
        while (!queue.isEmpty()) {
            int cell = queue.remove();
            for (int[] step : STEPS) {
                for (int target : new int[] {arrow(cell, step), ctrl(cards, cell, step)}) {
                    if (keys[target] < 0) {
                        keys[target] = keys[cell] + 1;
                        queue.add(target);
                    }
                }
            }
        }
        return keys;
    }

    private static int arrow(int cell, int[] step) {
        int row = cell / 4 + step[0];
        int column = cell % 4 + step[1];
        return row < 0 || row > 3 || column < 0 || column > 3 ? cell : row * 4 + column;
    }

    private static int ctrl(int cards, int cell, int[] step) {
        int next = arrow(cell, step);
        return next == cell || has(cards, next) ? next : ctrl(cards, next, step);
    }

    private static boolean has(int cards, int cell) {
        return (cards >> cell & 1) != 0;
    }
}
