// Routes the draws of the Mersenne twisters and of testlib through draws.c. A generator built without
// inlining holds these functions as weak symbols, so the definitions here take their place.
#include "draws.h"

#include <climits>
#include <cstring>
#include <random>

namespace {

// Steps an engine without recording. The twin differs only in a constant used for seeding, which makes
// it a separate instantiation with the same layout and the same output.
template <class Engine> struct Unrecorded {
    using result_type = typename Engine::result_type;
    using Twin = std::mersenne_twister_engine<
        result_type, Engine::word_size, Engine::state_size, Engine::shift_size, Engine::mask_bits,
        Engine::xor_mask, Engine::tempering_u, Engine::tempering_d, Engine::tempering_s,
        Engine::tempering_b, Engine::tempering_t, Engine::tempering_c, Engine::tempering_l, 1>;

    void *engine;

    static constexpr result_type min() { return Twin::min(); }
    static constexpr result_type max() { return Twin::max(); }
    result_type operator()() { return (*static_cast<Twin *>(engine))(); }
};

// Recording the bounded value, and not the raw bits behind it, lets the minimizer lower a count by one.
template <class Int, class Engine> Int draw_between(Engine &engine, Int low, Int high) {
    Unrecorded<Engine> source{&engine};
    const auto natural = static_cast<uint64_t>(std::uniform_int_distribution<Int>(low, high)(source));
    const auto base = static_cast<uint64_t>(low);
    return static_cast<Int>(base + stress_draw(natural - base, static_cast<uint64_t>(high) - base));
}

} // namespace

#define RECORD_RANGE(Engine, Int)                                                                          \
    template <>                                                                                            \
    template <>                                                                                            \
    Int std::uniform_int_distribution<Int>::operator()(Engine &engine, const param_type &range) {          \
        return draw_between(engine, range.a(), range.b());                                                 \
    }

#define RECORD_ENGINE(Engine)                                                                              \
    template <> Engine::result_type Engine::operator()() {                                                 \
        return stress_draw(Unrecorded<Engine>{this}(), max());                                             \
    }                                                                                                      \
    RECORD_RANGE(Engine, int)                                                                              \
    RECORD_RANGE(Engine, unsigned)                                                                         \
    RECORD_RANGE(Engine, long)                                                                             \
    RECORD_RANGE(Engine, unsigned long)                                                                    \
    RECORD_RANGE(Engine, long long)                                                                        \
    RECORD_RANGE(Engine, unsigned long long)

RECORD_ENGINE(std::mt19937)
RECORD_ENGINE(std::mt19937_64)

// Every draw of testlib's `rnd` ends in one of these three overloads. They take their bits from testlib's
// own stream and spend them as testlib does, so that a recorded run prints the same input.
class random_t {
  public:
    int next(int count);
    long long next(long long count);
    double next();

  private:
    __attribute__((weak)) long long nextBits(int width);

    long long bits(int width) {
        const auto own_stream = &random_t::nextBits;
        void *address = nullptr;
        std::memcpy(&address, &own_stream, sizeof address);
        return address ? nextBits(width) : static_cast<long long>(stress_tail((1ULL << width) - 1));
    }

    long long below(long long count, int width, long long largest) {
        for (;;) {
            const long long candidate = bits(width);
            if (candidate < largest - largest % count) {
                return candidate % count;
            }
        }
    }
};

int random_t::next(int count) {
    if (count <= 0) {
        std::_Exit(1);
    }
    const bool is_power_of_two = (count & (count - 1)) == 0;
    const long long natural = is_power_of_two ? bits(31) * count >> 31 : below(count, 31, INT_MAX);
    return static_cast<int>(stress_draw(natural, count - 1));
}

long long random_t::next(long long count) {
    if (count <= 0) {
        std::_Exit(1);
    }
    return static_cast<long long>(stress_draw(below(count, 63, LLONG_MAX), count - 1));
}

double random_t::next() {
    const uint64_t scale = 1ULL << 53;
    const uint64_t high = bits(26);
    const uint64_t natural = high << 27 | bits(27);
    return static_cast<double>(stress_draw(natural, scale - 1)) / static_cast<double>(scale);
}
