#include "checks/python/types/known_classes.hpp"

#include <map>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

struct Row {
    std::string_view name;
    std::string_view parents;  // Listed earlier, and separated by spaces.
    Type::Nature nature = Type::Nature::Plain;
};

constexpr auto kAbstract = Type::Nature::Abstract;

constexpr Row kClasses[] = {
    {"collections.Callable", "", kAbstract},
    {"collections.Iterable", "", kAbstract},
    {"collections.Iterator", "collections.Iterable", kAbstract},
    {"collections.Generator", "collections.Iterator", kAbstract},
    {"collections.Collection", "collections.Iterable", kAbstract},
    {"collections.Sequence", "collections.Collection", kAbstract},
    {"collections.MutableSequence", "collections.Sequence", kAbstract},
    {"collections.Mapping", "collections.Collection", kAbstract},
    {"collections.MutableMapping", "collections.Mapping", kAbstract},
    {"collections.AsyncIterator", "", kAbstract},
    {"typing.SupportsInt", "", kAbstract},
    {"typing.SupportsFloat", "", kAbstract},
    {"typing.SupportsIndex", "", kAbstract},
    {"object"},
    {"None"},
    {"int", "typing.SupportsInt typing.SupportsFloat typing.SupportsIndex"},
    {"bool", "int"},
    {"float", "typing.SupportsInt typing.SupportsFloat"},
    {"complex"},
    {"str", "collections.Sequence"},
    {"bytes", "collections.Sequence"},
    {"bytearray", "collections.MutableSequence"},
    {"list", "collections.MutableSequence"},
    {"tuple", "collections.Sequence"},
    {"range", "collections.Sequence"},
    {"set", "collections.Collection"},
    {"frozenset", "collections.Collection"},
    {"dict", "collections.MutableMapping"},
    {"slice"},
    {"BaseException"},
    {"types.TracebackType"},
    {"type", "collections.Callable"},
    {"generator", "collections.Generator"},
    {"map", "collections.Iterator"},
    {"filter", "collections.Iterator"},
    {"zip", "collections.Iterator"},
    {"collections.deque", "collections.MutableSequence"},
    {"collections.defaultdict", "dict"},
    {"collections.OrderedDict", "dict"},
    {"collections.Counter", "dict"},
    {"datetime.date"},
    {"datetime.datetime", "datetime.date"},
    {"datetime.time"},
    {"datetime.timedelta"},
    {"decimal.Decimal"},
    {"fractions.Fraction"},
    {"os.PathLike", "", kAbstract},
    {"pathlib.PurePath", "os.PathLike"},
    {"pathlib.Path", "pathlib.PurePath"},
    {"pathlib.PosixPath", "pathlib.Path"},
    {"re.Pattern"},
    {"re.Match"},
    {"uuid.UUID"},
    {"enum.Enum"},
    {"enum.Flag", "enum.Enum"},
    {"enum.IntEnum", "enum.Enum int"},
    {"enum.IntFlag", "enum.Flag int"},
    {"enum.StrEnum", "enum.Enum str"},
    {"numpy.ndarray"},
    {"numpy.matrix", "numpy.ndarray"},
    {"numpy.float64", "float"},
    {"paddle.Tensor", "", Type::Nature::Open},
    {"torch.Tensor", "", Type::Nature::Open},
};

std::map<std::string, Type, std::less<>> build_classes() {
    std::map<std::string, Type, std::less<>> classes;
    for (const Row& row : kClasses) {
        Type type{.name = std::string(row.name), .nature = row.nature};
        for (const std::string_view name : absl::StrSplit(row.parents, ' ', absl::SkipEmpty())) {
            type.ancestors.emplace_back(name);
            type.ancestors.append_range(classes.find(name)->second.ancestors);
        }
        classes.emplace(row.name, std::move(type));
    }
    return classes;
}

/// The name of the class that an alias in `typing` stands for.
std::string behind_alias(std::string_view name) {
    if (one_of(name, {"List", "Dict", "Set", "FrozenSet", "Tuple", "Type"}))
        return absl::AsciiStrToLower(name);
    if (one_of(name, {"Deque", "DefaultDict"})) return "collections." + absl::AsciiStrToLower(name);
    return absl::StrCat(name.ends_with("IO") || name.starts_with("Supports") ? "typing." : "collections.",
                        name);
}

}  // namespace

std::string class_name(std::string_view dotted) {
    const std::string_view package = first_part(dotted);
    const std::string_view name = last_part(dotted);
    if (package == dotted || package == "builtins") return std::string(name);
    if (one_of(package, {"typing", "typing_extensions"})) return behind_alias(name);
    if (dotted == "numpy.typing.NDArray") return "numpy.ndarray";
    return absl::StrCat(package, ".", name);
}

Type known_class(std::string_view dotted) {
    static const auto classes = build_classes();
    const auto found = classes.find(class_name(dotted));
    return found == classes.end() ? Type{} : found->second;
}

bool is_container(const Type& type) {
    return type.derives_from("collections.Iterable") && !type.is_scalar() &&
           !one_of(type.name, {"range", "bytearray"}) &&
           (!type.name.contains('.') || type.name.starts_with("collections."));
}

Type value_of(std::string_view dotted, std::vector<Type> arguments) {
    Type type = known_class(dotted);
    type.exact = true;
    type.arguments = std::move(arguments);
    return type;
}

}  // namespace docent::checks::evidence
