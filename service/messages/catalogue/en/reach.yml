reach.progress: Running {count} examples of other files
reach.breaks: "This change to {name:code} breaks examples that pass without it: {examples:codes}. Fix the code if they should still work, or else update them in this change."
reach.breaks_more: "This change to {name:code} breaks examples that pass without it: {examples:codes}. Others that fail with it: {more}. Fix the code if they should still work, or else update them in this change."
reach.label.statement: The first of them fails at
reach.label.never_ends: The first of them hangs, runs out of memory or ends Python at
reach.left: "The changed code reaches more examples than one review runs (`examples.reach` is {limit}), so only the nearest ran. Left out: {count}. Run the project's own examples to be sure, or ask a maintainer to raise that limit."
