#include <cstdio>

int main() {
    long long count, number, total = 0;
    if (std::scanf("%lld", &count) != 1) return 1;
    while (count-- > 0 && std::scanf("%lld", &number) == 1) total += number;
    std::printf("%lld\n", total);
}
