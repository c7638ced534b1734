#include <algorithm>
#include <string>
using namespace std;

class SkipStones {
public:
    int maxDistance(string water) {
        int best = 0, width = water.size();
        for (int first = 1; first <= width; first++) {
            int at = 0, hop = first;
            while (hop > 0 && at + hop <= width && water[at + hop - 1] == '.') {
                at += hop;
                hop /= 2;
            }
            if (hop == 0) best = max(best, at);
        }
        return best;
    }
};
