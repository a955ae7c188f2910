// Sweeps over starts and ends, and reuses the room that became free last.
#include <algorithm>
#include <cstdio>
#include <tuple>
#include <vector>

int main() {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    // At the same minute an end sorts before a start.
    std::vector<std::tuple<int, bool, int>> events;
    for (int exam = 0, start, end; exam < count && scanf("%d %d", &start, &end) == 2; exam++) {
        events.emplace_back(start, true, exam);
        events.emplace_back(end, false, exam);
    }
    std::sort(events.begin(), events.end());

    std::vector<int> rooms(count), vacant;
    int opened = 0;
    for (auto [minute, starts, exam] : events) {
        if (!starts) {
            vacant.push_back(rooms[exam]);
        } else if (vacant.empty()) {
            rooms[exam] = ++opened;
        } else {
            rooms[exam] = vacant.back();
            vacant.pop_back();
        }
    }
    printf("%d\n", opened);
    for (int room : rooms) printf("%d\n", room);
}
