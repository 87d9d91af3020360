examples.progress: "正在运行示例：{count} 个"
examples.label.shown: 期望输出（示例所写）
examples.label.real: 实际输出
examples.label.traceback: 错误
examples.label.before: 改动之前
examples.label.stand_in: 这里由 docent 自带的运行器代替了项目的运行器，所以只作提示。请用项目的运行器运行该示例以确认。此处缺少
examples.label.page_not_run: 项目本身不运行这个示例，所以只作提示。若要让 docent 强制检查，请在 docent.yml 中加入
examples.label.neighbours: 没有工具运行此文件的示例，且其中许多早已失效，所以只作提示。在改动之前试运行的示例中，失败的比例为
examples.preexisting_total: "改动之前就已存在的失败只列出了最前面的一部分，总数为 {count}。"
examples.stood_in: "docent 自带的运行器代替了 {tools:code}。在环境中安装它之后，失败才会算作错误。"

# 示例未被检查的原因
examples.missing_dependency: "没有安装 {module:code}，依赖它的代码未运行。安装命令：{command:code}"
examples.missing_in_environment: "环境 {environment:code} 中没有 {module:code}，依赖它的代码未运行。管理员可把 {package:code} 加入依赖清单后重建环境：{command:code}"
examples.missing_in_automatic: "没有安装 {module:code}，依赖它的代码未运行。维护者可以把 {package:code} 加入项目的测试依赖；如果已经声明但无法获取，可在 docent.yml 中指定一个包含它的环境。"
examples.missing_without_environment: "没有安装 {module:code}，依赖它的代码未运行。在 PR 上，贡献者无需处理，请 docent 的管理员执行 `docent env create NAME requirements.txt`，再在 docent.yml 中写上 `environment: NAME`。在自己的机器上，请在项目的环境中执行 `pip install` {package:code}，并激活该环境。"
examples.unusable_dependency: "示例未运行：某个依赖缺失或版本不符：{error:code}。请安装项目要求的版本，例如执行 `pip install .`。"
examples.generated_module: "示例未运行：仓库中没有 {module:code}。如果它由构建生成，请把构建好的包安装到环境中（`pip install .`），docent 会直接使用。"
examples.not_installed: "示例未运行：代码需要读取某个包的元数据：{error:code}。请把该包安装到环境中（`pip install .`）。"
examples.old_python: "示例未运行：代码需要比 {version} 更新的 Python：{error:code}。请换用更新版本的环境。"
examples.needs_network: "有示例需要联网，而沙箱没有网络：{error:code}"
examples.needs_machine: "有示例需要沙箱中没有的程序或可写目录：{error:code}"
examples.setup_failed: "示例未检查：准备代码运行失败：{error:code}"
examples.other_setup: "有示例未通过，但不归咎于这次改动：项目会运行自己的示例，而 {place:code} 处的示例在改动之前于此处也无法通过，说明 docent 的运行环境与项目的不同。请使用版本和插件与项目 CI 一致的环境，或在 docent.yml 的 `examples.setup` 中补上所缺的内容。"
examples.slow_at_base: "{place:code} 处的示例在这次改动之前也会超时，因此未作检查。请调大 docent.yml 中的 `examples.timeout`。"
examples.supplied_name: "有示例用到了 {name:code}，它可能由项目的测试代码提供。在 docent.yml 的 `examples.setup` 中定义它，即可检查该示例。"
examples.import_failed: "示例未运行：在当前环境中无法导入该模块：{error:code}"
examples.import_timed_out: 示例未运行：导入该模块或其上层的 conftest.py 耗时过长。
examples.template: "{name:code} 的文档字符串是导入时才填充的模板，因此没有运行其中的示例。"
examples.base_not_run: "{name:code} 的示例未通过，但它在基准提交上无法运行，问题可能在这次改动之前就已存在。"
examples.fails_by_chance: "{name:code} 的示例有时通过、有时不通过。它在基准提交上同样使用随机数，问题可能在这次改动之前就已存在。"
examples.shared_stream: "{name:code} 的示例所用的随机数生成器只在导入时设置一次种子，输出取决于之前运行过哪些示例。在示例里设置种子后即可检查。"
examples.runner_timed_out: 示例总耗时过长，其余示例未运行。
examples.runner_out_of_memory: 示例占用内存过多，其余示例未运行。
examples.runner_ended: 示例运行器在跑完全部示例之前被终止了。
examples.runner_failed: "示例运行器出错，与这次改动无关：{detail:code}"

wrong_output.differs: 示例写出的输出与实际输出不一致。如果实际输出是对的，请把它写进示例；否则需要修改代码或调用方式。
wrong_output.unshown: 这条语句有输出，示例却没有写出来，项目的 doctest 会因此失败。请在语句下方写出输出，或把结果赋给一个变量。
wrong_output.nothing: 示例在这里写了输出，但这条语句什么也不打印。请打印这个值，或删掉输出。
wrong_output.address: "实际输出中含有内存地址，每次运行都会变。请改为打印稳定的内容，或用 `...` 代替地址并加上 `# doctest: +ELLIPSIS`。"
wrong_output.other_exception: 这条语句抛出的异常（或异常信息）与示例所写的不同。请改正回溯的最后几行，或修改代码。
wrong_output.no_exception: 示例在这里写了异常，但这条语句并没有抛出异常。请改正示例，或修改本应抛出异常的代码。
wrong_output.code_changed: "{name:code} 的示例在这次改动之前能通过，现在输出变了。两边都可能有错：如果结果不该变，请修改代码；否则请更新示例。"
wrong_output.page_changed: 这个示例原先可以通过，现在输出变了。请查看这次改动对它上方的示例或对代码做了什么，然后修正那里或此处的输出。
wrong_output.no_testoutput: 这段代码有输出，但后面没有 `testoutput`，Sphinx 的 doctest 会因此失败。请加上一个写有实际输出的 `testoutput`，或者不要输出。
wrong_output.other_message: 异常的消息与示例写出的不同。Sphinx 只比较异常类型，所以不会失败，但读者会看到错误的文字。请修正 traceback 的最后一行。
wrong_output.preexisting: "{name:code} 的示例写出的输出与实际不符，这次改动之前就是如此。"

example_raises.exception: 这条语句抛出了 {type:code}，示例到此中断。请修改示例，让读者照抄就能运行；如果本来就是要演示这个异常，请在语句下方写出回溯。
example_raises.code_changed: "{name:code} 的示例在这次改动之前能运行，现在抛出了 {type:code}。两边都可能有错：请修改代码，或更新示例。"
example_raises.preexisting: "{name:code} 的示例抛出了 {type:code}，它在这次改动之前也无法通过。"
example_raises.timeout: 示例运行了 {seconds} 秒仍停在这条语句，已被终止。请检查是否有死循环，或缩小示例的规模。
example_raises.crash: 运行这条语句时 Python 退出了（{detail}）。示例必须能运行到结束。
example_raises.memory: 这条语句达到了沙箱的内存上限，示例因此被终止。请检查是否有无限增长的数据，或改用更小的数据。
example_raises.page_changed: "这个示例原先可以运行，现在抛出了 {type:code}。请查看这次改动对它上方的示例或对代码做了什么，然后修正那里或这个示例。"
example_raises.requires: "`+REQUIRES` 是 xdoctest 的指令，本项目的运行器无法读取带有它的示例。请改为在每条并非处处能运行的语句后写 `# doctest: +SKIP`。若使用 pytest，也可以在示例开头调用 `pytest.importorskip(...)`，或在 `if` 之下调用 `pytest.skip(...)`。"
example_raises.flood: 这条语句打印了数百万个字符，示例已被终止。请只打印结果的一小部分。
example_raises.malformed: "运行器无法读取这个示例：{detail:code}。每条语句请以 `>>> ` 开头，输出与提示符对齐，并且只使用项目的运行器认识的指令。"
example_raises.syntax: "这不是合法的 Python 代码：{detail:code}。读者会照抄示例，所以即使被跳过，示例的语法也必须正确。"
example_raises.import: 这次改动之后 {module:code} 无法导入，其中的示例都不能运行。出错位置见下方。
example_raises.import_ends: 这次改动之后，导入 {module:code} 会卡住或使 Python 退出，其中的示例都不能运行。请把这部分工作移到函数里。

undefined_name.unbound: 这个示例没有定义 {name:code}，读者运行时会遇到 `NameError`。请先导入或定义它，或改正拼写。
undefined_name.not_imported: 这个示例用到了 {name:code} 却没有导入，读者运行时会遇到 `NameError`。请在开头加上 {statement:code}。
undefined_name.method: "{name:code} 是 {class:code} 的方法，不是模块级函数，这一行会出错。请通过类来调用。"
undefined_name.import: "{module:code} 中没有 {name:code}，这条导入会失败。请从它现在所在的位置导入，或改正名称。"

missing_prompt.block: 这个示例没有 `>>>` 提示符，所以从不运行，坏了也没人知道。请在每条语句前加 `>>> `，续行前加 `... `，并在下方写出输出。
missing_prompt.statement: 这段代码没有 `>>>` 提示符，运行器会把它当作文字，从不运行。请补上提示符。
missing_prompt.continuation: 这条语句跨了多行，从第二行起都要以 `... ` 开头，否则运行器不会把它们当作同一条语句。
missing_prompt.unmarked: 这条语句的续行请以 `... ` 开头。不加时 xdoctest 虽然也能运行，但读者和其他工具会把这些行当作输出。
missing_prompt.space: 提示符 `>>>` 后面需要一个空格，否则运行器不会把这一行当作语句。

lost_indentation.moved: 添加提示符时，{statement:code} 的嵌套层级变了，示例的含义也随之改变。请恢复原来的缩进，代码块内的每一行以 `... ` 开头。

seed_misuse.varies: 这条语句的输出每次运行都不同，写出的结果无法检查。请先设置随机种子、打印集合前先排序，或改为展示不会变化的内容。
seed_misuse.needless: 换用其他种子示例同样通过，说明展示的内容并不依赖这个种子。请删掉它，或写出由它固定下来的结果。

dead_branch.never_runs: "这个分支从未执行，其中的 `assert` 或 `print` 什么也没检查（这条语句中共有 {count} 个这样的分支）。请换用能进入该分支的输入，或删掉它。"

example_layout.no_blank_line: "`code-block` 与代码之间需要一个空行，否则 Sphinx 会把代码当作参数，文档中不会显示这个示例。"
example_layout.indented_output: 输出的缩进比实际输出多。请像 Python 交互环境那样，让它与上方的 `>>>` 对齐。
example_layout.wide_indent: 这个示例用全角空格或不换行空格缩进，Python 会把它们当作文字，doctest 因此找不到它。请改用普通的半角空格缩进。

missing_output.unshown: 这条语句有打印内容，示例却没有写出输出，因此什么也没比较。请在下一行写出输出。
missing_output.stranded: 运行器不会把下面几行当作这条语句的输出，因此什么也没比较。请把它们紧贴在 `>>>` 下方，不留空行，也不加提示符。
missing_output.after_assignment: 赋值语句不会打印任何内容，下方的输出不属于任何语句。请先打印 {name:code}。
missing_output.orphan: 这段输出前面没有对应的语句，不会被比较。请把它紧贴在产生它的语句下方，或删掉它。

output_as_comment.comment: 结果写在注释里，运行器不会比较它，过时了也没人发现。请把它作为输出写在语句的下一行。

missing_directive.old_comment: 运行器不认识这种旧式注释，示例在不具备条件的机器上也会运行。请改写为 {directive:code}。
missing_directive.needs: 这条语句需要 {capability:code}，并非每台机器都具备。请在示例开头加上 {directive:code}，让它只在具备条件时运行。

skip.names_capability: "`SKIP` 会让这个示例在所有机器上都不运行，而跳过的理由只是机器可能不具备条件。改为单独一行的 {directive:code}，它就能在具备条件的机器上得到检查。"
skip.sibling_requires: 这个 `SKIP` 没有说明问题所在，而本文件的其他示例用的是 {directive:code}。如果这里的需求相同，请照此修改，让它在具备条件时得到检查；否则请写明真正的原因。
skip.no_reason: "这个 `SKIP` 没有写原因，别人无从判断何时可以去掉。请尽量让示例能够运行；确实不行时请写明原因：`+SKIP('原因')`。"

forbidden_import.used: 本项目的示例不允许导入 {module:code}。请改用替代它的接口。
forbidden_import.unused: 本项目的示例不允许导入 {module:code}，而且这个示例并没有用到它。请删掉这条导入。

comment_spacing.no_space: 按照 PEP 8，注释开头的 `#` 后面应当有一个空格。
