// Reads the prompts, output and directives of a block.
#pragma once

#include "checks/examples/block.hpp"

namespace docent::checks::examples {

[[nodiscard]] bool has_prompt(const Line& line);

/// Gives each line of `block.text` its role, and fills `statements` and `directives`. The standard
/// library's runner takes a less indented line below a statement for output; `outdented_output` does too.
void read_statements(Block& block, bool outdented_output);

/// Whether the block has something that only a runner with `extended_syntax` reads.
[[nodiscard]] bool has_extended_syntax(const Block& block);

/// What a comment such as `# required: gpu, xpu` names, in upper case. Nothing for any other comment.
[[nodiscard]] std::vector<std::string> old_requirements(std::string_view comment);

/// "+REQUIRES(env:GPU, env:XPU)".
[[nodiscard]] std::string requires_directive(const std::vector<std::string>& capabilities);

/// The lines as plain code, moved left to the margin of the first.
[[nodiscard]] std::vector<std::string> plain_code(std::span<const Line> lines);

/// A `code-block` without prompts, with them added. Its lines keep their places in the file.
[[nodiscard]] Block with_prompts(const Block& block);

}  // namespace docent::checks::examples
