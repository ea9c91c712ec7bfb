budget_tokens: 12k
tokenizer: cl100k_base
max_depth: 4
floor: 0.2
all_blocking_rules: on
branch: harvest
declared_only: off
shares: { governance: 0.2, source: 0.5 }
max_candidates: 40
max_file_bytes: 30000
history: on
stop_early: off
syntax: on
confidential_issues: on
exclude: [generated/]
include: [generated/kept.ts]
sources:
  - kind: issue
    files: proposals/*.md
    id: number
    title: name
    status: stage
    open: [Draft]
    links:
      requires: depends_on
