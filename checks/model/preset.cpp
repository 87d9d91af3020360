#include "checks/model/preset.hpp"

#include <map>

namespace docent::checks {

const PresetValues& values_of(Preset preset) {
    static const std::map<Preset, PresetValues> kPresets = {
        {Preset::Default, {}},
        {Preset::Strict, {.strict = true}},
        {Preset::Paddle,
         {.strict = true,
          .own_runner = true,
          .typed_examples = true,
          .preamble = "import paddle\n"
                      "paddle.device.set_device('cpu')\n"
                      "paddle.set_default_dtype('float32')\n"
                      "paddle.disable_static()\n",
          .examples = {.dialect = Dialect::Xdoctest,
                       .forbidden_imports = std::vector<std::string>{"paddle.fluid"},
                       .code_blocks_only = true,
                       .module_globals = false,
                       .ignore_whitespace = true,
                       .bad_statements = true,
                       .round_digits = 5,
                       .rewrites = std::vector<OutputRewrite>{{R"((?s)(Tensor\(.*?place=)\w+(?:\([^)]*\))?)",
                                                               R"(\1Place(cpu))"}}}}},
    };
    return kPresets.at(preset);
}

}  // namespace docent::checks
