#include "kernel/main_function.hpp"

#include <bit>
#include <vector>

#include "kernel/accessors.hpp"
#include "kernel/names.hpp"
#include "kernel/prefetch.hpp"
#include "support/work_group.hpp"

namespace fragpu::kernel {
namespace {

/// An expression for the channels that hold `value`.
std::string pack(const Result& result, ElementType type, std::string_view value) {
    if (result.type_name == "f64") return concat(value, '.', names::f64_words);
    switch (type) {
        case ElementType::uint8: return concat("uint(", value, ") & 255u");
        case ElementType::rgba8: return concat("fragpu_to_rgba8(", value, ')');
        case ElementType::float64: return concat("fragpu_from_double(", value, ')');
        default: return std::string(value);
    }
}

std::string output(std::size_t target) { return concat("fragpu_output", target); }
std::string image(std::size_t target) { return concat("fragpu_image", target); }
std::string gathered(std::size_t target) { return concat("fragpu_gathered", target); }
std::string result(std::size_t index) { return concat("fragpu_result", index); }

class MainWriter {
public:
    MainWriter(Listing& listing, const Kernel& kernel, const Variant& variant)
        : listing_(listing),
          kernel_(kernel),
          variant_(variant),
          prefetch_(kernel, variant),
          rank_(kernel.signature.indices.size()),
          targets_(variant.targets.size()),
          channels_(4 / variant.lanes()) {}

    void write() {
        for (std::size_t at = 0; at < targets_; ++at) declare_output(at, variant_.targets[at].type);
        if (variant_.canary) declare_output(targets_, ElementType::rgba8);
        listing_.line(variant_.compute ? "void fragpu_main() {" : "void main() {");
        statement("fragpu_begin(", std::countr_zero(static_cast<unsigned>(variant_.lanes())), ')');
        if (variant_.compute && !gathers()) statement("if (!fragpu_exists(fragpu_first)) return");
        for (std::size_t at = 0; at < targets_; ++at) statement(output(at), " = ", type_of(at), "(0)");
        for (std::size_t at = 0; at < kernel_.signature.results.size(); ++at) {
            statement(kernel_.signature.results[at].type_name, ' ', result(at));
        }
        prefetch_.write_fetches(listing_);
        write_elements();
        variant_.compute ? finish_invocation() : finish_fragment();
        listing_.line("}");
    }

private:
    template <class... Parts>
    void statement(const Parts&... parts) {
        listing_.line("    ", parts..., ';');
    }

    std::string_view type_of(std::size_t target) const { return texel_type(variant_.targets[target].type); }
    bool gathers() const { return variant_.sharers() > 1; }

    void declare_output(std::size_t at, ElementType type) {
        const std::string_view texel = texel_type(type);
        if (!variant_.compute) return listing_.line(fragment_output(type, at, output(at)));

        const std::string_view prefix = texel.substr(0, texel.size() - 4);
        listing_.line(image_output(type, at, image(at), false));
        listing_.line(texel, ' ', output(at), ';');
        if (gathers() && at < targets_) {
            const std::string_view scalar = prefix.empty() ? "float" : prefix == "i" ? "int" : "uint";
            listing_.line("shared ", scalar, ' ', gathered(at), '[', WorkGroup::size * channels_, "];");
        }
    }

    /// Padding is computed like the rest and never read. But a loop might never end on it, so kernels
    /// with loops skip it. Their tests nest, so that a fetch for one element can still serve the next.
    void write_elements() {
        const int computed = variant_.one_lane ? 1 : variant_.lanes();
        const bool guarded = kernel_.has_loops || gathers();
        for (int lane = 0; lane < computed; ++lane) {
            const std::string index =
                variant_.one_lane ? "fragpu_first + fragpu_lane()" : concat("fragpu_first + ", lane);
            listing_.line();
            if (guarded)
                listing_.line("    if (fragpu_exists(", index, ')',
                              variant_.phases ? " && fragpu_in_phase()" : "", ") {");
            write_indices(index, lane);
            prefetch_.write_values(listing_, lane);
            write_call();
            for (std::size_t at = 0; at < targets_; ++at) write_store(at, lane);
        }
        if (guarded) listing_.line("    ", std::string(static_cast<std::size_t>(computed), '}'));
    }

    void write_indices(std::string_view index, int lane) {
        const std::string column = concat("fragpu_at.", axis_component(rank_ - 1));
        if (rank_ == 1) {
            statement(column, " = ", index);
        } else if (lane == 0) {
            statement("fragpu_at = fragpu_unflatten(", index, ", ", rank_, ')');
            if (variant_.whole_rows) statement("fragpu_origin = ", column);
        } else if (variant_.whole_rows) {
            statement(column, " = fragpu_origin + ", lane);
        } else {
            statement("fragpu_at = fragpu_next(fragpu_at, ", rank_, ')');
        }
    }

    void write_call() {
        std::vector<std::string> arguments;
        for (std::size_t axis = 0; axis < rank_; ++axis)
            arguments.push_back(concat("fragpu_at.", axis_component(axis)));
        if (kernel_.signature.returns_value()) return statement(result(0), " = gpu(", join(arguments), ')');
        for (std::size_t at = 0; at < kernel_.signature.results.size(); ++at) arguments.push_back(result(at));
        statement("gpu(", join(arguments), ')');
    }

    void write_store(std::size_t at, int lane) {
        const Variant::Target& target = variant_.targets[at];
        const std::string packed =
            pack(kernel_.signature.results[target.result], target.type, result(target.result));
        if (variant_.one_lane) {  // A copy in every lane. The colour mask keeps the right one.
            const std::vector<std::string> copies(static_cast<std::size_t>(variant_.lanes()), packed);
            return statement(output(at), " = ", type_of(at), '(', join(copies), ')');
        }
        const auto count = static_cast<std::size_t>(channels_);
        statement(output(at), '.',
                  std::string_view("xyzw").substr(static_cast<std::size_t>(lane) * count, count), " = ",
                  packed);
    }

    void finish_fragment() {
        if (variant_.canary) statement(output(targets_), " = uvec4(fragpu_loops_were_cut())");
        if (variant_.phases) statement("if (!fragpu_in_phase()) discard");
    }

    void finish_invocation() {
        if (variant_.canary) {
            statement("if (fragpu_loops_were_cut()) imageStore(", image(targets_),
                      ", fragpu_position(), uvec4(1))");
        }
        if (gathers()) write_gather();
        for (std::size_t at = 0; at < targets_; ++at)
            statement("imageStore(", image(at), ", fragpu_position(), ", output(at), ')');
    }

    /// An image takes whole texels, so the first invocation of each collects the others' elements.
    void write_gather() {
        const auto slot = [this](std::size_t at, int channel) {
            return concat(gathered(at), "[fragpu_slot() * ", channels_, " + ", channel, ']');
        };
        for (std::size_t at = 0; at < targets_; ++at) {
            for (int channel = 0; channel < channels_; ++channel)
                statement(slot(at, channel), " = ", output(at), '[', channel, ']');
        }
        statement("fragpu_wait_for_group()");
        statement("if (fragpu_lane() != 0 || !fragpu_exists(fragpu_first)) return");
        for (std::size_t at = 0; at < targets_; ++at) {
            for (int channel = channels_; channel < 4; ++channel)
                statement(output(at), '[', channel, "] = ", slot(at, channel));
        }
    }

    Listing& listing_;
    const Kernel& kernel_;
    const Variant& variant_;
    Prefetch prefetch_;
    std::size_t rank_;
    std::size_t targets_;
    int channels_;  // Of one element.
};

}  // namespace

void write_main(Listing& listing, const Kernel& kernel, const Variant& variant) {
    MainWriter(listing, kernel, variant).write();
}

}  // namespace fragpu::kernel
