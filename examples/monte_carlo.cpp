// Prices a European call option from four million random outcomes, with no kernel of its own.
// The Black-Scholes formula gives 8.0214.
#include <cmath>
#include <cstdio>

#include <fragpu/fragpu.hpp>

using namespace fragpu;

int main() try {
    const float spot = 100, strike = 105, rate = 0.05f, volatility = 0.2f;  // Over one year.
    const int outcomes = 4'000'000, seed = 1;

    const GPU gpu;
    const GPUMemory<float> shock = random_normal(gpu, outcomes, seed);

    // An expression runs nothing yet. Here the two become one pass, when `payoff` is stored.
    const auto final_price = spot * exp(rate - volatility * volatility / 2 + volatility * shock);
    const GPUMemory<float> payoff = std::exp(-rate) * max(final_price - strike, 0);

    // And these run inside the first pass of their reductions.
    const float price = sum(payoff) / outcomes;
    const float variance = dot(payoff - price, payoff - price) / (outcomes - 1);
    const double paying = static_cast<double>(count(payoff > 0)) / outcomes;

    std::printf("price: %.4f\n", price);
    std::printf("standard error: %.6f\n", std::sqrt(variance / outcomes));
    std::printf("chance of a payoff: %.5f\n", paying);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
