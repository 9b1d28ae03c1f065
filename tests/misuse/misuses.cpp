// Mistakes that must not compile. check.sh defines the macro, and looks for each comment's text among the
// compiler's errors: anywhere for "asserts", and at that line for "refused".
#include <fragpu/fragpu.hpp>

#ifdef FRAGPU_COMPILE_MISUSES

using Floats = fragpu::GPUMemory<float>;
using Ints = fragpu::GPUMemory<std::int32_t>;
using Masks = fragpu::GPUMemory<std::uint8_t>;
using Vectors = fragpu::GPUMemory<std::array<float, 4>>;

void mix_types(const Floats& x, const Ints& n) {
    auto result = x + n;  // asserts: different element types; convert one with cast<T>(x)
}

void sort_vectors(const Vectors& v) {
    auto result = sort(v);  // asserts: does not take vectors; use component(u, k)
}

void order_complex_numbers(const fragpu::GPUMemory<std::complex<float>>& z) {
    auto result = z < 1;  // asserts: does not take complex numbers; use real(z)
}

void drop_imaginary_parts(Floats& x) {
    auto result = fragpu::cast<float>(fft(x));  // asserts: a complex number cannot become a real one
}

void slice_by_an_array(const Floats& x, const Ints& n) {
    auto result = slice(x, n);  // asserts: for an array of indices, use take()
}

void view_floats_as_integers(const Floats& x) {
    auto result = fragpu::view_as<std::int32_t>(x);  // asserts: to convert, use cast<T>(x)
}

void take_a_remainder_of_floats(const Floats& x) {
    auto result = x % 2;  // asserts: this operator needs an array of integers
}

void invert_a_mask(const Masks& mask) {
    auto result = ~mask;  // asserts: to invert a mask, write mask == 0
}

void negate_a_stored_mask(const Floats& x, const Masks& mask) {
    auto result = (x < 5) & !mask;  // asserts: a bool is not an operand
}

void take_a_root_of_integers(const Ints& n) {
    auto result = sqrt(n);  // asserts: needs an array of float or double; use cast<float>(x)
}

void use_floats_as_a_mask(const Floats& x) {
    auto result = copy_if(x, x);  // asserts: a mask is an array of uint8
}

void use_floats_as_indices(const Floats& x) {
    auto result = gather(x, x);  // asserts: indices are an array of integers
}

void branch_on_a_comparison(const Floats& x, const Floats& y) {
    if (x == y) return;  // refused: bool
}

void store_fractions_in_integers(const Ints& n) {
    Ints result = n * 0.5F;  // refused: conversion
}

void spell_a_number_as_a_shape() {
    auto text = fragpu::to_string(7);  // refused: to_string
}

#endif
