explain.rule: "{rule:code}：{why:keys}"
explain.ways: "**解决办法**：{way:keys}如果这条意见有误，维护者可以回复 `/dismiss`，或评论 {ignore:code} 在本 PR 中关闭该规则，也可以把它加入 `.github/docent.yml` 的 `rules.disable`。"
explain.example: "示例如下。有两个版本时，前一个是修改之前的；diff 是修复方法。"
explain.which: "请在 docent 的行内评论下回复 `/explain`，或写出规则名，例如 `/explain wrong-output`。规则有：{rules:codes}。"

explain.why.wrong-output: "读者会照着示例运行并期待相同的输出，输出不符时项目的 doctest 也会失败。"
explain.way.wrong-output: "如果代码是对的，请写出真实输出；如果示例是对的，请修改代码。会变化的部分可以用 `...` 代替，并加上 `# doctest: +ELLIPSIS`。"

explain.why.example-raises: "示例一旦抛出异常、崩溃或无法结束，任何人照着运行都会失败。"
explain.way.example-raises: "请修改示例或代码。如果本来就要演示异常，请把 traceback 写成输出；如果示例无法在这里运行，请用 `# doctest: +SKIP` 跳过。"

explain.why.example-undefined-name: "示例用到了未定义的名字，即使测试跳过了它，读者运行时也会报错。"
explain.way.example-undefined-name: "请在示例中导入或定义这个名字。所有示例都可以使用的名字，可由维护者写在 `examples.setup` 中。"

explain.why.missing-prompt: "没有 `>>>` 或 `...` 的代码不会被运行，出了错也无人知晓。"
explain.way.missing-prompt: "每条语句以 `>>>` 开头，续行以 `...` 开头。不是 Python 的内容请标为 `.. code-block:: text`。"

explain.why.lost-indentation: "添加提示符时，有语句被移入或移出了代码块，示例的行为因此变了。"
explain.way.lost-indentation: "请恢复该语句原来的缩进；如果它属于代码块，请以 `...` 开头。"

explain.why.seed-misuse: "依赖随机数、时间或集合顺序的输出会时常出错；不起作用的随机种子则只会干扰读者。"
explain.way.seed-misuse: "请在随机调用之前设置种子，或改为展示不会变化的内容，例如形状或排序后的列表。不需要的种子请删除。"

explain.why.dead-example-branch: "从未执行的 `assert` 或 `print` 看似在测试，实际上什么也没有验证。"
explain.way.dead-example-branch: "请换用能进入该分支的输入，或删除该分支。"

explain.why.example-layout: "`code-block` 之后缺少空行时，Sphinx 会丢弃整个示例；缩进过多的输出也与真实输出不符。"
explain.way.example-layout: "请在指令及其选项之后留一个空行，并让输出与提示符对齐。"

explain.why.missing-output: "示例没有写出的输出，读者看不到，测试也不会比较。"
explain.way.missing-output: "请把输出紧接着写在语句下方，或把结果赋给变量，使其不再输出。"

explain.why.output-as-comment: "写在注释里的结果不会被比较，过时了也不会被发现。"
explain.way.output-as-comment: "请把它移到语句的下一行，并去掉井号。"

explain.why.missing-directive: "需要特定设备的示例如果不加声明，在没有该设备的机器上都会失败。"
explain.way.missing-directive: "请在开头加上 `>>> # doctest: +REQUIRES(env:GPU)` 这样的一行，或让它在任何环境下都能运行。"

explain.why.skip-instead-of-requires: "被跳过的示例在哪里都不会运行；而声明了所需条件的示例，在条件具备时仍会运行。"
explain.way.skip-instead-of-requires: "需要设备或其他条件时请用 `+REQUIRES`；否则请在 `+SKIP` 中写明真实原因。"

explain.why.forbidden-import: "本项目不希望示例引导读者使用该模块。"
explain.way.forbidden-import: "请改用替代模块，或删除这条导入。名单见 `.github/docent.yml` 中的 `examples.forbidden_imports`。"

explain.why.comment-spacing: "格式化工具通常不处理文档字符串，而示例的风格应当与其他代码一致。"
explain.way.comment-spacing: "请在井号后面加一个空格。"

explain.why.type-error: "类型检查器报告了基准分支上没有的错误，依赖这些类型的用户会被误导。"
explain.way.type-error: "请修正类型标注或代码。如果是检查器误报，可以收窄类型、使用 `cast`，或添加带错误码的忽略注释。"

explain.why.generic-arity: "泛型的参数个数不对时，要么无效，要么含义不同：`tuple[int]` 表示恰好一个元素。"
explain.way.generic-arity: "`dict` 需要键和值两个类型；任意长度的元组写作 `tuple[int, ...]`。无法确定的部分可以用 `Any`。"

explain.why.invalid-annotation: "这个标注不是类型，检查器会拒绝它，导入模块时也可能出错。"
explain.way.invalid-annotation: "请写成类型：`[int]` 改为 `list[int]`，`int or None` 改为 `int | None`，`any` 改为 `Any`。声明时用 `:` 而不是 `=`。"

explain.why.example-fails-mypy: "示例代表用户调用 API 的方式。示例通不过类型检查，用户的代码也通不过。"
explain.way.example-fails-mypy: "调用合理时请修正类型标注，否则请修改示例。`>>> # type: ignore` 这一行之后的内容不会被检查。"

explain.why.type-ignore-misuse: "多余的或没有写明错误码的忽略注释，会把这一行今后真正的错误也掩盖掉。"
explain.way.type-ignore-misuse: "请删除它，或写明错误码，例如 `# type: ignore[assignment]`。"

explain.why.bare-generic: "不带参数时，容器中的元素都被当作 `Any`，不会得到检查。"
explain.way.bare-generic: "请写明元素类型，例如 `list[int]`；确实可以是任意类型时写作 `list[Any]`。"

explain.why.legacy-typing-form: "本项目支持的所有 Python 版本都接受更简洁的写法，而且无需从 `typing` 导入。"
explain.way.legacy-typing-form: "请写作 `list[int]` 和 `int | None`，抽象类从 `collections.abc` 导入。"

explain.why.type-only-at-runtime: "只在类型标注中用到的内容无需在运行时加载，否则既耗时，又可能造成循环导入。"
explain.way.type-only-at-runtime: "请把它移到 `if TYPE_CHECKING:` 之下。如果它属于公开 API，请列入 `__all__`。"

explain.why.param-type-contradicted: "函数自身的检查、默认值、文档或示例表明参数是另一种类型，正确的调用会被拒绝，错误的调用却能通过。"
explain.way.param-type-contradicted: "请按函数实际接受的类型标注。如果错的是文档或示例，请修正它们。"

explain.why.return-type-contradicted: "函数实际返回的类型与声明不符，调用方会按错误的类型接受检查。"
explain.way.return-type-contradicted: "请按实际返回的类型标注，包括可能的 `None`。如果错的是文档，请修正文档。"

explain.why.phantom-attribute: "检查器和编辑器会提示这个属性，而实际读取时会抛出 `AttributeError`。"
explain.way.phantom-attribute: "请删除这条声明、改正名字，或为该属性赋值。"

explain.why.runtime-change: "审阅者默认只改类型标注或示例的 PR 不会改变行为，夹带其中的行为变化很容易被漏掉。"
explain.way.runtime-change: "请恢复原来的代码。如果确实需要修改，请另提一个 PR。"

explain.why.missing-annotation: "公开函数中没有标注的部分，对调用方而言都是 `Any`。"
explain.way.missing-annotation: "请标注每个参数和返回值。`__init__` 返回 `None`；没有合适的类型时可以用 `Any`。"

explain.why.missing-instance-attribute: "公开属性是类的 API 的一部分，不加声明时，各个检查器只能自行猜测它的类型。"
explain.way.missing-instance-attribute: "请在类体中声明它；如果是新增的内部属性，可以让名字以下划线开头。"

explain.why.needless-annotation: "内部函数无法从外部调用，因此本项目不为它维护类型标注。"
explain.way.needless-annotation: "请删除内部函数的类型标注。"

explain.why.annotation-style: "统一的写法更便于阅读；下划线可以避免辅助类型成为公开 API。"
explain.way.annotation-style: "请把 `None` 放在联合类型的最后，内部使用的 TypedDict 以下划线开头命名。"

explain.why.typeddict-optional-keys: "可以省略的键与值可以为 `None` 的键是两回事，混淆二者会使正确的调用被拒绝。"
explain.way.typeddict-optional-keys: "可以省略的键请用 `total=False` 或 `NotRequired`；只有值确实可以为 `None` 时才加 `| None`。"

explain.why.prefer-typeddict: "对于只有少量固定键的字典，TypedDict 能让编辑器提示键名，也能让检查器发现拼写错误。"
explain.way.prefer-typeddict: "请用 class 定义 TypedDict，每个键写一行。键很多或经常变化时，可以保留 `dict[str, Any]`。"

explain.why.prefer-literal: "该函数只接受少数几个字符串，使用 `Literal` 可以在运行之前发现错误的取值。"
explain.way.prefer-literal: "请把它们列在 `Literal[...]` 中，或使用项目已有的类型别名。"

explain.why.prefer-abstract-param: "函数只读取这个参数，而 `list` 或 `dict` 会拒绝调用方传入的元组或其他映射。"
explain.way.prefer-abstract-param: "请改用 `collections.abc` 中的 `Sequence`、`Iterable` 或 `Mapping`。"

explain.why.needless-any: "`Any` 会让检查器跳过这个值以及由它得到的一切，这样的 API 等于没有标注。"
explain.way.needless-any: "请写出代码实际需要的类型。任何值都可以时写 `object`；传入什么就返回什么时用 `TypeVar`。"

explain.why.needs-newer-python: "导入模块时 Python 会对这里求值，而项目支持的最低版本做不到。"
explain.way.needs-newer-python: "请加上 `from __future__ import annotations`，或改用旧写法，或从 `typing_extensions` 导入这个名字。"

explain.why.undeclared-import: "只安装了项目所声明依赖的用户没有这个包，导入会失败。"
explain.way.undeclared-import: "如果只有类型标注用到它，请放到 `if TYPE_CHECKING:` 下导入；否则请把它加入项目的依赖。"
