// Prints as many bytes as it reads, in lines of ten: a student's wrong answer.
#include <stdio.h>

int main(void) {
    static char block[10000];
    for (int at = 0; at < 10000; at++) block[at] = at % 10 == 9 ? '\n' : '7';
    long size;
    if (scanf("%ld", &size) != 1) return 1;
    for (; size > 0; size -= sizeof block) fwrite(block, 1, sizeof block, stdout);
}
