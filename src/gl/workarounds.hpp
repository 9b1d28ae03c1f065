#pragma once

#include <bitset>
#include <string>
#include <vector>

namespace fragpu::gl {

enum class Workaround {
    // llvmpipe (Mesa 22.3) waits for the device when it reads into a buffer object, so read_async()
    // would block. Instead the read holds on to the texture. A browser reads in another process, and needs
    // this only to avoid finish_before_reads. Test: Readback.*.
    deferred_reads,

    // llvmpipe (Mesa 22.3) asks only the first queued draw that uses a texture whether a read must wait. If
    // that one samples it and a later one writes it, the read gives old values. Test: QueuedRuns.*.
    finish_before_reads,

    // llvmpipe (Mesa 22.3) works out a mip level for each lane of every texelFetch. Sampling a texel's
    // centre gives the same bits and takes a quarter off an add; on SwiftShader, a third off matmul.
    // Test: Elements.*.
    sampled_fetches,

    // In a fragment shader, llvmpipe (Mesa 22.3) loads a uniform once for each lane at each use, inside
    // loops too. A flat input costs next to nothing, and takes a tenth off matmul on SwiftShader.
    // Test: Arguments.*.
    uniforms_as_inputs,

    // llvmpipe (Mesa 22.3) ends all loops of a block of fragments after 65,535 turns, without an error.
    // A probe finds such a budget, and core/loop_watch.hpp guards against it. Test: Loops.*.
    loop_budget,

    // A GPU that is busy with one submission for some seconds is reset by the system's watchdog, so
    // large passes are submitted in strips. Test: Strips.*.
    strips,

    // NVIDIA's glTexSubImage2D runs at a third of the bus's rate, and one texel from host memory makes it
    // keep a host copy of the whole texture. On a software device a ring is only one more copy.
    // Test: Elements.*, LargestSizes.*.
    staging_ring,

    // In a browser, glGetError waits until the GPU process has taken all earlier commands, so calls that
    // must not wait leave errors for the next that does. Test: Faults.*, and tests/web/page_test.cpp.
    deferred_errors,

    // SwiftShader (Chromium 156) takes twice as long to compile a loop for each ?: in it whose sides are not
    // plain values: a second for 20, and a loop with a few calls of sin never ends. Test: the suite in a
    // browser.
    flat_choices,

    // Zink on a processor (Mesa 22.3) compiles a shader again for each value of a uniform that steers it. For
    // compute shaders it can then run the one for other values, and the canary's loop is folded away. So they
    // read copies that the compiler cannot trace to the uniforms. Test: Drivers.*.
    hidden_uniforms,

    // Drivers rewrite float arithmetic: `(a + b) - a` becomes `b`, and a NaN is lost in `max`. `precise`
    // stops that. Without it, operands pass through an operation on their bits; Mesa's `invariant` will not
    // do, as it does not reach a condition. Test: FloatArithmetic.*.
    float_fences,

    // Mesa 22.3 and NVIDIA (580) make `x * 0.0` zero, and llvmpipe `x / 0.0` any value, even where they are
    // `precise`. NVIDIA also makes `a <= b` of `a - b <= 0.0`, which differs for infinities. So zeros are
    // hidden on every driver, those of an unrolled loop too. Test: FloatArithmetic.*.
    hidden_zeros,

    // softpipe (Mesa 22.3) stores to a local array at the index of the first of four fragments, for all four.
    // So a store tests its index against each constant. Test: Drivers.EachElementStoresAtItsOwnIndex.
    spelt_stores,

    // llvmpipe (Mesa 22.3) takes twice as long to compile a shader for each further loop in a row: 6 s for
    // twelve. See compiler/passes/break_loop_chains.cpp. Test: CostlyKernels.ManyLoopsInARowRun.
    loop_chains,

    // llvmpipe (Mesa 22.3) takes a time to compile that grows with the square of a local array's size, and of
    // the number of stores to it. So an array of vectors is an array for each component, and the loop that
    // clears one cannot be unrolled. Test: LargestKernels.TwoLongLocalArrays.
    slow_arrays,

    // llvmpipe (Mesa 22.3) divides integers one fragment at a time, and floats eight at a time. See
    // compiler/passes/divide_in_floats.cpp. Test: Drivers.QuotientsOfIndicesAreExact.
    slow_division,

    // NVIDIA (580) makes `a >= b` of `!(a < b)` and of an `if` with only an `else`, even where they are
    // `precise`. That is wrong for a NaN. An equality of floats that it turns round so is made in half
    // precision. Tests: Drivers.TheOppositeOfAComparisonHoldsOfANaN, Drivers.AnEqualityComparesEveryBit.
    hidden_comparisons,

    // NVIDIA (580) folds a negation into a conversion to double, and then refuses its own output. With a mask
    // such as `x < 0 ? -1 : 0`, it makes `-(y ^ mask)` of `-y ^ mask`, and finds `uint(mask) < 0u` true.
    // Tests: Drivers.ANegatedIntegerBecomesADouble, Drivers.AMask*.
    hidden_negations,

    // NVIDIA (580) takes 15% longer over a tight loop whose counter and condition are `precise`. So only
    // reals are, and each has a name before anything else takes it. Benchmark: mandelbrot.
    plain_integers,

    // llvmpipe (Mesa 22.3) spends more on an FFT's fetches and stores than on its arithmetic. It makes dFdx
    // and dFdy plain differences in each row and column of a quad, which GLSL leaves open. So the four
    // fragments share a butterfly, and there are fewer passes. Test: Signals.*.
    quad_butterflies,

    // Zink (Mesa 22.3) puts a clear off, and does not carry it out for a compute shader to which the texture
    // was bound already. A flush does. Test: Barriers.ComeOnceBeforeAllOtherUses.
    flushed_clears,

    // llvmpipe (Mesa 22.3) walks a wide target in squares, so with eight targets it writes 32 short streams,
    // which a processor cannot prefetch. Between the FFT's passes the layers are 4 texels wide, which is one
    // long stream each, and in the order in which they will be read. Test: Signals.*.
    narrow_layers,

    // After glFinish, NVIDIA (580) frees the spare memory for its commands, and then takes 0.6 ms to get some
    // for every 75 dispatches. A wait for a fence is as quick, and frees nothing. Test: Launches.*.
    fence_for_finish,

    // llvmpipe (Mesa 22.3) loads from a storage buffer one invocation at a time, and from an image eight at a
    // time. So a buffer that a shader only reads is also bound as an image. Test: DirectPlan.*.
    buffer_images,

    // Mesa (22.3) makes a branch of `?:` in each copy of a function, and needs time and memory that grow with
    // the square of their number: a gigabyte for 128 operations on emulated doubles. So those pick a
    // component of a vector, which comes to the same code. Test: Output.EmulatedDoublesHaveNoBranchesForMesa.
    picked_choices,

    // llvmpipe (Mesa 22.3) inlines every call, and takes a third of a millisecond to compile an operation, or
    // more in a very long shader. See compiler/passes/roll_calls.cpp.
    // Test: LargestGeneralPlan.MakesHundredsOfCallsOfLargeFunctions.
    rolled_calls,

    count,
};

/// The workarounds in use on one device.
class Workarounds {
public:
    bool has(Workaround workaround) const { return active_[static_cast<std::size_t>(workaround)]; }

    /// Turns a workaround on or off, unless FRAGPU_WORKAROUNDS ("name,-name") says otherwise.
    /// Throws Errc::bad_argument if the variable has an unknown name.
    void decide(Workaround workaround, bool needed);

    std::vector<std::string> names() const;

private:
    std::bitset<static_cast<std::size_t>(Workaround::count)> active_;
};

}  // namespace fragpu::gl
