#include "conformance/generated/kernel.hpp"

#include "conformance/generated/arithmetic.hpp"
#include "conformance/generated/digest.hpp"
#include "support/text.hpp"

namespace fragpu::generated {
namespace {

/// Compiling takes longer for each scalar that a variable has.
constexpr std::size_t most_scalars = 6;

Scalar random_scalar(Author& author) {
    using enum Scalar;
    if (author.double_operations_left > 0 && author.random.one_in(3)) return float64;
    return author.random.pick({int32, int32, int32, uint32, uint32, float32, float32, float32, boolean});
}

/// It has at most `room` scalars. The structs that it needs are added to `definitions`.
Type random_type(Author& author, std::size_t room, std::string& definitions) {
    if (room == 1) return type_of(random_scalar(author));
    const std::size_t count = 2 + author.random.below(std::min<std::size_t>(room, 4) - 1);
    switch (author.random.below(room < 4 ? 8 : 9)) {
        case 0: return type_of(random_scalar(author));
        case 1:
        case 2:
        case 3: return type_of(random_scalar(author), count);
        case 4:
        case 5: return array_of(random_type(author, room / count, definitions), count);
        case 6:
        case 7: break;
        default:
            return room < 6 || count == 2 ? matrix_of(2, 2) : count == 3 ? matrix_of(3, 2) : matrix_of(2, 3);
    }
    Type structure{Kind::structure, Scalar::boolean, concat(author.prefix, "_S", author.names++)};
    while (structure.parts.size() < count)
        structure.parts.push_back(random_type(author, room / count, definitions));
    append(definitions, definition_of(structure), '\n');
    return structure;
}

Statement random_globals(Author& author) {
    Statements declarations;
    while (author.random.one_in(4)) {
        const bool is_const = author.random.one_in(4);
        const Variable global = author.new_variable(author.some_type(), author.prefix + "_g",
                                                    is_const ? Access::constant : Access::writable);
        std::optional<Term> start = literal(global.type, random_value(author.random, global.type));
        if (!is_const && author.random.one_in(3)) start.reset();
        declarations.push_back(declaration(is_const ? "const " : "", global, start));
        author.around.variables.push_back(global);
    }
    return sequence(declarations);
}

Function random_helper(Author& author) {
    const Surroundings outside = author.around;
    const bool is_void = author.random.one_in(4);
    Function helper{author.new_variable(is_void ? Type() : author.some_type(), author.prefix + "_f")};
    for (int count = author.random.between(1, 3); count > 0; --count) {
        const Passing passing = author.random.pick({Passing::in, Passing::in, Passing::inout, Passing::out});
        helper.parameters.push_back({passing, author.new_variable(author.some_type(), "a")});
        author.around.variables.push_back(helper.parameters.back().variable);
    }
    author.around.result = helper.result;
    Statements body = {random_statement(author, 1)};
    if (author.random.one_in(2)) body.push_back(random_statement(author, 0));
    if (!is_void) {
        const Statement end = return_of(helper.result, random_convertible(author, helper.result.type, 2));
        body.push_back(author.random.one_in(6) ? branch(random_condition(author, 1), end) : end);
    }
    helper.body = block(body);
    author.around = outside;
    return helper;
}

/// Makes the digest depend on every scalar of a place.
Statement observation_of(Author& author, const Variable& digest, const Place& place) {
    const bool is_cut = author.next_is_cut();
    Statements statements;
    if (place.type().kind == Kind::scalar) statements.push_back(stirring(digest, read(place)));
    for (std::size_t at = 0; at < place.type().parts.size(); ++at)
        statements.push_back(observation_of(author, digest, place[part_at(place.type(), at)]));
    return is_cut ? Statement() : sequence(statements);
}

Function random_main(Author& author) {
    const Variable digest{type_of(Scalar::uint32), "digest"};
    Function main{{digest.type, author.prefix}};
    for (std::size_t axis = 0; axis < author.inputs.shape.rank(); ++axis) {
        const Variable index{type_of(Scalar::int32), concat('i', axis),
                             author.random.one_in(6) ? Access::writable : Access::read_only};
        main.parameters.push_back({Passing::in, index});
        author.around.indices.push_back(index);
        author.around.variables.push_back(index);
    }
    author.around.result = main.result;
    author.around.digest = digest;

    Statements body = {declaration("", digest, std::nullopt)};
    for (const Type& type : author.types) body.push_back(random_declaration(author, type));
    for (int count = author.random.between(2, 3); count > 0; --count)
        body.push_back(random_statement(author, count == 1 && author.random.one_in(3) ? 3
                                                : count == 2                          ? 0
                                                                                      : 2));
    for (const Variable& variable : author.around.variables) {
        if (variable.access == Access::writable)
            body.push_back(observation_of(author, digest, Place(variable)));
    }
    body.push_back(return_of(main.result, read(digest)));
    main.body = block(body);
    return main;
}

}  // namespace

Kernel::Kernel(std::size_t seed, const std::string& name, const Inputs& inputs, const Cuts& cuts) {
    Author author{Random(seed), inputs, cuts, name};
    for (const Variable& value : inputs.values) {
        if (value.name == inputs.count.name || author.random.one_in(3))
            author.around.variables.push_back(value);
    }
    author.double_operations_left = author.random.one_in(8) ? 4 : 0;
    author.types = {random_type(author, 1, text_), random_type(author, 1, text_),
                    random_type(author, most_scalars, text_)};
    globals_ = random_globals(author);
    if (!globals_.text.empty()) append(text_, globals_.text, '\n');
    while (author.functions.size() < 2 && author.random.one_in(3))
        append(text_, author.functions.emplace_back(random_helper(author)).definition(), '\n');
    main_ = random_main(author);
    append(text_, main_.definition(), '\n');
    pieces_ = author.pieces;
}

std::optional<std::uint32_t> Kernel::evaluate(const std::vector<std::size_t>& indices) const try {
    std::vector<Argument> arguments;
    arguments.reserve(indices.size());
    for (const std::size_t index : indices)
        arguments.emplace_back(literal(Scalar::int32, static_cast<double>(index)));
    globals_.run();
    return static_cast<std::uint32_t>(call(main_, arguments).number());
} catch (const Unspecified&) {
    return std::nullopt;
}

}  // namespace fragpu::generated
