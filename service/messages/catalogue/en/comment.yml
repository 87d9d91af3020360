comment.also-for: "My comment above is for you too. Please read it."
comment.held: "I cannot act on this yet, because docent's configuration has a mistake. You keep your place, and need not comment again: I will act once a maintainer has mended the file. Maintainers, `/sync` makes me read it at once."
