// Prints a count and so many numbers of nine digits, from a seed.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** args) {
    int count = std::atoi(args[1]);
    std::mt19937 random(std::atoi(args[2]));
    std::printf("%d\n", count);
    for (int i = 1; i <= count; i++) {
        std::printf("%d%c", int(100000000 + random() % 900000000), i < count ? ' ' : '\n');
    }
}
