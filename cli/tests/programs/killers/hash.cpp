// Counts the places where a pattern occurs in a text.
#include <iostream>
#include <string>

const bool HARDENED = false;

int main() {
    std::string text, pattern;
    std::cin >> text >> pattern;
    const __uint128_t modulus = HARDENED ? (1ULL << 61) - 1 : __uint128_t{1} << 64, base = 1000003;
    __uint128_t wanted = 0, hash = 0, power = 1;
    for (const char letter : pattern) {
        wanted = (wanted * base + letter) % modulus;
        power = power * base % modulus;
    }
    int count = 0;
    for (size_t i = 0; i < text.size(); i++) {
        hash = (hash * base + text[i]) % modulus;
        if (i >= pattern.size()) hash = (hash + (modulus - power) * text[i - pattern.size()]) % modulus;
        count += i + 1 >= pattern.size() && hash == wanted;
    }
    std::cout << count << '\n';
}
