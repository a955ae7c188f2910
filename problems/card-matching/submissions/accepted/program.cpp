// Tries every card as the next to turn, and remembers each state's answer.
// Cells are numbered 0 to 15 in reading order.
#include <algorithm>
#include <array>
#include <climits>
#include <iostream>
#include <map>
#include <queue>
#include <utility>

using namespace std;

using Cells = array<int, 16>;

const int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int arrow(int cell, const int step[2]) {
    int row = cell / 4 + step[0], column = cell % 4 + step[1];
    return row < 0 || row > 3 || column < 0 || column > 3 ? cell : row * 4 + column;
}

int ctrl(const Cells& labels, int cell, const int step[2]) {
    int next = arrow(cell, step);
    return next == cell || labels[next] != 0 ? next : ctrl(labels, next, step);
}

// The fewest moves from one cell to every other.
Cells distances(const Cells& labels, int start) {
    Cells keys;
    keys.fill(-1);
    keys[start] = 0;
    queue<int> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        int cell = waiting.front();
        for (const auto& step : STEPS) {
            for (int target : {arrow(cell, step), ctrl(labels, cell, step)}) {
                if (keys[target] < 0) {
                    keys[target] = keys[cell] + 1;
                    waiting.push(target);
                }
            }
        }
    }
    return keys;
}

int clear_board(const Cells& labels, int cursor, map<pair<Cells, int>, int>& known) {
    if (labels == Cells{}) return 0;
    auto remembered = known.find({labels, cursor});
    if (remembered != known.end()) return remembered->second;
    Cells approach = distances(labels, cursor);
    int best = INT_MAX;
    for (int first = 0; first < 16; first++) {
        for (int second = 0; second < 16; second++) {
            if (first == second || labels[first] == 0 || labels[first] != labels[second]) continue;
            Cells rest = labels;
            rest[first] = rest[second] = 0;
            int walk = approach[first] + distances(labels, first)[second];
            best = min(best, walk + 2 + clear_board(rest, second, known));
        }
    }
    return known[{labels, cursor}] = best;
}

int main() {
    Cells labels;
    for (int& label : labels) cin >> label;
    int r, c;
    cin >> r >> c;
    map<pair<Cells, int>, int> known;
    cout << clear_board(labels, r * 4 + c, known) << '\n';
}
