#include "conformance/generated/batch.hpp"

#include "conformance/generated/digest.hpp"
#include "support/text.hpp"

namespace fragpu::generated {

Outcome& Outcome::operator+=(const Outcome& other) {
    programs += other.programs;
    compared += other.compared;
    unspecified += other.unspecified;
    if (fault.empty()) fault = other.fault;
    return *this;
}

Batch::Batch(std::size_t seed, std::size_t size)
    : random_(seed), inputs_(random_, size), shares_texels_(seed % 4 == 0) {
    for (std::size_t place = 0; place < size; ++place) {
        seeds_.push_back(random_.bits());
        kept_[place] = {};
    }
}

Outcome Batch::run(const GPU& gpu) const {
    const std::map<std::size_t, Kernel> all = kernels();
    Outcome outcome{.programs = 1};
    try {
        const std::vector found = digests(gpu, gpu.program(inputs_.parameter_list(), source(all)));
        for (const auto& [place, each] : all) compare(place, each, found, outcome);
    } catch (const Error& error) {
        if (error.code() == Errc::limit_exceeded && kept_.size() > 1) return run_apart(gpu);
        outcome.fault = concat(to_string(error.code()), ": ", error.what());
    }
    return outcome;
}

Outcome Batch::run_apart(const GPU& gpu) const {
    Outcome outcome;
    Batch single = *this;
    for (const auto& kept : kept_) {
        single.kept_ = {kept};
        outcome += single.run(gpu);
    }
    return outcome;
}

void Batch::shrink(const GPU& gpu) {
    for (std::size_t place = 0; place < seeds_.size() && kept_.size() > 1; ++place) {
        kept_.erase(place);
        if (run(gpu).fault.empty()) kept_[place] = {};
    }
    for (const auto& [place, cuts] : kept_) shrink_kernel(gpu, place);
}

std::string Batch::description() const {
    std::string text =
        concat("// Parameters: ", inputs_.parameter_list(), "\n// Result: ", to_string(inputs_.shape));
    for (const Variable& variable : inputs_.values)
        append(text, "\n// ", variable.name, " = ", literal(variable.type, *variable.value).text);
    return text + source(kernels());
}

Kernel Batch::kernel(std::size_t place) const {
    return {seeds_[place], concat('k', place), inputs_, kept_.at(place)};
}

std::map<std::size_t, Kernel> Batch::kernels() const {
    std::map<std::size_t, Kernel> all;
    for (const auto& [place, cuts] : kept_) all.emplace(place, kernel(place));
    return all;
}

std::string Batch::source(const std::map<std::size_t, Kernel>& kernels) const {
    const std::string_view parameters = inputs_.shape.rank() == 1 ? "(int i0)" : "(int i0, int i1)";
    const std::string_view indices = inputs_.shape.rank() == 1 ? "(i0)" : "(i0, i1)";
    std::string text(digest_functions);
    for (const auto& [place, each] : kernels) text += each.text();
    append(text, shares_texels_ ? "uint" : "vec4", " gpu", parameters, " {\n    uint digest;\n");
    append(text, "    switch (i0 / ", inputs_.share, ") {\n");
    for (const auto& [place, each] : kernels)
        append(text, "        case ", place, ": digest = k", place, indices, "; break;\n");
    return concat(text, "    }\n    return ",
                  shares_texels_ ? "digest" : "vec4(digest >> 16, digest & 65535u, 0, 0)", ";\n}\n");
}

std::vector<std::uint32_t> Batch::digests(const GPU& gpu, const GPUProgram& program) const {
    const property::Numbers numbers =
        inputs_.run(gpu, program, shares_texels_ ? ElementType::uint32 : ElementType::vec4);
    std::vector<std::uint32_t> found(inputs_.shape.size());
    for (std::size_t at = 0; at < found.size(); ++at)
        found[at] = static_cast<std::uint32_t>(
            shares_texels_ ? numbers[at] : numbers[4 * at] * 65536 + numbers[4 * at + 1]);
    return found;
}

void Batch::compare(std::size_t place, const Kernel& kernel, const std::vector<std::uint32_t>& found,
                    Outcome& outcome) const {
    const std::size_t count = found.size() / seeds_.size();
    const std::size_t width = count / inputs_.share;
    for (std::size_t flat = place * count; flat < (place + 1) * count; ++flat) {
        const std::vector indices =
            inputs_.shape.rank() == 1 ? std::vector{flat} : std::vector{flat / width, flat % width};
        const std::optional<std::uint32_t> expected = kernel.evaluate(indices);
        ++(expected ? outcome.compared : outcome.unspecified);
        if (expected && *expected != found[flat] && outcome.fault.empty())
            outcome.fault = concat('k', place, '(', join(indices), ") is ", found[flat], ", not ", *expected);
    }
}

void Batch::shrink_kernel(const GPU& gpu, std::size_t place) {
    Cuts& cuts = kept_.at(place);
    Kernel smallest = kernel(place);
    for (std::size_t piece = 0; piece < smallest.pieces(); ++piece) {
        cuts.insert(piece);
        const Kernel smaller = kernel(place);
        if (smaller.text() != smallest.text() && !run(gpu).fault.empty()) {
            smallest = smaller;
        } else {
            cuts.erase(piece);
        }
    }
}

}  // namespace fragpu::generated
