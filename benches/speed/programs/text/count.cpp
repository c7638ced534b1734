// Prints lines of ten bytes up to the size that it reads, as fast as it can: the hardest case for a judge.
#include <cstdio>

int main() {
    static char block[10000];
    for (int at = 0; at < 10000; at++) block[at] = at % 10 == 9 ? '\n' : '1' + at / 10 % 9;
    long size;
    if (std::scanf("%ld", &size) != 1) return 1;
    for (; size > 0; size -= sizeof block) std::fwrite(block, 1, size < 10000 ? size : 10000, stdout);
}
