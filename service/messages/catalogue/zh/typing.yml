typing.progress: "正在检查类型"
typing.mypy_says: mypy 的报告
typing.crashed: "{tool} 崩溃，因此没有检查类型：{cause:code}"
typing.timed_out: "{tool} 未能在 {seconds} 秒内完成，因此没有检查类型。"
typing.out_of_memory: "{tool} 内存不足，因此没有检查类型。"
typing.unreadable: "mypy 无法读取此文件：{cause:code}。其他文件照常检查，但不含此文件定义的内容。"
typing.unreadable_example: "mypy 无法读取此文件中的一个示例：{cause:code}。"
typing.unusable_plugin: "无法加载 mypy 插件 {plugin:code}，本次检查没有使用它：{cause:code}"
typing.no_baseline: "{tool} 无法检查此文件修改前的版本，因此不报告未改动行上的错误。"
typing.unresolved_imports: "导入的 {modules:codes} 既不在仓库中，也没有安装，因此相关代码没有做类型检查。请先检查拼写；如果是新依赖，可由运行 docent 的人用 `python -m pip install` 或 `docent env create` 补上。"
typing.unresolved_imports_automatic: "导入的 {modules:codes} 既不在仓库中，也不在 docent 安装的依赖中，因此相关代码没有做类型检查。请先检查拼写；如果是新依赖，请在项目中声明它，再请维护者评论 `/ok-to-test`。"
typing.unresolved_imports_in: "导入的 {modules:codes} 既不在仓库中，也不在环境 {environment:code} 中，因此相关代码没有做类型检查。请先检查拼写；如果是新依赖，可请运维人员把它加入该环境的依赖列表，再重新运行 `docent env create`。"
typing.pyright_says: "pyright 的报告"
typing.pyrefly_says: "pyrefly 的报告"
typing.ty_says: "ty 的报告"
typing.stood_in: "{tool} 崩溃：{cause:code}。已改用 pyright 检查类型。如果项目自己也运行 {tool}，请确认那里是否同样崩溃。"
typing.not_installed: "项目环境和 docent 自带的工具中都没有 {tool}，因此没有检查类型。可请运行 docent 的人把它装进环境。"
typing.unusable_settings: "这个版本的 mypy 不接受项目的配置，因此没有使用这些配置，结果仅供参考。可请运行 docent 的人把项目所用的 mypy 装进环境。"

type_error.here: "{tool} 在这里发现了修改前没有的类型错误。请让代码与类型标注保持一致；如果两者都没错，请用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.advisory: "这段代码也许能正常运行，但 {tool} 推断不出其中的类型。加上类型标注，或给不同类型的值另起一个变量名即可。"
type_error.from_annotation: "{name:code} 现在被标注为 {annotation:code}，但未改动的代码把它当作别的类型使用。多半是这个标注需要更正；如果标注没错，请到下面列出的行用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.from_result: "{name:code} 的返回值现在被标注为 {annotation:code}，但未改动的代码返回或期望的是别的类型。多半是这个标注需要更正；如果标注没错，请到下面列出的行用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.elsewhere: "这一行没有改动，修改前能通过 {tool}，现在却不能。它依赖的内容变了，请同步更新这一行，或撤销那处改动。"
type_error.uncovered: "函数没有类型标注时，{tool} 对它所知甚少。这个函数加上标注后，函数体里原有的问题就暴露出来了。请修正它、给提到的变量加上标注，或在行尾加上 {ignore:code}。"
type_error.preexisting: "{tool} 在这里发现的问题在本次修改之前就已存在。"
type_error.doubted: "{tool} 认为代码与 {name:code} 的标注 {annotation:code} 不符。请确认哪一方是对的；如果都没错，请到下面列出的行用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.cannot_follow: "{annotation:code} 与代码中 {name:code} 的实际情况一致，请保留。但 {tool} 无法确认这一行是安全的。如果确有问题请修正这一行，否则请用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.users_lag: "{annotation:code} 与代码中 {name:code} 的实际情况一致，请保留。但别处的代码因此通不过 {tool}。请更新下面列出的行，或在那里用条件判断收窄类型、使用 `cast`，或在行尾加上 {ignore:code}。"
type_error.untyped_helper: "{name:code} 经过了 {helper:code} 的处理，但后者没有标注返回值，所以在下面列出的行中 {tool} 仍把它当作 {annotation:code}。请为 {helper:code} 标注返回值，或把它的结果存入另一个变量。"
type_error.from_signature: "改成这个签名后，本次没有改动的文件通不过 {tool}。请更新下面列出的行，或让签名保持兼容。"
type_error.module_gone: "本次改动移除了这一行导入的 {module:code}，导入会失败。请改从新位置导入，或保留该模块。"
type_error.name_gone: "本次改动之后，{module:code} 在运行时不再有 {name:code}，这条导入会失败。请改从它现在的位置导入，或把它留在原处。"
type_error.idle_ignore: "本次修改之后，这一行的 ignore 注释不再屏蔽任何错误，而项目的配置会让 {tool} 因此失败。请删除该注释；如果这一行本来就应被拒绝，则说明某个标注变得太宽了。"

generic_arity.too_few: "{generic:code} 需要 {count} 个类型参数，例如 {example:code}，而 {annotation:code} 给少了。请补全；类型不固定时可以写 `Any`。"
generic_arity.too_many: "{annotation:code} 的类型参数太多：{generic:code} 最多接受 {count} 个，例如 {example:code}。多种可能的类型请用 `|` 连接，可调用对象的参数请单独放在一对方括号里。"
generic_arity.one_element_tuple: "{annotation:code} 表示恰好只有一个 {element:code} 的元组，但从 {evidence:code} 看，元素个数并不固定。任意长度的元组请加上 `, ...`。"
generic_arity.longer_in_examples: "{annotation:code} 表示恰好含一个 {element:code} 的元组，但运行示例时实际是 {evidence:code}。任意长度的元组请加上 `, ...`。"
generic_arity.by_mypy: "这个泛型的类型参数个数不对：{error:code}。它的定义里有几个类型变量，就应给出几个。"

invalid_annotation.meant: "{written:code} 不是类型，类型检查器不接受这样的标注。请写成 {meant:code}。"
invalid_annotation.not_a_type: "{written:code} 是值而不是类型。请改写为该值的类型；如果只允许某个确定的值，请用 `Literal[...]`。"
invalid_annotation.by_mypy: 这个标注不是类型。请写出值所属的类，而不是创建它的函数或模块。
invalid_annotation.undefined: 这个标注用到了文件中没有定义的名字。请导入它，或更正拼写。
invalid_annotation.equals_for_colon: "`=` 把类型 {type:code} 本身赋给了 {name:code}，并没有声明它的类型。类型标注要用冒号。"

example_fails_mypy.edited: "这个示例通不过类型检查，读者照抄也会遇到 mypy 报错。请修正示例或它依赖的类型标注；如果两者都没错，请在行尾加上 `# type: ignore[...]` 并写明 {code:code}。"
example_fails_mypy.untouched: 这个示例没有改动，原本能通过类型检查，现在却不能。要么新的标注比示例的用法更窄，要么示例需要更新。

type_ignore_misuse.unneeded: "mypy 在这一行没有发现问题，`# type: ignore` 只会掩盖以后的错误。请删除它。"
type_ignore_misuse.unneeded_codes: mypy 在这一行没有报告 {codes:codes}。请只保留需要的错误码。
type_ignore_misuse.no_code: "不带错误码的 `# type: ignore` 会屏蔽这一行的所有错误，包括以后出现的。请写明它针对的错误码：{codes:code}。"

bare_generic.no_arguments: "{names:codes} 没有类型参数，读者和 mypy 都无法知道里面是什么。请补上，例如 {example:code}；内容不固定时可以写 `Any`。"

legacy_typing_form.use: "{old:code} 是旧写法。本项目支持的所有 Python 版本在这里都可以写 {new:code}。"
legacy_typing_form.import: "`typing` 中的 {names:codes} 只为兼容旧代码而保留。请改从 {home:code} 导入。"

type_only_at_runtime.import: "{names:codes} 只用在类型标注里，而这里的标注不会在运行时求值。请把导入放到 `if TYPE_CHECKING:` 下，既不占用启动时间，也不会造成循环导入。"
type_only_at_runtime.typed_dict: "{name:code} 只用在类型标注里，模块也没有导出它。请把它定义在 `if TYPE_CHECKING:` 下，这样运行时就不会创建它。"

needs_newer_python.annotation: "项目支持 Python {version}，该版本在运行时会对 {written:code} 求值并报错。请加上 `from __future__ import annotations`。"
needs_newer_python.early: "3.14 之前的 Python 会立即对类型标注求值，而此时 {written:code} 在运行时尚未定义，会抛出 `NameError`。请加上 `from __future__ import annotations`，或给该标注加上引号。"
needs_newer_python.grammar: "项目支持 Python {version}，该版本无法解析 {written:code}，导入会失败。请不要使用较新的语法，例如改用 `TypeVar`，或用普通赋值定义别名。"
needs_newer_python.value: "项目支持 Python {version}，该版本无法对 {written:code} 求值。请改用它支持的写法：`typing` 中的 `Optional`、`Union`、`List`，或 `typing_extensions` 中的名字。"
needs_newer_python.name: "项目支持 Python {version}，该版本没有 {written:code}，导入会失败。请改从 `typing_extensions` 导入：只用于类型标注时放在 `if TYPE_CHECKING:` 下，否则请把它声明为依赖。"
needs_newer_python.module: "项目支持 Python {version}，该版本没有 {written:code} 模块，导入会失败。请先判断 `sys.version_info`，并为旧版本提供替代的包。"

undeclared_import.for_types: "{file:code} 声明的依赖不能保证在每个 Python 版本上都带来 {package:code}，安装本项目的人执行这条导入时可能失败。它只用于类型标注，请放到 `if TYPE_CHECKING:` 下导入。"
undeclared_import.needed: "{file:code} 声明的依赖不能保证在每个 Python 版本上都带来 {package:code}，安装本项目的人执行这条导入时可能失败。请在那里声明它，或只在用到的地方导入。"
