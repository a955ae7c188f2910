// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order, and `cards` has a bit for each card that is left.
using System;
using System.Collections.Generic;

public class Solution
{
    readonly int[] labels = new int[16];
    readonly Dictionary<int, int> known = new Dictionary<int, int>();

    static bool Has(int cells, int cell) => (cells >> cell & 1) == 1;

    static int Arrow(int cell, int way)
    {
        int row = cell / 4 + (way == 0 ? -1 : way == 1 ? 1 : 0);
        int column = cell % 4 + (way == 2 ? -1 : way == 3 ? 1 : 0);
        return row < 0 || row > 3 || column < 0 || column > 3 ? cell : row * 4 + column;
    }

    static int Ctrl(int cards, int cell, int way)
    {
        int next = Arrow(cell, way);
        return next == cell || Has(cards, next) ? next : Ctrl(cards, next, way);
    }

    static int Distance(int cards, int from, int to)
    {
        int moves = 0;
        for (int reached = 1 << from; !Has(reached, to); moves++)
        {
            for (int cell = 0, before = reached; cell < 16; cell++)
            {
                for (int way = 0; way < 4 && Has(before, cell); way++)
                {
                    reached |= 1 << Arrow(cell, way) | 1 << Ctrl(cards, cell, way);
                }
            }
        }
        return moves;
    }

    int Clear(int cards, int cursor)
    {
        int best = 0;
        if (cards == 0 || known.TryGetValue(cards * 16 + cursor, out best)) return best;
        best = int.MaxValue;
        for (int first = 0; first < 16; first++)
        {
            for (int second = 0; second < 16 && Has(cards, first); second++)
            {
                if (second == first || labels[second] != labels[first]) continue;
                int walk = Distance(cards, cursor, first) + Distance(cards, first, second);
                best = Math.Min(best, walk + 2 + Clear(cards ^ 1 << first ^ 1 << second, second));
            }
        }
        return known[cards * 16 + cursor] = best;
    }

    public int solution(int[,] board, int r, int c)
    {
        int cards = 0;
        for (int cell = 0; cell < 16; cell++)
        {
            labels[cell] = board[cell / 4, cell % 4];
            if (labels[cell] != 0) cards |= 1 << cell;
        }
        return Clear(cards, r * 4 + c);
    }
}
