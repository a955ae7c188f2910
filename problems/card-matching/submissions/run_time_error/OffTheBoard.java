/** Crashes: slides right in search of a card, and never checks for the edge. */
class Solution {
    public int solution(int[][] board, int r, int c) {
        int keys = 0;
        for (int[] row : board) {
            for (int column = 0; column < 4; column++) {
                keys += slideRight(row, column) - column;
            }
        }
        return keys;
    }

    private int slideRight(int[] row, int column) {
        do {
            column++;
        } while (row[column] == 0);
        return column;
    }
}
